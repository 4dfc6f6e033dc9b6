"""From test sentences and what was heard of them to a noisy set's rows."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from operator import attrgetter
from random import Random

import pyarrow as pa

from noiviet.errors import NoivietError
from noiviet.schemas.noisy import NOISY_SCHEMA, ProfileUsed
from noiviet.schemas.pair import ALIGNED_SCHEMA, SPAN, Pair
from noiviet.schemas.release import Release
from noiviet.scoring.alignment import distance
from noiviet.tts_asr.carrying import carry_over
from noiviet.tts_asr.profiles import Profile
from noiviet.tts_asr.simulating import simulate_set
from noiviet.tts_asr.voices import Utterance, Voice

_span_fields = attrgetter(*SPAN.names)


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a set's transcripts came from."""

    recognizer: str
    synthesizer: str | None = None
    simulated: bool = False
    note: str = ""
    profile: ProfileUsed | None = None

    @property
    def engines(self) -> dict[str, str]:
        engines = {"synthesizer": self.synthesizer, "recognizer": self.recognizer}
        return {role: engine for role, engine in engines.items() if engine}


@dataclass(slots=True)
class PendingSet:
    """A set that is not yet in its release."""

    origin: Origin
    batches: list[pa.RecordBatch] = field(default_factory=list)
    failures: dict[str, list[str]] = field(default_factory=dict)
    errors: int = 0
    words: int = 0

    def add(self, clean: Mapping[str, Pair], heard: Mapping[str, Pair]) -> None:
        """Adds a row for each pair that was heard. Both are by id."""
        for row_id, pair in heard.items():
            spoken = clean[row_id].spoken.split()
            self.errors += distance(spoken, pair.spoken.split())
            self.words += len(spoken)
        origin, pairs = self.origin, heard.values()
        voices = [Voice.of(row_id) if origin.synthesizer else None for row_id in heard]
        columns = {
            "id": list(heard),
            "transcript": [pair.spoken for pair in pairs],
            "written": [pair.written for pair in pairs],
            "tags": [pair.tags for pair in pairs],
            "spans": [list(map(_span_fields, pair.spans)) for pair in pairs],
            "voice": [voice and voice.name for voice in voices],
            "rate": [voice and voice.rate for voice in voices],
            "synthesizer": [origin.synthesizer] * len(heard),
            "recognizer": [origin.recognizer] * len(heard),
            "simulated": [origin.simulated] * len(heard),
        }
        self.batches.append(pa.record_batch(columns, NOISY_SCHEMA))


def utterances(release: Release, limit: int | None) -> list[Utterance]:
    rows = (row for batch in release.batches("test", ["id", "spoken"]) for row in batch.to_pylist())
    return [Utterance(row["id"], row["spoken"]) for row in islice(rows, limit)]


def simulated(release: Release, limit: int | None, profile: Profile, wer: float, seed: int) -> PendingSet:
    used = ProfileUsed(profile.name, profile.source, hashlib.sha256(profile.to_json().encode()).hexdigest())
    note = (
        f"These errors were simulated at a WER of {wer:.2%} with seed {seed}. No recognizer was run."
        f" They follow the profile {used.name}, which was fitted on {used.source}."
    )
    pending, rng = PendingSet(Origin("simulated", simulated=True, note=note, profile=used)), Random(seed)
    for clean in _test_pairs(release, limit):
        heard = simulate_set(list(clean.values()), rng, wer, profile)
        pending.add(clean, dict(zip(clean, heard, strict=True)))
    return pending


def transcribed(
    release: Release, limit: int | None, origin: Origin, texts: Mapping[str, str], failures: Mapping[str, str]
) -> PendingSet:
    pending = PendingSet(origin)
    for clean in _test_pairs(release, limit):
        heard = {key: carry_over(pair, texts[key]) for key, pair in clean.items() if texts.get(key)}
        pending.add(clean, heard)
        for row_id in (row_id for row_id in clean if row_id not in heard):
            reason = "empty_transcript" if row_id in texts else failures.get(row_id, "no_transcript")
            pending.failures.setdefault(reason, []).append(row_id)
    if not pending.words:
        reasons = ", ".join(f"{len(ids):,} {reason}" for reason, ids in pending.failures.items())
        raise NoivietError(f"no sentence got a transcript ({reasons}), so no set was added")
    return pending


def _test_pairs(release: Release, limit: int | None) -> Iterator[dict[str, Pair]]:
    """The first test rows by id, a few thousand at a time."""
    left = limit or release.manifest.rows("test")
    for batch in release.batches("test", ["id", *ALIGNED_SCHEMA.names]):
        yield {row["id"]: Pair.from_row(row) for row in batch[:left].to_pylist()}
        if (left := left - len(batch)) <= 0:
            return
