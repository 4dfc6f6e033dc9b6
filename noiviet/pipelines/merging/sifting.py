"""Which rows stay. Only a few hashes of each are held, never the rows themselves."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
import pyarrow.compute as pc

from noiviet.combining.held_out import Clash, HeldOut
from noiviet.combining.traces import added_rows, among, letter_traces, surplus
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Ints
from noiviet.pipelines.merging.checking import Check
from noiviet.pipelines.runtime.stages import Progress
from noiviet.schemas.release import Release


class Fate(IntEnum):
    KEPT = Clash.NONE
    HELD_OUT_SENTENCE = Clash.SENTENCE
    HELD_OUT_TEMPLATE = Clash.TEMPLATE
    NEAR_DUPLICATE = Clash.NEAR_DUPLICATE
    DUPLICATE = 4
    OVER_GROUP_LIMIT = 5


def sift_split(
    releases: Sequence[Release],
    split: str,
    held_out: HeldOut,
    check: Check,
    group_limit: int,
    progress: Progress,
) -> list[Ints]:
    """The `Fate` of each release's rows."""
    edges = np.cumsum([0, *(sum(it.rows for it in release.shards(split)) for release in releases)])
    total, done = int(edges[-1]), 0
    fates, is_added = np.empty(total, np.int8), np.zeros(total, bool)
    ids, letters = np.empty(total, np.uint64), np.empty(total, np.uint64)
    for release in releases:
        for shard in release.shards(split):
            rows, here = release.whole(shard, HeldOut.COLUMNS), slice(done, done := done + shard.rows)
            fates[here] = held_out.clashes(rows, split, release)
            if split != "test":
                check.see(rows, fates[here] == Fate.KEPT)
            ids[here], letters[here] = columns.hashes(rows["written"], 0), letter_traces(rows)
            is_added[here] = added_rows(rows, release.manifest)
            progress(f"comparing {split}", done / total)
    fates[surplus(ids, fates == Fate.KEPT, 1)] = Fate.DUPLICATE
    del ids
    fates[surplus(letters, (fates == Fate.KEPT) & ~is_added, group_limit)] = Fate.OVER_GROUP_LIMIT
    return np.split(fates, edges[1:-1])


def sift_rejected(releases: Sequence[Release]) -> list[Ints]:
    """Within a release two rows may read alike, as their digits are masked, so only later releases' go."""
    fates: list[Ints] = []
    earlier = np.empty(0, np.uint64)
    for release in releases:
        batches = (release.whole(shard, ["reason", "text"]) for shard in release.manifest.rejected)
        hashes = (columns.hashes(pc.binary_join_element_wise(*it.columns, " "), 0) for it in batches)
        own = np.concatenate([np.empty(0, np.uint64), *hashes])
        fates.append(np.where(among(own, earlier), Fate.DUPLICATE, Fate.KEPT).astype(np.int8))
        earlier = np.union1d(earlier, own)
    return fates
