"""A batch of lines as columns of cleaned words. Each distinct stretch between spaces is cleaned once."""

from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from noiviet.normalizers.sentences.cleaning import clean
from noiviet.normalizers.sentences.keys import word_key
from noiviet.normalizers.sentences.punctuation import traits_of
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Ints, Words
from noiviet.normalizers.text.memo import Memo


class Cleaned(NamedTuple):
    word: bytes
    key: bytes
    traits: int  # with the mark that follows it


@dataclass(frozen=True, slots=True)
class Pieces:
    """Line `i` has the pieces `ids[line_offsets[i]:line_offsets[i + 1]]`, which are places in `distinct`."""

    ids: Ints
    line_offsets: Ints
    distinct: list[Cleaned]

    @classmethod
    def of(cls, lines: pa.StringArray) -> Self:
        raw = Words.split(lines)
        cleaned = list(map(_CLEANED.__getitem__, raw.vocabulary))
        sizes = np.fromiter(map(len, cleaned), np.int32, len(cleaned))
        firsts, counts = columns.offsets_of(sizes)[raw.ids], sizes[raw.ids]
        line_offsets = columns.offsets_of(counts)[raw.offsets]
        return cls(columns.positions_in(firsts, counts), line_offsets, list(chain.from_iterable(cleaned)))


def _clean(raw: str) -> tuple[Cleaned, ...]:
    return tuple(
        Cleaned(word.encode(), word_key(word).encode(), traits_of(word) | mark) for word, mark in clean(raw)
    )


_CLEANED = Memo(_clean, limit=1 << 19)
