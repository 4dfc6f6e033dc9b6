"""The promises about a noisy set: its rows are sound, and they are the test split's."""

from collections.abc import Iterator
from math import isclose

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.pipelines.verifying import rows
from noiviet.pipelines.verifying.damaged_shards import read_shard
from noiviet.pipelines.verifying.problem import Fault, Problem
from noiviet.schemas.manifest import MANIFEST
from noiviet.schemas.noisy import NOISY_SCHEMA, NoisySet
from noiviet.schemas.release import Release
from noiviet.scoring.alignment import distance


def check_noisy_set(release: Release, name: str) -> list[Problem]:
    """The test split must be sound."""
    noisy = release.manifest.noisy[name]
    failed = pa.array([row_id for ids in noisy.failures.values() for row_id in ids], pa.string())
    test = pa.Table.from_batches(release.batches("test", ["id", "spoken", "written", "spans"]))
    covered = test[: noisy.rows + noisy.failed]
    clean = covered.filter(pc.invert(pc.is_in(covered["id"], failed)))
    if len(clean) != noisy.rows:
        return [Problem(MANIFEST, f"the failures of the noisy set {name} are not among the rows it covers")]
    problems: list[Problem] = []
    first = errors = words = 0
    for shard in noisy.shards:
        for read in read_shard(release, shard, NOISY_SCHEMA, problems):
            problems += read.problems(rows.check_rows(read.batch, rows.NOISY_CHECKS, "transcript"))
            places = np.minimum(first + read.numbers, len(clean) - 1)
            [expected] = clean.take(places).combine_chunks().to_batches()
            problems += read.problems(_differences(read.batch, expected, noisy))
            for said, heard in zip(expected["spoken"], read.batch["transcript"], strict=True):
                words += len(spoken := said.as_py().split())
                errors += distance(spoken, heard.as_py().split())
        first += shard.rows
    wer = errors / max(words, 1)
    if not problems and (first != noisy.rows or not isclose(wer, noisy.wer, abs_tol=1e-9)):
        figures = f"{noisy.rows:,} rows at a WER of {noisy.wer:.4%}, but it has {first:,} at {wer:.4%}"
        problems.append(Problem(MANIFEST, f"it gives the noisy set {name} {figures}"))
    return problems


def _differences(heard: pa.RecordBatch, clean: pa.RecordBatch, noisy: NoisySet) -> Iterator[Fault]:
    unmarked = pc.or_(
        pc.not_equal(heard["simulated"], noisy.simulated),
        pc.not_equal(heard["recognizer"], noisy.engines.get("recognizer", "")),
    )
    other_spans = pc.not_equal(_written_spans(heard), _written_spans(clean))
    for message, differ in (
        ("the id is not the next one of the test split", pc.not_equal(heard["id"], clean["id"])),
        ("written is not the test row's", pc.not_equal(heard["written"], clean["written"])),
        ("bad offset or kind: the spans are not the test row's", other_spans),
        ("its recognizer, or whether it is simulated, is not as the manifest says", unmarked),
    ):
        if len(wrong := np.flatnonzero(differ)):
            yield from (Fault(row, message) for row in wrong)
            return


def _written_spans(batch: pa.RecordBatch) -> pa.StringArray:
    """Each row's spans without their spoken offsets, as one string that can be compared."""
    spans = batch["spans"]
    fields = (spans.values.field(name).cast(pa.string()) for name in ("written_start", "written_end", "kind"))
    joined = pc.binary_join_element_wise(*fields, " ")
    return pc.binary_join(pa.ListArray.from_arrays(spans.offsets, joined), ",")
