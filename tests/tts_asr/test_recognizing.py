import io
import re
import shutil

import numpy as np
import pyarrow.parquet as pq
import pytest
import soundfile
import torch

from noiviet import NoivietError, noisy, verify
from noiviet.tts_asr import audio
from noiviet.tts_asr.recognizing import Recognizer

pytestmark = pytest.mark.slow

WHISPER = "openai/whisper-tiny"
needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")


def test_chunkformer_gives_the_same_text_in_a_batch_as_alone_and_loads_once(chunkformer):
    rng = np.random.default_rng(0)
    pitches = [np.repeat(rng.uniform(0.02, 2, tenths), 1600) for tenths in (2, 60, 10)]
    clips = [np.sin(pitch.cumsum(), dtype=np.float32) for pitch in pitches]
    transcribe = chunkformer.load()
    texts = transcribe(clips)
    assert texts == [transcribe([clip])[0] for clip in clips]
    assert len(set(texts)) > 1
    assert chunkformer.load() is transcribe


def drop_the_encoder(folder):
    weights = torch.load(folder / "pytorch_model.bin")
    torch.save({k: v for k, v in weights.items() if "encoder." not in k}, folder / "pytorch_model.bin")


def expect_normalized_input(folder):
    weights = torch.load(folder / "pytorch_model.bin")
    torch.save(weights | {"encoder.global_cmvn.mean": torch.zeros(80)}, folder / "pytorch_model.bin")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "vocab.txt").unlink(), "it has no vocab.txt"),
        (drop_the_encoder, "lacks .* of its tensors"),
        (expect_normalized_input, "no global_cmvn"),
    ],
)
def test_a_folder_that_chunkformer_would_load_in_silence_is_refused(
    chunkformer_folder, tmp_path, damage, message
):
    damage(folder := shutil.copytree(chunkformer_folder, tmp_path / "model"))
    with pytest.raises(NoivietError, match=message):
        Recognizer(str(folder)).load()


def test_audio_of_any_rate_and_channels_becomes_16_khz_mono():
    soundfile.write(file := io.BytesIO(), np.full((44_100, 2), [0.2, 0.4]), 44_100, format="FLAC")
    samples = audio.decode(file.getvalue())
    assert samples.shape == (16_000,)
    assert samples[8000] == pytest.approx(0.3, abs=0.001)


@needs_espeak
def test_real_sound_goes_from_the_server_through_whisper_into_the_release(server, release):
    server.voice = server.espeak
    added = noisy(release, limit=1, service=server.service(), recognizer=Recognizer(WHISPER))
    assert (added.name, verify(release).noisy) == ("whisper-tiny", {"whisper-tiny": 1})
    for row in pq.read_table(release / "noisy/whisper-tiny").to_pylist():
        assert not re.search(r"\d|hai nghìn mười chín giá tăng", row["transcript"])  # no digit, and no prompt
        assert not row["transcript"].isascii()
