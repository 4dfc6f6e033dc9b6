"""What the decoder learns to write, and the sentence that each system cuts it from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from random import Random
from typing import NamedTuple

from noiviet.model.labels import Rewrite
from noiviet.model.recipes import Recipe
from noiviet.model.systems import SENTENCE_TOKENS
from noiviet.model.tokenizer import SubwordTokenizer


class Cut(NamedTuple):
    """A place at which the decoder must stop if its source ends there."""

    heard: int  # tokens of the target's source
    written: int


@dataclass(slots=True)
class Target:
    """Tokens to write from the source tokens `start:end`."""

    start: int
    end: int
    tokens: list[int]
    wait: int = SENTENCE_TOKENS  # the first token sees this much of the source, and each later one more
    cuts: Sequence[Cut] = ()  # in order; each token sees the source only as far as the next

    @property
    def columns(self) -> int:
        """The decoder takes one for each token, and one for each place where it stops."""
        return len(self.tokens) + 1 + len(self.cuts)


@dataclass(slots=True)
class TrainingSentence:
    words: list[str]
    rewrites: list[Rewrite]
    starts: list[int]  # each word's first token, then the end token, then the number of tokens
    tokenizer: SubwordTokenizer
    recipe: Recipe
    random: Random

    def target(self, units: Sequence[Rewrite], *, with_end: bool = False, cuts: Sequence[int] = ()) -> Target:
        """The text of consecutive units, from their words and perhaps the sentence's end token.

        `cuts` are the numbers of the units that it is also cut after.
        """
        texts = [self.tokenizer.encode(unit.text) for unit in units]
        start, end = self.starts[units[0].start], self.starts[-1 if with_end else units[-1].end]
        written = list(accumulate(map(len, texts)))
        places = [Cut(self.starts[units[at].end] - start, written[at]) for at in cuts]
        return Target(start, end, list(chain.from_iterable(texts)), cuts=places)

    def with_copies(self) -> list[Rewrite]:
        """The rewrites, and between them each O word as itself."""
        units = [Rewrite(at, at + 1, word) for at, word in enumerate(self.words)]
        for rewrite in reversed(self.rewrites):
            units[rewrite.start : rewrite.end] = [rewrite]
        return units
