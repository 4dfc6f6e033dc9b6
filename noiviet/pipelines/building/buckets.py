"""The second stage: neighbouring slots form a bucket, which is de-duplicated, verbalized and written once."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.normalizers.restyling import in_style
from noiviet.normalizers.sentences.pieces import forget_words
from noiviet.normalizers.speaking.verbalizer import verbalize
from noiviet.normalizers.style import Style
from noiviet.normalizers.text.columns import Flags, Ints
from noiviet.pipelines.building import claims, rejections, spills
from noiviet.pipelines.building.catalog import Part
from noiviet.pipelines.building.job import BuildJob
from noiviet.pipelines.building.ledgers import NOT_REFUSALS, OVER_GROUP_LIMIT, WRITTEN, OutcomeCounts
from noiviet.pipelines.building.twins import sort_out
from noiviet.schemas.ids import ids_of
from noiviet.schemas.manifest import MOST_TRIED, NEAR_DUPLICATE, STOCK_PHRASE
from noiviet.schemas.pair import ALIGNED_SCHEMA, ROW_SCHEMA
from noiviet.schemas.shard import Shard

COMPARED = pa.schema([("spoken", pa.string()), ("written", pa.string()), ("hash", pa.uint64())])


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
    missed: dict[str, int]  # checked test rows, each with its first near-duplicate in the shard


@dataclass(frozen=True)
class SpokenBucket:
    """Read aloud, but not yet held against the held-out rows."""

    rows: spills.SpillRows
    refusals: pa.ChunkedArray  # a reason or null for each row
    counted: Ints  # the sentences that each row stands for in the ledger
    pairs: pa.Table  # of the accepted rows
    kept: Ints  # the rows that their groups have room for
    is_kept: Flags  # the same, among the pairs

    @cached_property
    def compared(self) -> pa.RecordBatch:
        """The kept ones, written as the input had them."""
        sides = [self.pairs["spoken"].filter(self.is_kept).combine_chunks(), self.rows.text.take(self.kept)]
        return pa.record_batch([*sides, self.rows.records["hash"][self.kept]], schema=COMPARED)


def speak(job: BuildJob, bucket: Bucket) -> SpokenBucket:
    forget_words()
    files = [job.work.folder / path for path in job.catalog().spills]
    rows = spills.read(files, bucket.start_entries, bucket.stop_entries)
    pairs, refusals = _verbalized(job, rows.text, job.style)
    records = rows.records
    is_tried = spills.rank_in_group(records["hash"]) < MOST_TRIED
    accepted = np.flatnonzero(np.asarray(refusals.is_null()))
    twins = sort_out(
        records["hash"][accepted],
        rows.text.take(accepted),
        pairs["written"].combine_chunks(),
        lambda text, style: _verbalized(job, text, style)[0]["written"].combine_chunks(),
        job.settings.group_limit,
    )
    is_kept = is_tried[accepted] & twins.has_room & ~twins.is_duplicate
    counted = np.where(is_tried, 1, records["copies"])
    counted[accepted[twins.is_duplicate & is_tried[accepted]]] = 0
    return SpokenBucket(
        rows, pc.if_else(is_tried, refusals, None), counted, pairs, accepted[is_kept], is_kept
    )


def fill(job: BuildJob, bucket: Bucket, spoken: SpokenBucket | None = None) -> FilledBucket:
    name = f"{bucket.name}-{claims.name_of(job)}"
    return job.once(name, FilledBucket, partial(_fill, job, bucket, name, spoken))


def _fill(job: BuildJob, bucket: Bucket, name: str, spoken: SpokenBucket | None) -> FilledBucket:
    spoken = spoken or speak(job, bucket)
    records, sifted = spoken.rows.records, claims.sift(job, spoken.compared)
    stays = ~(sifted.is_near_duplicate | sifted.is_stock_phrase)
    is_written = spoken.is_kept.copy()
    is_written[spoken.is_kept] = stays
    pairs = spoken.pairs.filter(is_written)
    ids = ids_of(pairs["written"].combine_chunks())
    sources = job.catalog().sources(records["position"][spoken.kept[stays]])
    table = pa.table([ids, *pairs.columns, sources], schema=ROW_SCHEMA)
    refused = pa.table(
        [spoken.rows.text, spoken.refusals, records["position"]], schema=rejections.PART_SCHEMA
    )
    refused = rejections.masked(refused.filter(spoken.refusals.is_valid()), job.settings)
    fates = np.full(len(records), NOT_REFUSALS.index(OVER_GROUP_LIMIT))
    for fate, has_it in (
        (WRITTEN, stays),
        (NEAR_DUPLICATE, sifted.is_near_duplicate),
        (STOCK_PHRASE, sifted.is_stock_phrase),
    ):
        fates[spoken.kept[has_it]] = NOT_REFUSALS.index(fate)
    outcomes = pc.coalesce(spoken.refusals, pa.array(NOT_REFUSALS).take(fates))
    ledger = pa.table(
        {"hash": records["hash"], "copies": records["copies"], "outcome": outcomes, "counted": spoken.counted}
    )
    return FilledBucket(
        stop=bucket.stop,
        shard=Shard.write(table, job.work.folder, f"buckets/{name}.parquet"),
        rejected=rejections.save(job, f"rejected/{name}.parquet", refused),
        ledger=Shard.write(ledger, job.work.folder, f"ledgers/{name}.parquet").path,
        tally=OutcomeCounts.of(ledger),
        missed=sifted.missed,
    )


def _verbalized(job: BuildJob, text: pa.StringArray, style: Style | None) -> tuple[pa.Table, pa.ChunkedArray]:
    """In batches, since a bucket is at least a slot, which a huge input can swell."""
    step = 2 * job.batching.bucket_rows
    batches = [text[at : at + step] for at in range(0, len(text), step)]
    seed, restyle = job.settings.seed, partial(in_style, style=style)
    results = [verbalize(batch, seed=seed, user_words=job.user_words, restyle=restyle) for batch in batches]
    pairs = pa.Table.from_batches([result.pairs for result in results], ALIGNED_SCHEMA)
    return pairs, pa.chunked_array([result.refusals for result in results], pa.string())
