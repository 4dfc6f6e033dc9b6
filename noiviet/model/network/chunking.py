"""Dynamic Right Context: many chunks in one pass, each seeing what it would see in a stream.

A mask that lets a chunk see the next words leaks, because those words have seen further still, and the
look-ahead grows with each layer. So each chunk gets its own copies of its look-ahead, which see only what
the chunk sees.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from noiviet.model.network.layers import Cache
from noiviet.model.network.t5 import Network

Ints = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Chunk:
    """Token offsets: the chunk is `start:end` and its look-ahead `end:horizon`."""

    start: int
    end: int
    horizon: int


def cut_chunks(word_starts: Sequence[int], size: int, look_ahead: int) -> list[Chunk]:
    """`word_starts` holds each word's first token, then the number of tokens."""
    last = len(word_starts) - 1
    return [
        Chunk(word_starts[i], word_starts[min(i + size, last)], word_starts[min(i + size + look_ahead, last)])
        for i in range(0, last, size)
    ]


def lay_out(tokens: Sequence[int], chunks: Sequence[Chunk], before: int = 0) -> Ints:
    """[5, tokens and then copies]: token, previous token, position, chunk's start, and 1 if no copy.

    `tokens` begins at the first chunk's start, and `before` is the token that came before it.
    """
    first, end = chunks[0].start, chunks[-1].end
    positions = list(range(first, end))
    starts: list[int] = []
    for chunk in chunks:
        starts += [chunk.start] * (chunk.end - chunk.start)
    for chunk in chunks:
        positions += range(chunk.end, chunk.horizon)
        starts += [chunk.start] * (chunk.horizon - chunk.end)
    shifted = [before, *tokens]
    current = [tokens[position - first] for position in positions]
    previous = [shifted[position - first] for position in positions]
    original = [1] * (end - first) + [0] * (len(positions) - end + first)
    return np.array([current, previous, positions, starts, original])


def stack_layouts(layouts: Sequence[Ints], width: int | None = None) -> Ints:
    """[5, rows, width]. Padding is a copy that belongs to no chunk, so nothing sees it."""
    stacked = np.zeros((5, len(layouts), width or max(layout.shape[1] for layout in layouts)), np.int64)
    stacked[3] = -1
    for row, layout in enumerate(layouts):
        stacked[:, row, : layout.shape[1]] = layout
    return stacked


def encode_layout(
    network: Network, layout: Tensor, window: int, past: Tensor | None = None, caches: Sequence[Cache] = ()
) -> Tensor:
    """The encoder's states. A row's tokens come first, in order.

    In a stream, `past` has the positions of the keys that `caches` put first, or -1 where there is none.
    """
    tokens, previous, positions, starts, original = layout
    own, other, keys = starts[:, :, None], starts[:, None], positions[:, None]
    visible = (other == own) | (original.bool()[:, None] & (other < own) & (keys >= own - window))
    if past is not None:
        visible = torch.cat([past[:, None] >= (own - window).clamp(min=0), visible], 2)
        keys = torch.cat([past[:, None], keys], 2)
    embedded = network.embed_source(tokens, previous)
    states: Tensor = network.encoder(embedded, keys - positions[:, :, None], visible, caches)
    return states


def padded(rows: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    """Rows of different lengths, filled out with zeros."""
    lengths = np.array([len(row) for row in rows])
    array = np.zeros((len(rows), lengths.max()), np.int64)
    array[np.arange(array.shape[1]) < lengths[:, None]] = list(chain.from_iterable(rows))
    return torch.from_numpy(array).to(device)
