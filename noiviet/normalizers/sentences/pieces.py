"""A batch of lines as columns of cleaned words. Each distinct stretch between spaces is cleaned once."""

from dataclasses import dataclass
from itertools import repeat
from typing import Self

import numpy as np
import pyarrow as pa

from noiviet.normalizers.sentences.cleaning import clean
from noiviet.normalizers.sentences.keys import word_key
from noiviet.normalizers.sentences.punctuation import traits_of
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Ints, Words
from noiviet.normalizers.text.memo import Memo

_FIELDS = 3  # of each piece: its word, key and traits


@dataclass(frozen=True, slots=True)
class Pieces:
    """Line `i` has the pieces `ids[line_offsets[i]:line_offsets[i + 1]]`, which are places in the rest."""

    ids: Ints
    line_offsets: Ints
    words: pa.StringArray
    keys: pa.StringArray
    traits: Ints  # with the mark that follows each word

    @classmethod
    def of(cls, lines: pa.StringArray) -> Self:
        raw = Words.split(lines)
        records = list(map(_RECORDS.__getitem__, raw.vocabulary))
        words, keys, traits = columns.fields(records, _FIELDS)
        sizes = np.fromiter(map(bytes.count, records, repeat(ord("\n"))), np.int32, len(records)) // _FIELDS
        firsts, counts = columns.offsets_of(sizes).take(raw.ids), sizes.take(raw.ids)
        ids, line_offsets = columns.positions_in(firsts, counts), columns.offsets_of(counts)[raw.offsets]
        return cls(ids, line_offsets, words, keys, columns.int32s(traits.cast(pa.int32())))


def _records(raw: str) -> bytes:
    records = []
    for word, mark in clean(raw):
        word_and_key, traits = _DESCRIBED[word]
        records.append(b"%b%d\n" % (word_and_key, traits | mark))
    return b"".join(records)


def _described(word: str) -> tuple[bytes, int]:
    return f"{word}\n{word_key(word)}\n".encode(), traits_of(word)


_RECORDS, _DESCRIBED = Memo(_records, limit=1 << 19), Memo(_described, limit=1 << 17)
