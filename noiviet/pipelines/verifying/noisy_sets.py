"""The promises about a noisy set: its rows are sound, and they are the test split's."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isclose

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.pipelines.verifying import rows
from noiviet.pipelines.verifying.damaged_shards import read_shard
from noiviet.pipelines.verifying.problem import MOST_PROBLEMS, Problem
from noiviet.pipelines.verifying.splits import problems_in
from noiviet.schemas.manifest import MANIFEST
from noiviet.schemas.noisy import NOISY_SCHEMA, NoisySet
from noiviet.schemas.release import Release
from noiviet.scoring.alignment import distance

ROW_CHECKS: tuple[rows.Check, ...] = (
    rows.words_are_clean,
    rows.transcript_is_words,
    rows.spans_are_in_order,
    rows.each_word_has_a_tag,
    rows.tags_follow_spans,
)


@dataclass(slots=True)
class _Tally:
    rows: int = 0
    errors: int = 0
    words: int = 0


def check_noisy_set(release: Release, name: str) -> list[Problem]:
    """The test split must be sound."""
    noisy = release.manifest.noisy[name]
    failed = pa.array([row_id for ids in noisy.failures.values() for row_id in ids], pa.string())
    test = pa.Table.from_batches(release.batches("test", ["id", "spoken", "written", "spans"]))
    covered = test[: noisy.rows + noisy.failed]
    clean = covered.filter(pc.invert(pc.is_in(covered["id"], failed)))
    if len(clean) != noisy.rows:
        return [
            Problem(MANIFEST, f"the failures of the noisy set {name} are not among the rows that it covers")
        ]
    problems: list[Problem] = []
    tally, first = _Tally(), 0
    for shard in noisy.shards:
        for read in read_shard(release, shard, NOISY_SCHEMA, problems):
            problems += problems_in(read, shard, ROW_CHECKS, "transcript")
            expected = clean.take(np.minimum(first + read.numbers, len(clean) - 1))
            faults = _differences(read.batch, expected.combine_chunks().to_batches()[0], noisy)
            problems += [Problem(shard.path, fault.message, int(read.numbers[fault.row])) for fault in faults]
            _count(tally, expected["spoken"], read.batch["transcript"])
        first += shard.rows
    wer = tally.errors / max(tally.words, 1)
    if not problems and (tally.rows != noisy.rows or not isclose(wer, noisy.wer, abs_tol=1e-9)):
        figures = f"{noisy.rows:,} rows at a WER of {noisy.wer:.4%}, but it has {tally.rows:,} at {wer:.4%}"
        problems.append(Problem(MANIFEST, f"it gives the noisy set {name} {figures}"))
    return problems


def _differences(heard: pa.RecordBatch, clean: pa.RecordBatch, noisy: NoisySet) -> Iterator[rows.Fault]:
    unmarked = pc.or_(
        pc.not_equal(heard["simulated"], noisy.simulated),
        pc.not_equal(heard["recognizer"], noisy.engines.get("recognizer", "")),
    )
    for message, differ in (
        ("the id is not the next one of the test split", pc.not_equal(heard["id"], clean["id"])),
        ("written is not the test row's", pc.not_equal(heard["written"], clean["written"])),
        (
            "bad offset or kind: the spans are not the test row's",
            pc.not_equal(*map(_written_spans, (heard, clean))),
        ),
        ("its recognizer, or whether it is simulated, is not as the manifest says", unmarked),
    ):
        if len(wrong := np.flatnonzero(differ)):
            yield from (rows.Fault(int(row), message) for row in wrong[:MOST_PROBLEMS])
            return


def _written_spans(batch: pa.RecordBatch) -> pa.StringArray:
    """Each row's spans without their spoken offsets, as one string that can be compared."""
    spans = batch["spans"]
    fields = (spans.values.field(name).cast(pa.string()) for name in ("written_start", "written_end", "kind"))
    return pc.binary_join(
        pa.ListArray.from_arrays(spans.offsets, pc.binary_join_element_wise(*fields, " ")), ","
    )


def _count(tally: _Tally, spoken: pa.ChunkedArray, transcripts: pa.StringArray) -> None:
    for said, heard in zip(spoken.to_pylist(), transcripts.to_pylist(), strict=True):
        words = said.split()
        tally.rows += 1
        tally.words += len(words)
        tally.errors += distance(words, heard.split())
