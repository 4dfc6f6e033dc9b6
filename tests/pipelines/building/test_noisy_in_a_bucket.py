import runpy

import pytest

from noiviet import NoivietError, build, noisy, verify
from noiviet.errors import NotRunError
from noiviet.pipelines.noising.noisy import export_speech

pytestmark = pytest.mark.slow


@pytest.fixture
def release(bucket, save, news):
    return build(save(news(100)), f"{bucket}/release", train=5, validation=5, test=8).location


def test_sets_are_added_and_replaced(release):
    noisy(release, simulate=True, limit=3)
    noisy(release, simulate=True, overwrite=True)
    assert verify(release).noisy == {"simulated": 8}


def test_the_cache_and_the_exported_audio_can_be_in_a_bucket(release, bucket, pytestconfig):
    serving = runpy.run_path(str(pytestconfig.rootpath / "tests/tts_asr/speech_server.py"))["serving"]
    with serving() as server:
        for limit in (2, 3):
            options = {"limit": limit, "service": server.service(), "cache": f"{bucket}/cache"}
            assert export_speech(release, f"{bucket}/audio", **options).clips == limit
    assert len(server.spoken) == 3


def test_the_dataflow_job_is_built_and_validated(release, bucket, tmp_path):
    flags = ["--runner=DataflowRunner", "--dry_run=True", "--no_auth", "--project=some-project"]
    flags += ["--region=asia-southeast1", f"--temp_location={bucket}/temp"]
    flags += ["--sdk_container_image=registry.invalid/noiviet:1"]
    with pytest.raises(NotRunError):
        noisy(release, cache=f"{bucket}/cache", beam_options=flags)
    with pytest.raises(NoivietError, match="cannot reach"):
        noisy(release, cache=tmp_path / "cache", beam_options=flags)
