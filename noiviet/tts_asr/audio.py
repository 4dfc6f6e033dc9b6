"""Sound as recognizers take it: mono, at 16 kHz."""

from io import BytesIO
from typing import TypeAlias

import numpy as np
import numpy.typing as npt
import soundfile
import soxr

SAMPLE_RATE = 16_000
SHORTEST_SECONDS = 0.2  # no word fits in less, and ChunkFormer fails on an empty clip
LONGEST_SECONDS = 300  # several times the longest sentence

Samples: TypeAlias = npt.NDArray[np.float32]


class BadAudioError(Exception):
    """A clip that cannot be used. The message is the reason that gets listed."""


def decode(data: bytes) -> Samples:
    """Any format that libsndfile reads, MP3 among them."""
    try:
        with soundfile.SoundFile(BytesIO(data)) as file:
            rate = file.samplerate
            channels = file.read(min(file.frames, LONGEST_SECONDS * rate + 1), "float32", always_2d=True)
    except soundfile.LibsndfileError:
        raise BadAudioError("unreadable_audio") from None
    if len(channels) < SHORTEST_SECONDS * rate or not channels.any():
        raise BadAudioError("empty_audio")
    if len(channels) > LONGEST_SECONDS * rate:
        raise BadAudioError("audio_too_long")
    samples: Samples = soxr.resample(channels.mean(axis=1), rate, SAMPLE_RATE)
    return samples


def seconds(samples: Samples) -> float:
    return len(samples) / SAMPLE_RATE


def as_wav(samples: Samples) -> bytes:
    soundfile.write(file := BytesIO(), samples, SAMPLE_RATE, "PCM_16", format="WAV")
    return file.getvalue()
