"""Rows as hashes of their words. They come straight from the bytes, since every row of a build needs them."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Flags, Hashes, Ints
from noiviet.schemas.kinds import MARKS

SIDES = ("spoken", "written")
ANCHOR_BITS = 22
SIGNATURE_BITS = 512
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint32(0x85EBCA6B), np.uint32(0xC2B2AE35)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_IS_MARK = np.isin(np.arange(256), list(MARKS.encode()))


@dataclass(frozen=True, slots=True)
class Sketch:
    """Row `i` has the words `words[offsets[i]:offsets[i + 1]]`, and at least one."""

    words: Ints
    offsets: Ints

    @classmethod
    def of(cls, rows: pa.RecordBatch, side: str) -> Self:
        """A word is known by its first eight bytes, which are all of nearly every syllable."""
        texts = pc.utf8_lower(rows[side]) if side == "written" else rows[side]
        _, bounds, data = texts.buffers()
        edges = np.frombuffer(bounds, np.int32, len(texts) + 1, texts.offset * 4)
        text = np.zeros(edges[-1] - edges[0] + 8, np.uint8)
        text[:-8] = np.frombuffer(data, np.uint8, len(text) - 8, edges[0])
        edges = edges - edges[0]
        is_start = np.empty(len(text) - 7, bool)
        np.equal(text[:-8], ord(" "), out=is_start[1:])
        is_start[edges] = True
        (starts,) = is_start.nonzero()
        offsets = starts.searchsorted(edges)
        lengths = starts[1:] - starts[:-1] - 1
        lengths[offsets[1:] - 1] += 1  # a row's last word has no space
        if side == "written":
            lengths -= _IS_MARK.take(text.take(starts[:-1] + lengths - 1))
        words = np.ndarray(len(text) - 7, "<u8", text, strides=(1,))[starts[:-1]]
        words &= _FIRST_BYTES.take(lengths, mode="clip")
        words ^= words >> np.uint64(29)
        words *= _MIXERS[0]
        return cls((words >> np.uint64(32)).astype(np.uint32), offsets)

    @property
    def lengths(self) -> Ints:
        return columns.lengths_of(self.offsets)

    def rows(self) -> Ints:
        """The row of each word."""
        return np.arange(len(self.offsets) - 1).repeat(self.lengths)

    def single_anchors(self) -> Ints:
        return self.words >> np.uint32(32 - ANCHOR_BITS)

    def pair_anchors(self) -> Ints:
        """Of each word and the next. A row's last word has none, and gets the same as every other last."""
        pairs = self.words * _MIXERS[1]
        pairs[:-1] += self.words[1:] >> np.uint32(1)
        pairs[self.offsets[1:] - 1] = 0
        pairs *= _MIXERS[2]
        return pairs >> np.uint32(32 - ANCHOR_BITS)

    def signatures(self, is_counted: Flags | slice = slice(None)) -> Hashes:
        """A line of bits for each row. Each word sets one, so a row that lacks a bit lacks a word."""
        bits = np.zeros((len(self.offsets) - 1) * SIGNATURE_BITS, bool)
        places = np.arange(0, len(bits), SIGNATURE_BITS).repeat(self.lengths)
        places += self.words & np.uint32(SIGNATURE_BITS - 1)
        bits[places[is_counted]] = True
        return np.packbits(bits).view(np.uint64).reshape(-1, SIGNATURE_BITS // 64)

    def strings(self) -> list[str]:
        """With one character for each word."""
        text = (0x10000 + (self.words >> np.uint32(12))).astype("<u4").tobytes().decode("utf-32-le")
        return [text[start:stop] for start, stop in pairwise(self.offsets.tolist())]


def distinct(values: Ints) -> Ints:
    """In order. `np.unique` hashes them first, which takes far longer."""
    ordered = np.sort(values)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
