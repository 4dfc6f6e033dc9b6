"""Rounds of merging between the scan and the buckets, for work files in `gs://`.

Every spill holds some of every bucket, so the buckets would make buckets × spills requests. Each round merges
groups of files, and cuts each group by slots, until a bucket's rows lie in a few files.
"""

from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from math import ceil, log

import numpy as np

from noiviet.pipelines.building import spills
from noiviet.pipelines.building.catalog import Scan
from noiviet.pipelines.building.job import SLOTS, BuildJob
from noiviet.pipelines.building.scanning import Task
from noiviet.pipelines.runtime.stages import Each, Gather, Stage

FILES_A_BUCKET = 4
FILES_A_MERGE = 32  # about; with more spills than were expected, a merge reads more
LEAST_GAIN = 2  # a round that would not halve the files is left out


@dataclass(frozen=True, slots=True)
class Merge:
    name: str
    paths: list[str]
    starts: spills.Index  # each file's entry for the first slot
    stops: spills.Index


def stages(job: BuildJob, tasks: list[Task]) -> list[Stage]:
    """They turn the scans into others, which add up to the same."""
    if job.work.folder.is_local:
        return []
    kept = [sum(it.size for it in task.pieces) * job.window / SLOTS for task in tasks]
    expected = sum(ceil(size / job.batching.spill_bytes) for size in kept)
    rounds = ceil(log(max(expected / (LEAST_GAIN * FILES_A_BUCKET), 1), FILES_A_MERGE))
    return [
        stage
        for number in range(1, rounds + 1)
        for stage in (
            Gather(
                f"grouping {number}", partial(plan, job, FILES_A_BUCKET * FILES_A_MERGE ** (rounds - number))
            ),
            Each(f"merging {number}", partial(merge, job)),
        )
    ]


def plan(job: BuildJob, groups: int, scans: list[Scan]) -> list[Scan | Merge]:
    paths = [path for scan in scans for path in scan.spills]
    if len(paths) <= LEAST_GAIN * groups:
        return [*scans]
    merges = [
        merge
        for number, (start, stop) in enumerate(
            pairwise(len(paths) * it // groups for it in range(groups + 1))
        )
        for merge in _cut(job, f"merge-{job.window}-{groups}-{number}", paths[start:stop])
    ]
    return [*(replace(scan, spills=[]) for scan in scans), *merges]


def _cut(job: BuildJob, name: str, paths: list[str]) -> list[Merge]:
    """Into equal ranges of slots that fit in memory, and hold something."""
    entries = spills.entries_at([job.work.folder / path for path in paths], slice(None))
    before = (entries["text"] - entries["text"][0]).sum(axis=1)
    count = ceil(before[-1] / (2 * job.batching.spill_bytes))
    edges = np.unique(np.searchsorted(before, np.linspace(0, before[-1], count + 1)))
    return [
        Merge(f"{name}-{start}", paths, entries[start].copy(), entries[stop].copy())
        for start, stop in pairwise(edges)
    ]


def merge(job: BuildJob, task: Scan | Merge) -> Scan:
    return task if isinstance(task, Scan) else job.once(task.name, Scan, partial(_merge, job, task))


def _merge(job: BuildJob, task: Merge) -> Scan:
    rows = spills.read([job.work.folder / path for path in task.paths], task.starts, task.stops)
    spills.write(rows, job.work.folder / (path := f"spills/{task.name}"))
    return Scan(spills=[path])
