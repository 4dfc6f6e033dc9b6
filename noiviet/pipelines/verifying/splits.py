"""Checks the shards of the three splits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, islice, pairwise

import numpy as np
import pyarrow.compute as pc

from noiviet.pipelines.verifying import groups, rows, words
from noiviet.pipelines.verifying.added import from_inputs
from noiviet.pipelines.verifying.damaged_shards import read_shard
from noiviet.pipelines.verifying.groups import Extent, Keys
from noiviet.pipelines.verifying.problem import MOST_PROBLEMS, Fault, Problem
from noiviet.schemas.ids import ids_of
from noiviet.schemas.pair import ROW_SCHEMA
from noiviet.schemas.release import Release
from noiviet.schemas.shard import Shard


@dataclass(frozen=True, slots=True)
class SplitShard:
    split: str
    file: Shard


@dataclass(frozen=True, slots=True)
class CheckedShard:
    shard: SplitShard
    extent: Extent | None  # None if no row could be read
    problems: list[Problem]


def check_shard(release: Release, shard: SplitShard) -> CheckedShard:
    settings = release.manifest.settings
    # A user's own readings and vocabulary need not be Vietnamese syllables.
    skipped = words.foreign_words_are_syllables if settings.user_words else None
    checks = [check for check in rows.SPLIT_CHECKS if check is not skipped]
    problems: list[Problem] = []
    keys = []
    for read in read_shard(release, shard.file, ROW_SCHEMA, problems):
        if not release.manifest.origins and len((grouped := from_inputs(read, release.manifest)).batch):
            keys.append(Keys.of(shard.split, grouped, release.manifest))
        problems += read.problems(rows.check_rows(read.batch, checks, "spoken"))
        misnamed = np.flatnonzero(pc.not_equal(read.batch["id"], ids_of(read.batch["written"])))
        problems += read.problems(Fault(row, "the id is not that of the written text") for row in misnamed)
        if len(problems) >= MOST_PROBLEMS:
            break
    if keys:
        problems += islice(groups.check_groups(keys, settings.group_limit), MOST_PROBLEMS)
        problems += islice(groups.check_order(keys), MOST_PROBLEMS)
    return CheckedShard(shard, Extent.of(keys) if keys else None, problems)


def check_between(release: Release, shards: Sequence[CheckedShard]) -> Iterator[Problem]:
    """The shards must be in the order in which they were filled."""
    settings = release.manifest.settings

    @lru_cache(maxsize=4)
    def keys(shard: SplitShard) -> list[Keys]:
        parts = (from_inputs(it, release.manifest) for it in read_shard(release, shard.file, ROW_SCHEMA, []))
        return [Keys.of(shard.split, part, release.manifest) for part in parts if len(part.batch)]

    extents = [(checked, checked.extent) for checked in shards if checked.extent]
    for (one, extent), (other, later) in combinations(extents, 2):
        if extent.overlaps(later):
            both = keys(one.shard) + keys(other.shard)
            yield from groups.check_groups(both, settings.group_limit)
    for (one, extent), (other, later) in pairwise(extents):
        if later.first < extent.last:
            message = f"{groups.OUT_OF_ORDER} the last row of {one.shard.file.path}"
            yield Problem(other.shard.file.path, message, 0)
