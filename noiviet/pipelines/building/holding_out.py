"""Chooses test and validation before any bucket is written, so that each can leave out their near-duplicates.

Rows are compared as they are spoken and as the input wrote them, so the choice is the same in every style.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from noiviet.combining.resemblance.sample import SAMPLE_ROWS, Sample
from noiviet.combining.resemblance.search import Search
from noiviet.combining.resemblance.wanted import wanted
from noiviet.normalizers.text.columns import Hashes
from noiviet.pipelines.building import claims
from noiviet.pipelines.building.buckets import COMPARED, SpokenBucket
from noiviet.pipelines.building.claims import Claims
from noiviet.pipelines.building.job import BuildJob
from noiviet.schemas.manifest import FILL_ORDER, MOST_HELD_OUT
from noiviet.schemas.shard import Shard

HELD_OUT_SHARE = 0.01
TRIAL_ROWS = 200  # if most of these are stock phrases, the whole text is too alike to keep apart
YIELD_ROWS = 4000  # of train, which tell how much of it will stay


class FirstRows:
    """The rows in hash order, from as few buckets as they need."""

    def __init__(self, buckets: Iterator[SpokenBucket]) -> None:
        self._unread, self._rows = buckets, COMPARED.empty_table()
        self.buckets: list[SpokenBucket] = []

    def take(self, start: int, count: int) -> pa.RecordBatch:
        """With the rest of the last group, which is always in one bucket."""
        while len(self._rows) < start + count and (bucket := next(self._unread, None)):
            self.buckets.append(bucket)
            self._rows = pa.concat_tables([self._rows, pa.table(bucket.compared)])
        rows = self._rows[start:]
        rows = rows[: _through_group(rows["hash"].to_numpy(), count)]
        return pa.record_batch([it.combine_chunks() for it in rows.columns], schema=COMPARED)


@dataclass(slots=True)
class _Choice:
    """Goes through the first rows, for one held-out split after the other."""

    rows: FirstRows
    sample: Sample
    kept_apart: bool
    at: int = 0
    last_hash: int = -1
    claimed: list[pa.Table] = field(default_factory=list)
    near_duplicates: list[int] = field(default_factory=list)
    stock_phrases: list[int] = field(default_factory=list)

    def search(self) -> Search:
        return Search(pa.concat_tables([wanted(self.sample.rows[:0], self.sample.rarity), *self.claimed]))

    def fill(self, size: int, *, is_exact: bool) -> pa.RecordBatch:
        """The next rows that are no stock phrases, and no near-duplicates of an earlier split's."""
        earlier, chosen = self.search(), [self.sample.rows[:0]]
        while (short := size - sum(map(len, chosen))) > 0:
            if not len(rows := self.rows.take(self.at, short + short // 20 + TRIAL_ROWS)):
                break
            table, hashes = wanted(rows, self.sample.rarity), rows["hash"].to_numpy()
            is_near = earlier.matches(rows)
            is_stock = self.sample.are_stock(table, hashes) if self.kept_apart else np.zeros_like(is_near)
            (fit,) = (~is_near & ~is_stock).nonzero()
            stop = _through_group(hashes, fit[short - 1] + 1) if len(fit) >= short else len(rows)
            fit = fit[:short] if is_exact else fit[fit < stop]
            chosen.append(rows.take(fit))
            self.claimed += [table.take(fit)] if self.kept_apart else []
            self.near_duplicates += claims.text_hashes(rows[:stop].filter(is_near[:stop])).tolist()
            self.stock_phrases += claims.text_hashes(
                rows[:stop].filter((is_stock & ~is_near)[:stop])
            ).tolist()
            self.at, self.last_hash = self.at + stop, int(hashes[stop - 1])
        return pa.concat_batches(chosen)


def hold_out(job: BuildJob, rows: FirstRows) -> Claims:
    sample = _sample(rows)
    sizes = {split: _size(job, split, sample.total) for split in FILL_ORDER[:-1]}
    keeps_all = job.settings.keep_near_duplicates or job.spare_rows_lacking
    choice = _Choice(
        rows, sample, kept_apart=not (keeps_all or (any(sizes.values()) and _is_too_alike(sample)))
    )
    chosen, last_hashes = {}, {}
    for split, size in sizes.items():
        chosen[split] = choice.fill(size, is_exact=bool(job.settings.sizes))
        last_hashes[split] = choice.last_hash
    train = rows.take(choice.at, YIELD_ROWS if job.needed else 0)
    checked = sample.to_check(chosen["test"])
    table = pa.concat_tables([checked, *choice.claimed])
    return Claims(
        sizes=sizes,
        last_hashes=last_hashes,
        kept_apart=choice.kept_apart,
        near_duplicates=choice.near_duplicates,
        stock_phrases=choice.stock_phrases,
        train_share=1 - float(choice.search().matches(train).mean()) if len(train) else 1.0,
        wanted=Shard.write(table, job.work.folder, f"claims/{claims.name_of(job)}.parquet").path,
        checked=len(checked),
    )


def _sample(rows: FirstRows) -> Sample:
    """Hashes are spread evenly, so the last of the first rows tells how many there are in all."""
    first = rows.take(0, SAMPLE_ROWS)
    hashes = first["hash"].to_numpy()
    total = len(first) * 2**64 // (int(hashes[-1]) + 1) if len(first) >= SAMPLE_ROWS else len(first)
    return Sample(first, hashes, total)


def _size(job: BuildJob, split: str, total: int) -> int:
    if job.settings.sizes:
        return job.settings.sizes[split]
    has_three_groups = total > 2 * job.settings.group_limit
    return min(max(round(total * HELD_OUT_SHARE), 1), MOST_HELD_OUT) if has_three_groups else 0


def _is_too_alike(sample: Sample) -> bool:
    trial = wanted(sample.rows[:TRIAL_ROWS], sample.rarity)
    return bool(2 * sample.are_stock(trial, sample.groups[:TRIAL_ROWS]).sum() > len(trial))


def _through_group(hashes: Hashes, count: int) -> int:
    return int(hashes.searchsorted(hashes[count - 1], "right")) if 0 < count <= len(hashes) else count
