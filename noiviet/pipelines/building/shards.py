"""The last stages: cut the buckets into shards, under their final names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from noiviet.pipelines.building import rejections
from noiviet.pipelines.building.buckets import FilledBucket
from noiviet.pipelines.building.catalog import Part
from noiviet.pipelines.building.job import BuildJob, damaged
from noiviet.pipelines.building.selection import RowRange, Shortfall, select
from noiviet.schemas.manifest import Counts
from noiviet.schemas.shard import Shard, numbered_path

REJECTED = "rejected/rejected"
SHORTFALL, STAGED = "shortfall", "staged"  # the record that a run leaves is one of these


@dataclass(frozen=True, slots=True)
class ShardPlan:
    """One file of the release: a range of rows, or the parts of a file of rejected ones."""

    path: str
    content: RowRange | list[Part]


@dataclass(frozen=True, slots=True)
class Staged:
    counts: Counts
    shards: list[Shard]

    def of(self, stem: str) -> list[Shard]:
        return [shard for shard in self.shards if shard.path.startswith(f"{stem}-")]


def plan_shards(job: BuildJob, buckets: list[FilledBucket]) -> list[ShardPlan]:
    selection = select(job, buckets)
    if isinstance(selection, Shortfall):
        job.work.save(SHORTFALL, selection)
        return []
    job.work.save("counts", selection.counts)
    files: dict[str, Sequence[RowRange | list[Part]]] = {
        **{f"data/{split}": ranges for split, ranges in selection.splits.items()},
        REJECTED: rejections.into_files(selection.rejected),
    }
    return [
        ShardPlan(numbered_path(stem, number, len(contents)), content)
        for stem, contents in files.items()
        for number, content in enumerate(contents)
    ]


def write(job: BuildJob, plan: ShardPlan) -> Shard:
    """A whole bucket is a finished shard already; only those at a split's edge are written again."""
    content = plan.content
    if not isinstance(content, RowRange):
        return Shard.write(rejections.joined(job, content), job.staging, plan.path)
    shard = content.bucket.shard
    if content.stop - content.start < shard.rows:
        return Shard.write(job.read(shard.path)[content.start : content.stop], job.staging, plan.path)
    file = job.work.folder / shard.path
    if file.is_local and file.size() != shard.bytes:  # an object in a bucket is whole or absent
        raise damaged(file)
    file.copy_to(job.staging / plan.path)
    return replace(shard, path=plan.path)


def conclude(job: BuildJob, shards: list[Shard]) -> None:
    job.work.save(STAGED, Staged(job.work.require("counts", Counts), shards))
