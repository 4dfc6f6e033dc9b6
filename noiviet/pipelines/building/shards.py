"""The last stages: cut the buckets into shards, under their final names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from noiviet.pipelines.building import rejections
from noiviet.pipelines.building.buckets import Finished
from noiviet.pipelines.building.job import Job, Part, damaged
from noiviet.pipelines.building.selection import Shortfall, Stretch, select
from noiviet.schemas.manifest import Counts
from noiviet.schemas.shard import Shard

OUTCOME = "outcome"


@dataclass(frozen=True, slots=True)
class Order:
    """One file of the release: a stretch of rows, or the parts of a file of rejected ones."""

    path: str
    content: Stretch | list[Part]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a run ended: with the counts and the shards of a release, or short of rows."""

    counts: Counts | None = None
    shards: list[Shard] | None = None
    shortfall: Shortfall | None = None


def plan_shards(job: Job, buckets: list[Finished]) -> list[Order]:
    selection = select(job, buckets)
    if isinstance(selection, Shortfall):
        job.work.save(OUTCOME, Outcome(shortfall=selection))
        return []
    job.work.save("counts", selection.counts)
    orders = [
        order
        for split, stretches in selection.splits.items()
        for order in _numbered(f"data/{split}", stretches)
    ]
    return orders + _numbered("rejected/rejected", rejections.into_files(selection.rejected))


def write(job: Job, order: Order) -> Shard:
    """A whole bucket is a finished shard already; only those at a split's edge are written again."""
    content = order.content
    if not isinstance(content, Stretch):
        return Shard.write(rejections.joined(job, content), job.staging, order.path)
    shard = content.bucket.shard
    if content.stop - content.start < shard.rows:
        return Shard.write(job.read(shard.path)[content.start : content.stop], job.staging, order.path)
    file = job.work.folder / shard.path
    if file.size() != shard.bytes:
        raise damaged(file)
    file.copy_to(job.staging / order.path)
    return replace(shard, path=order.path)


def conclude(job: Job, shards: list[Shard]) -> None:
    job.work.save(OUTCOME, Outcome(job.work.require("counts", Counts), shards))


def _numbered(stem: str, contents: Sequence[Stretch | list[Part]]) -> list[Order]:
    return [Order(f"{stem}-{at:05}-of-{len(contents):05}.parquet", it) for at, it in enumerate(contents)]
