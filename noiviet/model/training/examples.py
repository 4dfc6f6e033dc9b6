"""A pair as one system learns it: the source, a label for each word, and what the decoder should write."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain
from random import Random

from noiviet.model.labels import KINDS, Label, label_words, without_opening_capitals
from noiviet.model.network.chunking import Ints, cut_chunks, lay_out
from noiviet.model.recipes import Recipe
from noiviet.model.streaming.writers import writer_of
from noiviet.model.systems import WHOLE, System
from noiviet.model.targets import Target, TrainingSentence
from noiviet.model.tokenizer import END, SubwordTokenizer
from noiviet.schemas.pair import Pair


@dataclass(slots=True)
class Example:
    layout: Ints  # from `lay_out`
    word_starts: list[int]
    labels: list[Label]
    targets: list[Target]

    @property
    def width(self) -> int:
        return int(self.layout.shape[1])


def vocabulary_words(pair: Pair, system: System) -> Iterator[str]:
    """The words that a system's tokenizer will be asked to spell."""
    yield from pair.spoken.split()
    for rewrite in label_words(pair, system.heads).rewrites if system.decoder_input else ():
        yield from rewrite.text.split()


@dataclass(frozen=True, slots=True)
class Preprocessor:
    tokenizer: SubwordTokenizer
    system: System
    recipe: Recipe
    kinds: tuple[str, ...] = KINDS  # the network's

    def unspellable(self, pair: Pair) -> list[str]:
        return [word for word in vocabulary_words(pair, self.system) if not self.tokenizer.spells(word)]

    def example(self, pair: Pair, random: Random) -> Example:
        system, recipe, words = self.system, self.recipe, pair.spoken.split()
        pieces = [*map(self.tokenizer.heard, words), (END,)]
        starts = [0, *accumulate(map(len, pieces))]
        if system.fixed_chunk:
            chunks = cut_chunks(starts, len(pieces) if system.fixed_chunk == WHOLE else system.fixed_chunk, 0)
        else:
            chunks = cut_chunks(starts, random.choice(recipe.chunks), random.choice(recipe.look_aheads))
        layout = lay_out(list(chain.from_iterable(pieces)), chunks)
        labels, rewrites = label_words(pair, system.heads, self.kinds)
        if system.chooses:
            labels = without_opening_capitals(labels)
        sentence = TrainingSentence(words, rewrites, starts, self.tokenizer, recipe, random)
        return Example(layout, starts[: len(words)], labels, writer_of(system).targets(sentence))
