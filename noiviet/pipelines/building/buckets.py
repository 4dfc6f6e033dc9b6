"""The second stage: neighbouring slots form a bucket, which is de-duplicated, verbalized and written once."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.normalizers.restyling import in_style
from noiviet.normalizers.speaking.verbalizer import verbalize
from noiviet.normalizers.style import Style
from noiviet.pipelines.building import rejections, spills
from noiviet.pipelines.building.catalog import Part, Scan, catalog_of, total
from noiviet.pipelines.building.job import BuildJob
from noiviet.pipelines.building.ledgers import OVER_GROUP_LIMIT, WRITTEN, OutcomeCounts
from noiviet.pipelines.building.twins import sort_out
from noiviet.schemas.ids import ids_of
from noiviet.schemas.manifest import MOST_TRIED
from noiviet.schemas.pair import ALIGNED_SCHEMA, ROW_SCHEMA
from noiviet.schemas.shard import Shard


@dataclass(frozen=True, slots=True)
class Bucket:
    start: int
    stop: int
    start_entries: spills.Index  # each spill's entry for the slot `start`
    stop_entries: spills.Index

    @property
    def name(self) -> str:
        return f"bucket-{self.start}-{self.stop}"


@dataclass(frozen=True, slots=True)
class FilledBucket:
    stop: int  # the slot after its last
    shard: Shard
    rejected: Part
    ledger: str  # its Parquet file
    tally: OutcomeCounts


def plan_buckets(job: BuildJob, scans: list[Scan]) -> list[Bucket]:
    """As many buckets as the sizes need, going by how many rows the first one yields."""
    job.save_catalog(catalog := catalog_of(scans))
    rows = total(scan.spilled_by_slot for scan in scans)
    before = np.concatenate([[0], np.cumsum(rows)])
    edges = [0]
    while edges[-1] < job.window:
        full = int(np.searchsorted(before, before[edges[-1]] + job.batching.bucket_rows))
        edges.append(min(full, job.window))
    entries = spills.entries_at([job.work.folder / path for path in catalog.spills], edges)
    buckets = list(map(Bucket, edges, edges[1:], entries, entries[1:]))
    if not job.needed or len(buckets) == 1:
        return buckets
    rows_each = max(fill(job, buckets[0]).shard.rows, 1) / before[edges[1]]
    return [bucket for bucket in buckets if before[bucket.start] * rows_each < job.needed * job.margin]


def fill(job: BuildJob, bucket: Bucket) -> FilledBucket:
    return job.once(bucket.name, FilledBucket, partial(_fill, job, bucket))


def _fill(job: BuildJob, bucket: Bucket) -> FilledBucket:
    catalog = job.catalog()
    files = [job.work.folder / path for path in catalog.spills]
    rows = spills.read(files, bucket.start_entries, bucket.stop_entries)
    pairs, refusals = _verbalized(job, rows.text, job.style)
    records = rows.records
    is_tried = spills.rank_in_group(records["hash"]) < MOST_TRIED
    accepted = np.flatnonzero(np.asarray(refusals.is_null()))
    is_refused = np.asarray(refusals.is_valid()) & is_tried
    twins = sort_out(
        records["hash"][accepted],
        rows.text.take(accepted),
        pairs["written"].combine_chunks(),
        lambda text, style: _verbalized(job, text, style)[0]["written"].combine_chunks(),
        job.settings.group_limit,
    )
    is_kept = is_tried[accepted] & twins.has_room & ~twins.is_duplicate
    is_written = np.zeros(len(records), bool)
    is_written[accepted[is_kept]] = True

    pairs = pairs if is_kept.all() else pairs.filter(is_kept)
    ids = ids_of(pairs["written"].combine_chunks())
    sources = catalog.sources(records["position"][is_written])
    table = pa.table([ids, *pairs.columns, sources], schema=ROW_SCHEMA)
    refused = pa.table([rows.text, refusals, records["position"]], schema=rejections.PART_SCHEMA)
    refused = rejections.masked(refused.filter(is_refused), job.settings)
    outcomes = pc.if_else(is_refused, refusals, pc.if_else(is_written, WRITTEN, OVER_GROUP_LIMIT))
    counted = np.where(is_tried, 1, records["copies"])
    counted[accepted[twins.is_duplicate & is_tried[accepted]]] = 0
    ledger = pa.table(
        {"hash": records["hash"], "copies": records["copies"], "outcome": outcomes, "counted": counted}
    )
    return FilledBucket(
        stop=bucket.stop,
        shard=Shard.write(table, job.work.folder, f"buckets/{bucket.name}.parquet"),
        rejected=rejections.save(job, f"rejected/{bucket.name}.parquet", refused),
        ledger=Shard.write(ledger, job.work.folder, f"ledgers/{bucket.name}.parquet").path,
        tally=OutcomeCounts.of(ledger),
    )


def _verbalized(job: BuildJob, text: pa.StringArray, style: Style | None) -> tuple[pa.Table, pa.ChunkedArray]:
    """In batches, since a bucket is at least a slot, which a huge input can swell."""
    step = 2 * job.batching.bucket_rows
    batches = [text[at : at + step] for at in range(0, len(text), step)]
    seed, restyle = job.settings.seed, partial(in_style, style=style)
    results = [verbalize(batch, seed=seed, user_words=job.user_words, restyle=restyle) for batch in batches]
    pairs = pa.Table.from_batches([result.pairs for result in results], ALIGNED_SCHEMA)
    return pairs, pa.chunked_array([result.refusals for result in results], pa.string())
