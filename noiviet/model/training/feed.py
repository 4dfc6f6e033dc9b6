"""An endless stream of batches from a release's shards, in bounded memory, that can resume anywhere."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count
from random import Random

import pyarrow as pa

from noiviet.model.training.augmentation import misheard, run_together
from noiviet.model.training.batches import Batch, batches_by_length
from noiviet.model.training.examples import Preprocessor
from noiviet.schemas.pair import ALIGNED_SCHEMA, Pair
from noiviet.schemas.release import Release
from noiviet.workers.pool import map_in_workers


@dataclass(frozen=True, order=True, slots=True)
class Position:
    """Where a batch lies in the stream. A block is the few thousand rows that are shuffled together."""

    epoch: int = 0
    shard: int = 0
    block: int = 0
    batch: int = 0


@dataclass(frozen=True, slots=True)
class RowBlock:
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
    preprocessor: Preprocessor
    rank: int = 0
    ranks: int = 1  # processes that train together, each on its own rows

    def serve(self, start: Position, workers: int = 0) -> Generator[Served, None, None]:
        """The batches from `start` on. They do not depend on the number of workers."""
        blocks = self._blocks(replace(start, batch=0))
        prepared = map_in_workers(self.prepare, blocks, workers)
        yield from (served for served in chain.from_iterable(prepared) if served.following > start)

    def prepare(self, block: RowBlock) -> list[Served]:
        preprocessor, recipe = self.preprocessor, self.preprocessor.recipe
        # The seed holds `Position`'s names, so a stopped run goes on unchanged only while they do.
        random = Random(f"{recipe.seed} {self.rank} {block.position}")
        rows = block.rows[self.rank :: self.ranks] if len(block.rows) >= self.ranks else block.rows
        pairs = [Pair.from_row(row) for row in rows.to_pylist()]
        if recipe.pretrained:  # our own tokenizers spell any text
            pairs = [pair for pair in pairs if not preprocessor.unspellable(pair)]
        if not pairs:
            return []
        random.shuffle(pairs)
        noise = preprocessor.system.noise if recipe.noise is None else recipe.noise
        pairs = [misheard(pair, random) if random.random() < noise else pair for pair in pairs]
        examples = [preprocessor.example(it, random) for it in run_together(pairs, recipe.joining, random)]
        batches = list(batches_by_length(examples, recipe.batch_tokens))
        random.shuffle(batches)
        share = (block.epochs_after - block.epochs_before) / len(batches)
        return [
            Served(
                batch, replace(block.position, batch=done), block.epochs_after - share * (len(batches) - done)
            )
            for done, batch in enumerate(batches, 1)
        ]

    def _blocks(self, start: Position) -> Iterator[RowBlock]:
        total = self.release.manifest.rows("train")
        for epoch in count(start.epoch):
            shards = list(self.release.shards("train"))
            Random(f"{self.preprocessor.recipe.seed} {epoch}").shuffle(shards)
            first = start.shard if epoch == start.epoch else 0
            done = sum(shard.rows for shard in shards[:first])
            for number, shard in enumerate(shards[first:], first):
                for block, rows in enumerate(self.release.read([shard], ALIGNED_SCHEMA.names)):
                    position = Position(epoch, number, block)
                    if position >= start:
                        yield RowBlock(
                            position, rows, epoch + done / total, epoch + (done + len(rows)) / total
                        )
                    done += len(rows)
