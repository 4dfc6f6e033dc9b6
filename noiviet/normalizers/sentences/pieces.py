"""A batch of lines as columns of cleaned words. Each distinct stretch between spaces is cleaned once."""

from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from noiviet.normalizers.sentences.cleaning import clean
from noiviet.normalizers.sentences.punctuation import traits_of
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Ints, Words
from noiviet.normalizers.text.memo import Memo


class _Cleaned(NamedTuple):
    word: bytes
    letters: bytes
    traits: int  # with the mark that follows it


@dataclass(frozen=True, slots=True)
class Pieces:
    """Line `i` has the pieces `ids[line_offsets[i]:line_offsets[i + 1]]`. The other columns are by id."""

    ids: Ints
    line_offsets: Ints
    words: tuple[bytes, ...]
    letters: tuple[bytes, ...]
    traits: Ints

    @classmethod
    def of(cls, lines: pa.StringArray) -> Self:
        raw = Words.split(lines)
        cleaned = list(map(_CLEANED.__getitem__, raw.vocabulary))
        words, letters, traits = zip(*chain.from_iterable(cleaned), _NOTHING, strict=True)
        sizes = np.fromiter(map(len, cleaned), np.int32, len(cleaned))
        firsts, counts = columns.offsets_of(sizes)[raw.ids], sizes[raw.ids]
        ids = columns.positions_in(firsts, counts)
        line_offsets = columns.offsets_of(counts)[raw.offsets]
        return cls(ids, line_offsets, words, letters, np.fromiter(traits, np.int32, len(traits)))


def letters_of(word: str) -> str:
    """What a word gives to its sentence's key."""
    return (word if word.isalpha() else "".join(filter(str.isalpha, word))).lower()


def _clean(raw: str) -> tuple[_Cleaned, ...]:
    return tuple(
        _Cleaned(word.encode(), letters_of(word).encode(), traits_of(word) | mark)
        for word, mark in clean(raw)
    )


_CLEANED = Memo(_clean, limit=1 << 19)
_NOTHING = _Cleaned(b"", b"", 0)  # so that a batch of empty lines has columns too
