import gzip
import io

import apache_beam as beam
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from apache_beam.portability.api import beam_runner_api_pb2

from noiviet import NoivietError, build, verify
from noiviet.errors import JobError, NotRunError
from noiviet.io import locking
from noiviet.io.locations import Location
from noiviet.pipelines.building.inputs.finding import find
from noiviet.pipelines.runtime import graph, options
from noiviet.pipelines.runtime.checkpoints import Checkpoints
from noiviet.pipelines.runtime.runner import Runner
from noiviet.pipelines.runtime.stages import Each, Gather


@pytest.fixture(scope="module")
def dask_options(tmp_path_factory):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path_factory.mktemp("dask"),
    ) as cluster:
        yield ["--runner=DaskRunner", f"--dask_client_address={cluster.scheduler_address}"]


@pytest.mark.slow
def test_dask_gives_the_same_bytes(dask_options, news_file, news_release, small_build, tmp_path):
    assert small_build(news_file, tmp_path, beam_options=dask_options).manifest == news_release.manifest


@pytest.mark.slow
def test_a_mistake_found_on_dask_is_still_one_line(dask_options, save, tmp_path):
    with pytest.raises(NoivietError, match=r"^\S+news.txt is a 7z archive: unpack it first$"):
        build(save(b"7z\xbc\xaf\x27\x1c"), tmp_path / "out", beam_options=dask_options)


@pytest.mark.slow
def test_a_retried_bundle_duplicates_nothing(save, news, small_build, tmp_path, monkeypatch):
    file = save(news(1500))
    once = small_build(file, tmp_path / "once")
    steps = []

    def every_time(self, name, shape, step):
        steps.append(name)
        self.save(name, record := step())
        return record

    monkeypatch.setattr(Checkpoints, "once", every_time)
    replayed = small_build(file, tmp_path / "replayed", beam_options=["--direct_runner_bundle_repeat=1"])

    assert replayed.manifest == once.manifest
    assert min(map(steps.count, steps)) >= 2
    verify(replayed.location)


def test_a_lost_result_fails_the_job_and_a_repeated_one_does_not(tmp_path, monkeypatch):
    finish = graph._Apply.finish_bundle

    def run(copies_of_b):
        def unreliable(self):
            for output in finish(self):
                yield from [output] * (copies_of_b if output.value[1].value == "B" else 1)

        monkeypatch.setattr(graph._Apply, "finish_bundle", unreliable)
        Runner().run("abc", [Each("raising", str.upper), Gather("saving", save)])

    def save(letters):
        (tmp_path / "result").write_text("".join(letters))

    with pytest.raises(JobError, match="lost 1 of 3 results"):
        run(copies_of_b=0)
    run(copies_of_b=2)
    assert (tmp_path / "result").read_text() == "ABC"


def test_beams_options_are_told_from_inputs():
    arguments = ["a.txt", "--runner", "DirectRunner", "--no_auth", "b.txt", "--job_name=x", "c.txt"]

    assert options.separate(arguments) == (
        ["--runner", "DirectRunner", "--no_auth", "--job_name=x"],
        ["a.txt", "b.txt", "c.txt"],
    )
    assert Runner(["--direct_num_workers", "3"]).asked_workers == 3


@pytest.mark.slow
def test_a_build_reads_and_writes_a_bucket(bucket, save, news, contents, small_build, tmp_path):
    lines = news(2000)
    sink = io.BytesIO()
    pq.write_table(pa.table({"text": lines[1500:]}), sink)
    save(lines[:1000], "in/a.txt")
    save(gzip.compress("\n".join(lines[1000:1500]).encode()), "in/b.txt.gz")
    save(sink.getvalue(), "in/deep/c.parquet")
    for file in Location.of(tmp_path / "in").files():
        file.copy_to(Location.of(bucket) / file.relative_to(Location.of(tmp_path)))
    local = small_build(tmp_path / "in", tmp_path / "out")
    remote = small_build([f"{bucket}/in/*.txt*", f"{bucket}/in/deep"], f"{bucket}/out")

    verify(f"{bucket}/out")
    assert remote.manifest == local.manifest
    assert contents(remote, sources=True) == contents(local, sources=True)
    assert len(remote.location.files()) == len(local.location.files())
    with pytest.raises(NoivietError, match="already holds a release"):
        small_build(f"{bucket}/in", f"{bucket}/out")
    smaller = small_build(f"{bucket}/in/a.txt", f"{bucket}/out", overwrite=True, scratch=tmp_path / "scratch")
    assert len(smaller.location.files()) == len(smaller.manifest.all_shards()) + 3


@pytest.mark.slow
def test_patterns_in_a_bucket_work_as_in_a_shell(bucket):
    for name in ("a.txt", "x/b.txt", "x/y/c.txt", "x/.hidden"):
        (Location.of(bucket) / name).write_text("a")

    def names(pattern):
        return [source.name for source in find([f"{bucket}/{pattern}"], Location.of(f"{bucket}/out"))]

    assert names("*.txt") == ["a.txt"]
    assert names("*/*.txt") == ["b.txt"]
    assert names("x*") == ["b.txt", "c.txt"]
    assert names("**/*.txt") == ["a.txt", "b.txt", "c.txt"]
    with pytest.raises(NoivietError, match="matches no files"):
        names("*.gz")


@pytest.mark.slow
def test_one_job_at_a_time_holds_a_folder_in_a_bucket(bucket, monkeypatch):
    folder = Location.of(bucket)
    with (
        locking.locked(folder),
        pytest.raises(NoivietError, match="another noiviet job"),
        locking.locked(folder),
    ):
        pass
    (folder / ".noiviet/claims/another-machine").write_text("claimed")
    with pytest.raises(NoivietError, match="another noiviet job"), locking.locked(folder):
        pass
    monkeypatch.setattr(locking, "LEASE_SECONDS", 0)
    with locking.locked(folder):
        assert len(folder.files()) == 1
    assert folder.files() == []


@pytest.mark.slow
def test_a_lease_that_another_machine_took_over_is_lost(bucket):
    folder = Location.of(bucket)
    with locking.locked(folder):
        (ours,) = folder.files()
        ours.remove()
        (ours.parent / "another-machine").write_text("claimed")
        with pytest.raises(NoivietError, match="another noiviet job"):
            locking.check_held(folder)


@pytest.mark.slow
def test_the_dataflow_job_is_built_and_validated(bucket, save, monkeypatch):
    """A dry run stops before Beam makes any client of Google's services."""
    flags = [
        "--runner=DataflowRunner",
        "--dry_run=True",
        "--no_auth",
        "--project=some-project",
        "--region=asia-southeast1",
        f"--temp_location={bucket}/temp",
        "--sdk_container_image=registry.invalid/noiviet:1",
    ]
    results = []
    run = beam.Pipeline.run
    monkeypatch.setattr(beam.Pipeline, "run", lambda *it: results.append(run(*it)) or results[-1])
    (news := Location.of(bucket) / "news.txt").write_text("Hôm nay trời rất đẹp.")
    with pytest.raises(NotRunError):
        build(news, f"{bucket}/out", beam_options=flags)
    job = results[0].job.proto_pipeline.components

    [environment] = job.environments.values()
    assert beam_runner_api_pb2.DockerPayload.FromString(environment.payload).container_image.endswith(
        "noiviet:1"
    )
    assert {"Reading", "Verbalizing", "Writing"} <= {it.unique_name for it in job.transforms.values()}
    assert Location.of(bucket).files() == [news]
    with pytest.raises(NoivietError, match="cannot reach"):
        build(save(["a"]), f"{bucket}/out", beam_options=flags)
    with pytest.raises(NoivietError, match="job_name"):
        build(news, f"{bucket}/out", beam_options=[*flags, "--job_name=Not Valid"])
