"""A stream's words, and the units that they are written in."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noiviet.errors import NoivietError
from noiviet.normalizers.text.characters import fold, place_tones
from noiviet.schemas.kinds import MARKS, Kind
from noiviet.schemas.pair import Tag

if TYPE_CHECKING:
    from torch import Tensor

LONGEST_KEY = 64
INVISIBLE = str.maketrans("\u200b", " ", "\ufeff")

Floats = NDArray[np.floating[Any]]


class Chances(NamedTuple):
    """What the tagger thinks of the words that were read together, a row for each."""

    tags: list[list[float]]
    kinds: Floats
    form_scores: Floats


class Chosen(NamedTuple):
    text: str
    words: int


@dataclass(slots=True)
class Word:
    """A spoken word, or with no text the end of an utterance."""

    text: str
    key: str
    tokens: tuple[int, ...]
    ending: str = ""  # marks that came with it
    tag: int = Tag.OUTSIDE
    kind: Kind = Kind.PLAIN
    case: int = 0
    mark: int = 0
    doubt: float = 0.0  # the tagger's chance that it is an O word
    previous_key: str = ""
    follows_a_name: bool = False  # or a title
    spelling: str | None = None  # of the phrase on the user's list that this word is part of
    batch_states: "Tensor | None" = None  # of the chunks that were read with it; its rows start at `row`
    row: int = 0
    chances: Chances | None = None  # until a system that chooses has decided what the word is part of
    chances_row: int = 0
    chosen: Chosen | None = None  # for the span that it begins

    @property
    def is_end(self) -> bool:
        return not self.text

    @property
    def marked_key(self) -> str:
        return self.key + self.ending

    @property
    def states(self) -> "Tensor":
        assert self.batch_states is not None
        return self.batch_states[self.row : self.row + len(self.tokens)]


Unit = list[Word]  # an O word, a span, or the end


def as_text(words: str | Iterable[str]) -> str:
    """Recognizers often give each word as a record with its times, whose keys must not pass for words."""
    is_many = isinstance(words, Iterable) and not isinstance(words, str | bytes | Mapping)
    given = list(words) if is_many else [words]
    texts = [word for word in given if isinstance(word, str)]
    if len(texts) < len(given):
        other = next(word for word in given if not isinstance(word, str))
        raise NoivietError(f"words must be strings, not {type(other).__name__}: pass only each word's text")
    return " ".join(texts)


def split_words(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).translate(INVISIBLE).split()


def key_of(word: str) -> str:
    """A word as a release has it: in lower case, with no mark, and with today's tone style."""
    return _key(word[:LONGEST_KEY])


@lru_cache(1 << 17)
def _key(word: str) -> str:
    return place_tones(fold(word).lower()).rstrip(MARKS)


def is_span(unit: Unit) -> bool:
    return unit[0].tag != Tag.OUTSIDE


def count_tokens(words: Sequence[Word]) -> int:
    return sum(len(word.tokens) for word in words)


def complete_units(words: Sequence[Word], longest: int) -> list[Unit]:
    """The units that no later word can change.

    A span is complete at the next B, O or end, at a mark that came with its words, or at `longest` tokens.
    """
    units: list[Unit] = []
    span: Unit = []
    for word in words:
        if span and (word.tag != Tag.INSIDE or span[-1].ending or _is_full(span, word, longest)):
            units.append(span)
            span = []
        if word.tag == Tag.OUTSIDE:
            units.append([word])
        else:
            span.append(word)
    return units


def _is_full(span: Unit, following: Word, longest: int) -> bool:
    return not (following.spelling or span[0].chosen) and count_tokens(span) >= longest
