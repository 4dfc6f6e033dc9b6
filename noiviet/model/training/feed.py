"""An endless stream of batches from releases' shards, in bounded memory, that can resume anywhere."""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import chain
from random import Random

from noiviet.model.training.augmentation import as_recognized, run_together
from noiviet.model.training.batches import Batch, batches_by_length
from noiviet.model.training.blocks import RowBlock, blocks_from
from noiviet.model.training.data import TrainingData
from noiviet.model.training.examples import Preprocessor
from noiviet.schemas.pair import Pair
from noiviet.tts_asr.profiles import Profile
from noiviet.workers.pool import map_in_workers


@dataclass(frozen=True, order=True, slots=True)
class Position:
    """Where a batch lies in the stream."""

    epoch: int = 0
    block: int = 0
    batch: int = 0


@dataclass(frozen=True, slots=True)
class Served:
    batch: Batch
    following: Position
    epochs: float  # done, once this batch is learned


@dataclass(frozen=True, slots=True)
class Feed:
    data: TrainingData
    preprocessor: Preprocessor
    rank: int = 0
    ranks: int = 1  # processes that train together, each on its own rows
    profile: Profile | None = None  # of the recognizer whose errors are simulated

    def serve(self, start: Position, workers: int = 0) -> Generator[Served, None, None]:
        """The batches from `start` on. They do not depend on the number of workers."""
        blocks = blocks_from(self.data, start.epoch, start.block, self.preprocessor.recipe.seed)
        prepared = map_in_workers(self.prepare, blocks, workers)
        yield from (served for served in chain.from_iterable(prepared) if served.following > start)

    def prepare(self, block: RowBlock) -> list[Served]:
        preprocessor, recipe = self.preprocessor, self.preprocessor.recipe
        random = Random(f"{recipe.seed} {self.rank} {block.epoch} {block.number}")
        rows = block.rows[self.rank :: self.ranks] if len(block.rows) >= self.ranks else block.rows
        pairs = [Pair.from_row(row) for row in rows.to_pylist()]
        if recipe.pretrained:  # our own tokenizers spell any text
            pairs = [pair for pair in pairs if not preprocessor.unspellable(pair)]
        if not pairs:
            return []
        random.shuffle(pairs)
        noise = preprocessor.system.noise if recipe.noise is None else recipe.noise
        pairs = [as_recognized(pair, recipe, noise, self.profile, random) for pair in pairs]
        examples = [preprocessor.example(it, random) for it in run_together(pairs, recipe.joining, random)]
        batches = list(batches_by_length(examples, recipe.batch_tokens))
        random.shuffle(batches)
        return [
            Served(
                batch,
                Position(block.epoch, block.number, done),
                block.epoch + (block.number + done / len(batches)) / block.blocks,
            )
            for done, batch in enumerate(batches, 1)
        ]
