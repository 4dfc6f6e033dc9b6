"""What the decoder learns to write, and the sentence that each system cuts it from."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from noiviet.model.labels import Rewrite
from noiviet.model.recipes import Recipe
from noiviet.model.systems import SENTENCE_TOKENS
from noiviet.model.tokenizer import SubwordTokenizer


@dataclass(slots=True)
class Target:
    """Tokens to write from the source tokens `start:end`."""

    start: int
    end: int
    tokens: list[int]
    wait: int = SENTENCE_TOKENS  # the first token sees this much of the source, and each later one more


@dataclass(slots=True)
class TrainingSentence:
    words: list[str]
    rewrites: list[Rewrite]
    starts: list[int]  # each word's first token, then the end token, then the number of tokens
    tokenizer: SubwordTokenizer
    recipe: Recipe
    random: Random

    def target(self, units: Sequence[Rewrite], *, with_end: bool = False) -> Target:
        """The text of consecutive units, from their words and perhaps the sentence's end token."""
        tokens = self.tokenizer.encode(" ".join([unit.text for unit in units]))
        return Target(self.starts[units[0].start], self.starts[-1 if with_end else units[-1].end], tokens)

    def with_copies(self) -> list[Rewrite]:
        """The rewrites, and between them each O word as itself."""
        units = [Rewrite(at, at + 1, word) for at, word in enumerate(self.words)]
        for rewrite in reversed(self.rewrites):
            units[rewrite.start : rewrite.end] = [rewrite]
        return units
