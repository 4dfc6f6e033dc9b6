"""A noisy test set, as the manifest describes it."""

from dataclasses import dataclass

from noiviet.schemas.shard import Shard


@dataclass(frozen=True, slots=True)
class NoisySet:
    shards: list[Shard]
    rows: int
    failed: int  # sentences that could not be synthesized or recognized
    simulated: bool
    engines: dict[str, str]  # what each engine was, by its role
    wer: float  # of the transcripts against the spoken side, as a fraction
