"""Writes the rows that stay. Each release's are spread evenly, so any stretch is a fair sample of all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil

import numpy as np
import pyarrow as pa

from noiviet.combining.traces import generated_rows, imported_rows
from noiviet.io.locations import Location
from noiviet.normalizers.text.columns import Ints
from noiviet.pipelines.merging.naming import Naming
from noiviet.pipelines.merging.sifting import Fate
from noiviet.pipelines.runtime.stages import Progress
from noiviet.schemas.pair import REJECTED_SCHEMA, ROW_SCHEMA
from noiviet.schemas.release import Release
from noiviet.schemas.shard import Shard, numbered_path

SHARD_ROWS = 40_000


@dataclass(slots=True)
class Woven:
    """A split, or the rejected rows."""

    dropped: Counter[Fate]
    shards: list[Shard] = field(default_factory=list)
    generated: int = 0
    imported: int = 0
    reasons: Counter[str] = field(default_factory=Counter)  # of rejected rows


@dataclass(frozen=True, slots=True)
class Weaver:
    releases: Sequence[Release]
    naming: Naming
    staging: Location
    progress: Progress

    def write_split(self, split: str, fates: list[Ints]) -> Woven:
        woven, shards = Woven(_dropped(fates)), [release.shards(split) for release in self.releases]
        for rows, shard in self._write(f"data/{split}", shards, fates, ROW_SCHEMA):
            woven.shards.append(shard)
            woven.generated += int(generated_rows(rows).sum())
            woven.imported += int(imported_rows(rows).sum())
        return woven

    def write_rejected(self, fates: list[Ints]) -> Woven:
        woven, shards = Woven(_dropped(fates)), [release.manifest.rejected for release in self.releases]
        for rows, shard in self._write("rejected/rejected", shards, fates, REJECTED_SCHEMA, fewest=1):
            woven.shards.append(shard)
            woven.reasons.update(rows["reason"].to_pylist())
        return woven

    def _write(
        self, stem: str, shards: list[list[Shard]], fates: list[Ints], schema: pa.Schema, fewest: int = 0
    ) -> Iterator[tuple[pa.RecordBatch, Shard]]:
        kept = [int(np.count_nonzero(own == Fate.KEPT)) for own in fates]
        count = max(ceil(sum(kept) / SHARD_ROWS), fewest)
        # One release's shares are rounded where the last one's stopped, so that no shard is left empty.
        offsets = np.cumsum([0, *kept]).tolist()
        strands = [
            _shares(
                self._kept(at, shards[at], fates[at], schema), range(*offsets[at : at + 2]), count, schema
            )
            for at in range(len(fates))
        ]
        for number, shares in enumerate(zip(*strands, strict=True)):
            rows = _interleaved(shares)
            yield rows, Shard.write(pa.table(rows), self.staging, numbered_path(stem, number, count))
            self.progress(f"writing {stem.rpartition('/')[2]}", (number + 1) / count)

    def _kept(self, at: int, shards: list[Shard], fates: Ints, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
        done = 0
        for batch in self.releases[at].read(shards, schema.names):
            is_kept = fates[done : (done := done + len(batch))] == Fate.KEPT
            yield self.naming.renamed(batch.cast(schema).filter(is_kept), at)


def _shares(
    batches: Iterator[pa.RecordBatch], rows: range, count: int, schema: pa.Schema
) -> Iterator[pa.RecordBatch]:
    """The rows in order, as many for each shard as it would get if `rows` were dealt like cards."""
    held = pa.RecordBatch.from_pylist([], schema)
    for number in range(count):
        wanted, parts = len(rows[(number - rows.start) % count :: count]), [held]
        while sum(map(len, parts)) < wanted:
            parts.append(next(batches))
        held = pa.concat_batches(parts)
        yield held[:wanted]
        held = held[wanted:]


def _interleaved(shares: Sequence[pa.RecordBatch]) -> pa.RecordBatch:
    places = np.concatenate([(np.arange(len(it)) + 0.5) / max(len(it), 1) for it in shares])
    return pa.concat_batches(shares).take(np.argsort(places, kind="stable"))


def _dropped(fates: list[Ints]) -> Counter[Fate]:
    counts = {fate: sum(int(np.count_nonzero(own == fate)) for own in fates) for fate in Fate}
    return Counter({fate: count for fate, count in counts.items() if fate != Fate.KEPT})
