"""Spreads a split's generated rows evenly among its others, so that any stretch of it has both."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

import numpy as np
import pyarrow as pa

from noiviet.normalizers.text.columns import Ints
from noiviet.pipelines.building.generating.choosing import Drawn
from noiviet.pipelines.building.generating.drawing import InputShard, Noted
from noiviet.pipelines.building.job import BuildJob
from noiviet.schemas.manifest import FILL_ORDER
from noiviet.schemas.pair import ROW_SCHEMA
from noiviet.schemas.shard import Shard, numbered_path


@dataclass(frozen=True, slots=True)
class Mixture:
    """One shard of the release."""

    path: str
    inputs: dict[str, range]  # rows, by file
    generated: dict[str, Ints]
    order: Ints  # of the generated rows, once they are end to end


def plan_split(
    job: BuildJob, split: str, inputs: list[InputShard], files: list[Noted], drawn: Drawn, kept: Ints
) -> Iterator[Mixture]:
    kept = kept[drawn.splits[kept] == FILL_ORDER.index(split)]
    kept = kept[np.argsort(drawn.hashes["seed"][kept])]
    shards = [it for it in inputs if it.split == split]
    others = sum(it.file.rows for it in shards)
    count = ceil((others + len(kept)) / job.batching.bucket_rows)
    for number in range(count):
        ours = kept[len(kept) * number // count : len(kept) * (number + 1) // count]
        stored = drawn.files[ours]
        yield Mixture(
            numbered_path(f"data/{split}", number, count),
            _input_rows(shards, range(others * number // count, others * (number + 1) // count)),
            {files[file].rows: drawn.rows[ours[stored == file]] for file in np.unique(stored)},
            np.argsort(np.argsort(stored, kind="stable")).astype(np.int32),
        )


def _input_rows(shards: list[InputShard], rows: range) -> dict[str, range]:
    firsts = accumulate((it.file.rows for it in shards), initial=0)
    within = {
        it.path: range(max(rows.start - first, 0), min(rows.stop - first, it.file.rows))
        for it, first in zip(shards, firsts, strict=False)
    }
    return {path: part for path, part in within.items() if part}


def write(job: BuildJob, plan: Mixture) -> Shard:
    others = _joined([job.read(path)[rows.start : rows.stop] for path, rows in plan.inputs.items()])
    ours = _joined([job.read(path).take(rows) for path, rows in plan.generated.items()]).take(plan.order)
    shares = np.concatenate([(np.arange(len(it)) + 0.5) / max(len(it), 1) for it in (others, ours)])
    return Shard.write(
        _joined([others, ours]).take(np.argsort(shares, kind="stable")), job.staging, plan.path
    )


def _joined(tables: list[pa.Table]) -> pa.Table:
    return pa.concat_tables([ROW_SCHEMA.empty_table(), *(table.cast(ROW_SCHEMA) for table in tables)])
