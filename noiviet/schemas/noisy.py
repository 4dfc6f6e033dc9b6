"""A noisy test set: its rows, and what the manifest says of it."""

from dataclasses import dataclass

import pyarrow as pa

from noiviet.schemas.pair import ALIGNED_SCHEMA
from noiviet.schemas.shard import Shard

PAPER_WER = 0.1421  # edge-tts into ChunkFormer, as published for this kind of corpus

NOISY_SCHEMA = pa.schema(
    [
        ("id", pa.string()),  # of the row in the test split
        ("transcript", pa.string()),
        ALIGNED_SCHEMA.field("written"),
        ALIGNED_SCHEMA.field("tags"),  # one for each word of the transcript
        ALIGNED_SCHEMA.field("spans"),  # `spoken_start` and `spoken_end` count the transcript's words
        ("voice", pa.string()),  # null, like `rate`, unless the speech was synthesized
        ("rate", pa.int8()),  # percent faster than the voice's own pace
        ("synthesizer", pa.string()),
        ("recognizer", pa.string()),
        ("simulated", pa.bool_()),
    ]
)


@dataclass(frozen=True, slots=True)
class ProfileUsed:
    """The counts that a simulated set's errors were drawn from."""

    name: str
    source: str
    sha256: str  # of the profile as `noiviet profile` writes it


@dataclass(frozen=True, slots=True, kw_only=True)
class NoisySet:
    """Covers the first `rows + failed` sentences of the test split, in their order."""

    shards: list[Shard]
    rows: int
    failures: dict[str, list[str]]  # the ids of the sentences that have no transcript, by reason
    simulated: bool
    engines: dict[str, str]  # what each engine was, by its role
    wer: float  # of the transcripts against the spoken side, as a fraction
    note: str = ""  # what those who use the set must know, such as the terms of its recognizer
    profile: ProfileUsed | None = None

    @property
    def failed(self) -> int:
        return sum(map(len, self.failures.values()))
