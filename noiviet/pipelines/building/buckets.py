"""The second stage: neighbouring slots form a bucket, which is de-duplicated, verbalized and written once."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.normalizers.speaking.verbalizer import verbalize
from noiviet.pipelines.building import rejections, spills
from noiviet.pipelines.building.job import SLOTS, Job, Part
from noiviet.pipelines.building.scanning import Scan, catalog_of
from noiviet.schemas.ids import ids_of
from noiviet.schemas.pair import ALIGNED_SCHEMA, ROW_SCHEMA
from noiviet.schemas.shard import Shard

BUCKET_ROWS = 40_000
WRITTEN, OVER_GROUP_LIMIT = "written", "over_group_limit"  # a ledger's outcomes, besides the refusals


@dataclass(frozen=True, slots=True)
class Bucket:
    start: int
    stop: int
    extents: spills.Offsets  # for each spill, its index at the two slots

    @property
    def name(self) -> str:
        return f"bucket-{self.start}-{self.stop}"


@dataclass(frozen=True, slots=True)
class Tally:
    """What became of the sentences in a range of hashes."""

    sentences: int
    outcomes: dict[str, int]  # duplicates aside

    @classmethod
    def of(cls, ledger: pa.Table) -> "Tally":
        sums = ledger.group_by("outcome", use_threads=False).aggregate([("counted", "sum")])
        counts = {it["outcome"]: it["counted_sum"] for it in sums.to_pylist()}
        return cls(pc.sum(ledger["copies"], min_count=0).as_py(), counts)

    @property
    def duplicates(self) -> int:
        return self.sentences - sum(self.outcomes.values())

    @property
    def rejected(self) -> Counter[str]:
        return Counter({key: n for key, n in self.outcomes.items() if key not in (WRITTEN, OVER_GROUP_LIMIT)})


@dataclass(frozen=True, slots=True)
class Finished:
    stop: int  # the slot after its last
    shard: Shard
    rejected: Part
    ledger: str  # a Parquet file with each distinct sentence's hash, copies and outcome
    tally: Tally


def plan_buckets(job: Job, scans: list[Scan]) -> list[Bucket]:
    """As many buckets as the sizes need, going by how many rows the first one yields."""
    job.save_catalog(catalog := catalog_of(scans))
    files = [job.work.folder / path for path in catalog.spills]
    rows = sum((spills.rows_by_slot(spills.read_index(file)) for file in files), np.zeros(SLOTS, np.int64))
    before = np.concatenate([[0], np.cumsum(rows)])
    edges = [0]
    while edges[-1] < job.window:
        edges.append(min(int(np.searchsorted(before, before[edges[-1]] + BUCKET_ROWS)), job.window))
    index = np.array([spills.read_index(file)[edges] for file in files], np.int64).reshape(-1, len(edges), 2)
    buckets = [Bucket(edges[at], edges[at + 1], index[:, at : at + 2]) for at in range(len(edges) - 1)]
    if not job.needed or len(buckets) == 1:
        return buckets
    rows_each = max(fill(job, buckets[0]).shard.rows, 1) / before[edges[1]]
    return [bucket for bucket in buckets if before[bucket.start] * rows_each < job.needed * job.margin]


def fill(job: Job, bucket: Bucket) -> Finished:
    return job.once(bucket.name, Finished, partial(_fill, job, bucket))


def _fill(job: Job, bucket: Bucket) -> Finished:
    catalog = job.catalog()
    extents = zip(catalog.spills, bucket.extents, strict=True)
    rows = spills.Rows.merged(
        [
            spills.read(job.work.folder / path, start, stop)
            for path, (start, stop) in extents
            if stop[0] > start[0]
        ]
    )
    pairs, refusals = _verbalized(job, rows.text)
    records = rows.records
    is_tried = spills.rank_in_group(records["hash"]) < spills.MOST_TRIED
    accepted = np.flatnonzero(np.asarray(refusals.is_null()))
    is_refused = np.asarray(refusals.is_valid()) & is_tried
    is_kept = is_tried[accepted] & (
        spills.rank_in_group(records["hash"][accepted]) < job.settings.group_limit
    )
    is_written = np.zeros(len(records), bool)
    is_written[accepted[is_kept]] = True

    pairs = pairs if is_kept.all() else pairs.filter(is_kept)
    ids = ids_of(pairs["written"].combine_chunks())
    table = pa.table(
        [ids, *pairs.columns, catalog.sources(records["position"][is_written])], schema=ROW_SCHEMA
    )
    refused = pa.table([rows.text, refusals, records["position"]], schema=rejections.PART_SCHEMA)
    refused = rejections.masked(refused.filter(is_refused), job.settings)
    outcomes = pc.if_else(is_refused, refusals, pc.if_else(is_written, WRITTEN, OVER_GROUP_LIMIT))
    counted = np.where(is_tried, 1, records["copies"])
    ledger = pa.table(
        {"hash": records["hash"], "copies": records["copies"], "outcome": outcomes, "counted": counted}
    )
    return Finished(
        stop=bucket.stop,
        shard=Shard.write(table, job.work.folder, f"buckets/{bucket.name}.parquet"),
        rejected=rejections.save(job, f"rejected/{bucket.name}.parquet", refused),
        ledger=Shard.write(ledger, job.work.folder, f"ledgers/{bucket.name}.parquet").path,
        tally=Tally.of(ledger),
    )


def _verbalized(job: Job, text: pa.StringArray) -> tuple[pa.Table, pa.ChunkedArray]:
    """In batches, since a bucket is at least a slot, which a huge input can swell."""
    step = 2 * BUCKET_ROWS
    batches = [text[at : at + step] for at in range(0, len(text), step)]
    results = [verbalize(batch, seed=job.settings.seed, user_words=job.user_words) for batch in batches]
    pairs = pa.Table.from_batches([result.pairs for result in results], ALIGNED_SCHEMA)
    return pairs, pa.chunked_array([result.refusals for result in results], pa.string())
