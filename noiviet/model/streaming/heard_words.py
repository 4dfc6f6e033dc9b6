"""A stream's words, and the units that they are written in."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noiviet.normalizers.text.characters import fold, place_tones
from noiviet.schemas.items import HeardWord
from noiviet.schemas.kinds import MARKS, Kind
from noiviet.schemas.pair import Tag

if TYPE_CHECKING:
    from torch import Tensor

LONGEST_KEY = 64
OPENINGS, BRACKETS = "(\"“'‘«", ")\"”'’»"
ENDINGS = f"{MARKS};:…{BRACKETS}"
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
    opening: str = ""
    heard: HeardWord | None = None  # if it came with times or a confidence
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
    def given(self) -> str:
        return self.opening + self.text + self.ending

    def is_parted_from(self, last: "Word") -> bool:
        """No number crosses a mark."""
        return bool(last.ending or self.opening)

    def copy(self) -> "Word":
        return Word(*_fields_of(self))

    @property
    def states(self) -> "Tensor":
        assert self.batch_states is not None
        return self.batch_states[self.row : self.row + len(self.tokens)]


_fields_of = attrgetter(*(field.name for field in fields(Word)))  # `copy.copy` takes five times as long

Unit = list[Word]  # an O word, a span, or the end


class Piece(NamedTuple):
    """Text, and the words that it stands for."""

    text: str
    words: Sequence[Word]
    kind: Kind | None = None  # if the writer knows it


def split_words(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).translate(INVISIBLE).split()


def key_of(word: str) -> str:
    """A word as a release has it: in lower case, with no mark, and with today's tone style."""
    return _key(word[:LONGEST_KEY])


def split_marks(given: str) -> tuple[str, str, str]:
    """A word's opening marks, its text and its ending. Marks that stand alone are a word."""
    if not (text := given.lstrip(OPENINGS).rstrip(ENDINGS)):
        return "", given, ""
    return given.partition(text)


def marked_key(given: str) -> str:
    opening, text, ending = split_marks(given)
    return opening + (key_of(text) or text) + ending


@lru_cache(1 << 17)
def _key(word: str) -> str:
    return place_tones(fold(word).lower()).lstrip(OPENINGS).rstrip(ENDINGS)


def is_span(unit: Unit) -> bool:
    return unit[0].tag != Tag.OUTSIDE


def make_a_span(words: Sequence[Word], text: str, kind: Kind) -> None:
    for word in words:
        word.tag, word.kind = Tag.INSIDE, kind
    words[0].tag, words[0].chosen = Tag.BEGIN, Chosen(text, len(words))


def kind_of_unit(unit: Unit) -> Kind:
    """A name from the user's list is foreign, as it has a spelling of its own."""
    return Kind.PLAIN if not is_span(unit) else Kind.FOREIGN if unit[0].spelling else unit[0].kind


def spoken(units: list[Unit]) -> list[Unit]:
    """Without the end."""
    return units[:-1] if units[-1][0].is_end else units


def count_tokens(words: Sequence[Word]) -> int:
    return sum(len(word.tokens) for word in words)


def complete_units(words: Sequence[Word], longest: int) -> list[Unit]:
    """The units that no later word can change.

    A span is complete at the next B, O or end, at a mark that came with its words, or at `longest` tokens.
    """
    units: list[Unit] = []
    span: Unit = []
    for word in words:
        if span and (word.tag != Tag.INSIDE or _must_end(span, word, longest)):
            units.append(span)
            span = []
        if word.tag == Tag.OUTSIDE:
            units.append([word])
        else:
            span.append(word)
    return units


def _must_end(span: Unit, following: Word, longest: int) -> bool:
    if span[0].chosen or following.spelling:
        return False
    return following.is_parted_from(span[-1]) or count_tokens(span) >= longest
