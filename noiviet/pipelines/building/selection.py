"""Which rows go to which split, and what became of every other sentence."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np
import pyarrow.compute as pc

from noiviet.pipelines.building.buckets import FilledBucket
from noiviet.pipelines.building.catalog import Part
from noiviet.pipelines.building.claims import claims_of
from noiviet.pipelines.building.job import BuildJob
from noiviet.pipelines.building.ledgers import OVER_GROUP_LIMIT, WRITTEN, OutcomeCounts
from noiviet.schemas.manifest import FILL_ORDER, NEAR_DUPLICATE, STOCK_PHRASE, Counts, NearDuplicates


@dataclass(frozen=True, slots=True)
class RowRange:
    """Consecutive rows of one bucket."""

    bucket: FilledBucket
    start: int
    stop: int


@dataclass(frozen=True, slots=True)
class Selection:
    splits: dict[str, list[RowRange]]
    rejected: list[Part]
    counts: Counts


@dataclass(frozen=True, slots=True)
class Shortfall:
    """The buckets that were verbalized, which cover these slots, gave too few rows."""

    rows: int
    slots: int
    rejected: dict[str, int]
    left_out: int = 0  # near-duplicates and stock phrases, which are not among the rows


class _OrderedRows:
    """The buckets' rows as one sequence in hash order."""

    def __init__(self, job: BuildJob, buckets: list[FilledBucket]) -> None:
        self.job, self.buckets = job, buckets
        self.starts = [0, *accumulate(bucket.shard.rows for bucket in buckets)]
        self.count = self.starts[-1]

    def ranges(self, rows: range) -> list[RowRange]:
        ranges = (
            RowRange(bucket, max(rows.start - first, 0), min(rows.stop - first, bucket.shard.rows))
            for bucket, first in zip(self.buckets, self.starts, strict=False)
        )
        return [it for it in ranges if it.start < it.stop]

    def through_group(self, stop: int) -> list[OutcomeCounts]:
        """Each bucket's tally, up to the end of the group of the last row before `stop`."""
        at = int(np.searchsorted(self.starts, stop)) - 1
        ledger = self.job.read(self.buckets[at].ledger)
        hashes = ledger["hash"].to_numpy()
        last = hashes[np.asarray(pc.equal(ledger["outcome"], WRITTEN))][stop - self.starts[at] - 1]
        cut = OutcomeCounts.of(ledger[: int(np.searchsorted(hashes, last, side="right"))])
        return [*(bucket.tally for bucket in self.buckets[:at]), cut]

    def group_end(self, stop: int) -> int:
        """`stop`, or later if that would cut a group."""
        return _total(self.through_group(stop), WRITTEN) if 0 < stop <= self.count else stop


def select(job: BuildJob, buckets: list[FilledBucket]) -> Selection | Shortfall:
    rows = _OrderedRows(job, buckets)
    bounds = _bounds(job, rows)
    end = bounds["train"].stop
    if not 0 < end <= rows.count:
        rejected = sum((bucket.tally.rejected for bucket in buckets), Counter(job.catalog().flaws))
        left_out = sum(_total([it.tally for it in buckets], why) for why in (NEAR_DUPLICATE, STOCK_PHRASE))
        return Shortfall(rows.count, buckets[-1].stop, dict(rejected.most_common()), left_out)
    # Whatever lies past the last row is unselected, even if it was looked at: the counts and
    # `rejected/` then depend on no window or margin.
    tallies = rows.through_group(end) if job.needed else [bucket.tally for bucket in buckets]
    refused = [
        Part(it.rejected.path, tally.rejected.total()) for it, tally in zip(buckets, tallies, strict=False)
    ]
    splits = {split: rows.ranges(bounds[split]) for split in FILL_ORDER}
    written = sum(map(len, bounds.values()))
    counts = replace(_counts(job, buckets, tallies, written), near_duplicates=_near_duplicates(job, splits))
    return Selection(splits, [*job.catalog().flawed, *refused], counts)


def _bounds(job: BuildJob, rows: _OrderedRows) -> dict[str, range]:
    """Each split starts with a new group. Only given sizes cut a split's last group."""
    sizes, held_out = job.settings.sizes, claims_of(job).sizes
    bounds, start = {}, 0
    for split in FILL_ORDER:
        if sizes:
            stop = start + sizes[split]
        else:
            stop = (
                rows.count if split == "train" else rows.group_end(min(start + held_out[split], rows.count))
            )
        bounds[split] = range(start, stop)
        start = rows.group_end(stop)
    return bounds


def _counts(job: BuildJob, buckets: list[FilledBucket], tallies: list[OutcomeCounts], written: int) -> Counts:
    catalog = job.catalog()
    past_the_end = sum(bucket.tally.sentences for bucket in buckets) - sum(it.sentences for it in tallies)
    never_verbalized = sum(catalog.sentences_by_slot[buckets[-1].stop :])
    rest_of_cut_groups = _total(tallies, WRITTEN) - written
    return Counts(
        lines=catalog.lines,
        sentences=catalog.sentences,
        written=written,
        duplicate=sum(tally.duplicates for tally in tallies),
        over_group_limit=_total(tallies, OVER_GROUP_LIMIT),
        unselected=never_verbalized + past_the_end + rest_of_cut_groups,
        rejected=dict(sum((tally.rejected for tally in tallies), Counter(catalog.flaws)).most_common()),
        held_out={it: rows for it in (NEAR_DUPLICATE, STOCK_PHRASE) if (rows := _total(tallies, it))},
    )


def _near_duplicates(job: BuildJob, splits: dict[str, list[RowRange]]) -> NearDuplicates:
    """Only rows after the test split were searched, and only those that were selected count."""
    ranges = (it for split in FILL_ORDER[1:] for it in splits[split])
    found = {row for it in ranges for row, place in it.bucket.missed.items() if place < it.stop}
    return NearDuplicates(claims_of(job).checked, len(found), claims_of(job).kept_apart)


def _total(tallies: list[OutcomeCounts], outcome: str) -> int:
    return sum(tally.outcomes.get(outcome, 0) for tally in tallies)
