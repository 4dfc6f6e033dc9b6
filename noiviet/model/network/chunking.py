"""Dynamic Right Context: many chunks in one pass, each seeing what it would see in a stream.

A mask that lets a chunk see the next words leaks, because those words have seen further still, and the
look-ahead grows with each layer. So each chunk gets its own copies of its look-ahead, which see only what
the chunk sees.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Array = TypeVar("Array")

NO_TOKENS = (0, 0)  # the two before a stream's first


@dataclass(frozen=True, slots=True)
class Chunk:
    """Token offsets: the chunk is `start:end` and its look-ahead `end:horizon`."""

    start: int
    end: int
    horizon: int


class ChunkLayout(NamedTuple, Generic[Array]):
    """The encoder's input. Each field has a column for each token, in order, and then one for each copy."""

    tokens: Array
    previous_tokens: Array
    earlier_tokens: Array  # before the previous
    positions: Array
    chunk_starts: Array
    is_original: Array


PADDING = ChunkLayout(0, 0, 0, 0, chunk_starts=-1, is_original=0)  # a copy of no chunk, so nothing sees it


def cut_chunks(word_starts: Sequence[int], size: int, look_ahead: int) -> list[Chunk]:
    """`word_starts` holds each word's first token, then the number of tokens."""
    last = len(word_starts) - 1
    return [
        Chunk(word_starts[i], word_starts[min(i + size, last)], word_starts[min(i + size + look_ahead, last)])
        for i in range(0, last, size)
    ]


def lay_out(tokens: Sequence[int], chunks: Sequence[Chunk], before: Sequence[int] = NO_TOKENS) -> Ints:
    """A `ChunkLayout` as one array. `tokens` begins at the first chunk's start, and comes after `before`."""
    first, end = chunks[0].start, chunks[-1].end
    positions = list(range(first, end))
    starts: list[int] = []
    for chunk in chunks:
        starts += [chunk.start] * (chunk.end - chunk.start)
    for chunk in chunks:
        positions += range(chunk.end, chunk.horizon)
        starts += [chunk.start] * (chunk.horizon - chunk.end)
    shifted = [*before, *tokens]
    earlier, previous, current = ([shifted[at - first + shift] for at in positions] for shift in range(3))
    is_original = [1] * (end - first) + [0] * (len(positions) - end + first)
    return np.array(ChunkLayout(current, previous, earlier, positions, starts, is_original))


def stack_layouts(layouts: Sequence[Ints], width: int | None = None) -> ChunkLayout[Ints]:
    """Each field as [rows, width]."""
    width = width or max(layout.shape[1] for layout in layouts)
    stacked = np.empty((len(PADDING), len(layouts), width), np.int64)
    stacked.T[:] = PADDING
    for row, layout in enumerate(layouts):
        stacked[:, row, : layout.shape[1]] = layout
    return ChunkLayout(*stacked)
