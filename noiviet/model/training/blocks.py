"""The training rows of some releases, in blocks that each hold the same share of every release."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from math import ceil
from random import Random

import pyarrow as pa

from noiviet.model.training.data import TrainingData
from noiviet.schemas.pair import ALIGNED_SCHEMA, ROW_SCHEMA
from noiviet.schemas.release import Release
from noiviet.schemas.shard import Shard

BLOCK_ROWS = 8192  # that are shuffled together


@dataclass(frozen=True, slots=True)
class RowBlock:
    epoch: int
    number: int
    blocks: int  # in an epoch
    rows: pa.Table


def blocks_from(data: TrainingData, epoch: int, number: int, seed: int) -> Iterator[RowBlock]:
    """Without end. One shard of each source is in memory at a time."""
    releases, held_out, blocks = data.releases, data.held_out, ceil(data.rows("train") / BLOCK_ROWS)
    sources = [(release, release.shards("train")) for release in releases]
    for this_epoch in count(epoch):
        first, random = number if this_epoch == epoch else 0, Random(f"{seed} {this_epoch}")
        shares = [_shares(release, random.sample(it, len(it)), first, blocks) for release, it in sources]
        for this, tables in enumerate(zip(*shares, strict=True), first):
            kept = [held_out.filter(rows, "train", it) for rows, it in zip(tables, releases, strict=True)]
            rows = pa.concat_tables(kept).select(ALIGNED_SCHEMA.names)
            yield RowBlock(this_epoch, this, blocks, rows.combine_chunks())


def _shares(release: Release, shards: list[Shard], first: int, blocks: int) -> Iterator[pa.Table]:
    """Equal parts of the shards' rows, from the part numbered `first`."""
    total = sum(shard.rows for shard in shards)
    edges = [total * number // blocks for number in range(first, blocks + 1)]
    at = 0
    while shards and at + shards[0].rows <= edges[0]:
        at += shards.pop(0).rows
    batches, held = release.read(shards), ROW_SCHEMA.empty_table()
    for start, stop in pairwise(edges):
        while at + len(held) < stop:
            held = pa.Table.from_batches([*held.to_batches(), next(batches).cast(ROW_SCHEMA)])
        yield held[start - at : stop - at]
        held, at = held[stop - at :], stop
