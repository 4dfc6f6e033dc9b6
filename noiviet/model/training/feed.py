"""An endless stream of batches from a release's shards, in bounded memory, that can resume anywhere."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count
from random import Random

import pyarrow as pa

from noiviet.model.training.batches import Batch, batches_by_length
from noiviet.model.training.examples import Teacher, join, misheard
from noiviet.schemas.pair import ALIGNED_SCHEMA, Pair
from noiviet.schemas.release import Release
from noiviet.workers.pool import map_in_workers

MAX_JOINED_WORDS = 120
SENTENCE_ENDS = (".", "?", "!")


@dataclass(frozen=True, order=True, slots=True)
class Position:
    """Where a batch lies in the stream. A block is the few thousand rows that are shuffled together."""

    epoch: int = 0
    shard: int = 0
    block: int = 0
    batch: int = 0


@dataclass(frozen=True, slots=True)
class Block:
    position: Position
    rows: pa.RecordBatch
    epochs_before: float
    epochs_after: float


@dataclass(frozen=True, slots=True)
class Served:
    batch: Batch
    following: Position
    epochs: float  # done, once this batch is learned


@dataclass(frozen=True, slots=True)
class Feed:
    release: Release
    teacher: Teacher
    rank: int = 0
    ranks: int = 1  # processes that train together, each on its own rows

    def serve(self, start: Position, workers: int = 0) -> Generator[Served, None, None]:
        """The batches from `start` on. They do not depend on the number of workers."""
        blocks = self._blocks(replace(start, batch=0))
        prepared = map_in_workers(self.prepare, blocks, workers)
        yield from (served for served in chain.from_iterable(prepared) if served.following > start)

    def prepare(self, block: Block) -> list[Served]:
        recipe = self.teacher.recipe
        random = Random(f"{recipe.seed} {self.rank} {block.position}")
        rows = block.rows[self.rank :: self.ranks] if len(block.rows) >= self.ranks else block.rows
        pairs = [Pair.from_row(row) for row in rows.to_pylist()]
        if recipe.pretrained:  # our own tokenizers spell any text
            pairs = [pair for pair in pairs if not self.teacher.unspellable(pair)]
        if not pairs:
            return []
        random.shuffle(pairs)
        noise = self.teacher.system.noise if recipe.noise is None else recipe.noise
        pairs = [misheard(pair, random) if random.random() < noise else pair for pair in pairs]
        examples = [
            self.teacher.example(pair, random) for pair in run_together(pairs, recipe.joining, random)
        ]
        batches = list(batches_by_length(examples, recipe.batch_tokens))
        random.shuffle(batches)
        share = (block.epochs_after - block.epochs_before) / len(batches)
        return [
            Served(
                batch, replace(block.position, batch=done), block.epochs_after - share * (len(batches) - done)
            )
            for done, batch in enumerate(batches, 1)
        ]

    def _blocks(self, start: Position) -> Iterator[Block]:
        total = self.release.manifest.rows("train")
        for epoch in count(start.epoch):
            shards = list(self.release.shards("train"))
            Random(f"{self.teacher.recipe.seed} {epoch}").shuffle(shards)
            first = start.shard if epoch == start.epoch else 0
            done = sum(shard.rows for shard in shards[:first])
            for number, shard in enumerate(shards[first:], first):
                for block, rows in enumerate(self.release.read([shard], ALIGNED_SCHEMA.names)):
                    position = Position(epoch, number, block)
                    if position >= start:
                        yield Block(position, rows, epoch + done / total, epoch + (done + len(rows)) / total)
                    done += len(rows)


def run_together(pairs: list[Pair], chance: float, random: Random) -> Iterator[Pair]:
    """Joins some sentences to the next, because a stream does not say where one ends."""
    run: list[Pair] = []
    for pair in pairs:
        if run and not (
            run[-1].written.endswith(SENTENCE_ENDS)
            and random.random() < chance
            and sum(len(each.tags) for each in (*run, pair)) <= MAX_JOINED_WORDS
        ):
            yield join(run) if len(run) > 1 else run[0]
            run = []
        run.append(pair)
    yield join(run)
