"""Between the first two stages: cut the slots into buckets, and choose what is held out from the first."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from noiviet.normalizers.text.columns import Ints
from noiviet.pipelines.building import claims, spills
from noiviet.pipelines.building.buckets import Bucket, SpokenBucket, fill, speak
from noiviet.pipelines.building.catalog import Scan, catalog_of, total
from noiviet.pipelines.building.claims import Claims
from noiviet.pipelines.building.holding_out import FirstRows, hold_out
from noiviet.pipelines.building.job import SLOTS, BuildJob
from noiviet.pipelines.building.selection import Shortfall
from noiviet.pipelines.building.shards import SHORTFALL


class _WindowEndedError(Exception):
    """The rows that were wanted lie in slots that the scan did not keep."""


def plan_buckets(job: BuildJob, scans: list[Scan]) -> list[Bucket]:
    """As many buckets as the sizes need, going by how many rows the first one yields."""
    job.save_catalog(catalog_of(scans))
    before = np.concatenate([[0], np.cumsum(total(scan.spilled_by_slot for scan in scans))])
    buckets = _cut(job, before)
    first = FirstRows(_spoken(job, buckets))
    try:
        held = job.once(claims.name_of(job), Claims, partial(hold_out, job, first))
    except _WindowEndedError:
        rows = sum(len(it.compared) for it in first.buckets)
        job.work.save(SHORTFALL, Shortfall(rows, job.window, {}))
        return []
    for bucket, spoken in zip(buckets, first.buckets, strict=False):
        fill(job, bucket, spoken)
    if not job.needed or len(buckets) == 1:
        return buckets
    rows_each = max(fill(job, buckets[0]).shard.rows, 1) / before[buckets[0].stop] * held.train_share
    return [bucket for bucket in buckets if before[bucket.start] * rows_each < job.needed * job.margin]


def _cut(job: BuildJob, before: Ints) -> list[Bucket]:
    """`before` has the spilled rows before each slot."""
    edges = [0]
    while edges[-1] < job.window:
        full = int(np.searchsorted(before, before[edges[-1]] + job.batching.bucket_rows))
        edges.append(min(full, job.window))
    entries = spills.entries_at([job.work.folder / path for path in job.catalog().spills], edges)
    return list(map(Bucket, edges, edges[1:], entries, entries[1:]))


def _spoken(job: BuildJob, buckets: list[Bucket]) -> Iterator[SpokenBucket]:
    yield from (speak(job, bucket) for bucket in buckets)
    if job.window < SLOTS:
        raise _WindowEndedError
