"""A batch of lines as columns of cleaned words. Each distinct stretch between spaces is cleaned once."""

from dataclasses import dataclass
from itertools import repeat
from typing import Self

import numpy as np
import pyarrow as pa

from noiviet.normalizers.sentences.cleaning import clean
from noiviet.normalizers.sentences.keys import word_key
from noiviet.normalizers.sentences.traits import traits_of
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Ints, Words
from noiviet.normalizers.text.memo import Memo


@dataclass(frozen=True, slots=True)
class Pieces:
    """Line `i` has the pieces `ids[line_offsets[i]:line_offsets[i + 1]]`, which are places in the rest."""

    ids: Ints
    line_offsets: Ints
    words: list[bytes]
    keys: list[bytes]
    traits: Ints  # with the mark that follows each word

    @classmethod
    def of(cls, lines: pa.StringArray) -> Self:
        raw = Words.split(lines)
        records = list(map(_RECORDS.__getitem__, raw.vocabulary))
        fields = b"".join(records).split(b"\t")
        words, keys, traits = fields[0:-1:3], fields[1::3], fields[2::3]
        sizes = list(map(bytes.count, records, repeat(ord("\n"))))
        ids, line_offsets = _one_for_each_piece(raw, sizes)
        return cls(ids, line_offsets, words, keys, np.fromiter(map(int, traits), np.int32, len(traits)))


def _one_for_each_piece(raw: Words, sizes: list[int]) -> tuple[Ints, Ints]:
    """The ids and offsets of the pieces, from those of the stretches that were cut into so many."""
    if sizes.count(1) == len(sizes):
        return raw.ids, raw.offsets
    size_of = np.array(sizes, np.int32)
    firsts, counts = columns.offsets_of(size_of).take(raw.ids), size_of.take(raw.ids)
    return columns.positions_in(firsts, counts), columns.offsets_of(counts).take(raw.offsets)


def _records(raw: str) -> bytes:
    """Each piece's word, key and traits, with a tab after each and one line break.

    They are one object, since cached objects lie all over memory and each is slow to fetch.
    """
    records = []
    for word, mark in clean(raw):
        word_and_key, traits = _DESCRIBED[word]
        records.append(b"%b%d\n\t" % (word_and_key, traits | mark))
    return b"".join(records)


def _described(word: str) -> tuple[bytes, int]:
    return f"{word}\t{word_key(word)}\t".encode(), traits_of(word)


_RECORDS, _DESCRIBED = Memo(_records, limit=1 << 19), Memo(_described, limit=1 << 17)


def forget_words() -> None:
    """For a process that has finished cleaning, and has other uses for a hundred megabytes."""
    _RECORDS.clear()
    _DESCRIBED.clear()
