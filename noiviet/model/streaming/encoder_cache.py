"""Read: the encoder's states for the next chunk of many streams."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import torch
from torch import Tensor

from noiviet.model.network.chunking import Chunk, encode_layout, lay_out, padded, stack_layouts
from noiviet.model.network.t5 import Network


@dataclass(slots=True)
class Track:
    """How far the encoder has read one stream."""

    slot: int  # its row of the cache
    position: int = 0  # tokens read
    before: int = 0  # the token before `tokens`
    tokens: list[int] = field(default_factory=list)  # of `history`, the chunks to encode again
    history: deque[Chunk] = field(default_factory=deque)

    def forget(self, count: int) -> None:
        self.before = self.tokens[count - 1]
        del self.tokens[:count]


@dataclass(frozen=True, slots=True)
class Arrival:
    track: Track
    chunks: list[Chunk]
    tokens: list[int]  # theirs, then the last one's look-ahead

    @property
    def size(self) -> int:
        return self.chunks[-1].end - self.chunks[0].start


class CachingReader:
    """Keeps each layer's last `window` keys and values for each stream, in a ring."""

    def __init__(self, network: Network, window: int) -> None:
        self.network = network
        self.window = window
        shape = network.shape
        self.rings = network.embedding.weight.new_zeros(
            shape.encoder_layers, 0, 2, shape.heads, window, shape.head_width
        )

    def read(self, arrivals: Sequence[Arrival]) -> Tensor:
        """[streams, tokens, width], each row starting with its chunks."""
        device, window = self.network.device, self.window
        self._make_room(1 + max(arrival.track.slot for arrival in arrivals))
        layout = stack_layouts([lay_out(it.tokens, it.chunks, it.track.before) for it in arrivals])
        facts = np.array([(it.track.slot, it.chunks[0].start, it.size) for it in arrivals])
        slots, starts, sizes = facts.T[..., None]
        # A ring's column j holds the last position that is j modulo its size.
        past = starts - 1 - (starts - 1 - np.arange(window)) % window
        new = np.arange(layout.shape[2])
        kept = np.nonzero((sizes - window <= new) & (new < sizes))
        places = np.array([*kept, slots[kept[0], 0], layout[2][kept] % window])
        rows, columns, ring_rows, ring_columns = torch.from_numpy(places).to(device)
        held = torch.tensor(slots[:, 0], device=device)

        def through(ring: Tensor, fresh: Tensor) -> Tensor:
            joined = torch.cat([ring.index_select(0, held).transpose(0, 1), fresh], 3)
            ring[ring_rows, :, :, ring_columns] = fresh.transpose(0, 1)[rows, :, :, columns]
            return joined

        for arrival in arrivals:
            arrival.track.before = arrival.tokens[arrival.size - 1]
        caches = [partial(through, ring) for ring in self.rings]
        laid_out, positions = (torch.from_numpy(array).to(device) for array in (layout, past))
        return encode_layout(self.network, laid_out, window, positions, caches)

    def _make_room(self, slots: int) -> None:
        layers, held, *rest = self.rings.shape
        if slots > held:
            self.rings = torch.cat(
                [self.rings, self.rings.new_zeros(layers, max(slots - held, held), *rest)], 1
            )


class RecomputingReader:
    """Keeps no cache: encodes again, as training does, every token that can reach the new chunk."""

    def __init__(self, network: Network, window: int) -> None:
        self.network = network
        self.window = window

    def read(self, arrivals: Sequence[Arrival]) -> Tensor:
        layouts, places = [], []
        for arrival in arrivals:
            track, size = arrival.track, arrival.size
            track.history += arrival.chunks
            track.tokens += arrival.tokens[:size]
            self._forget_unreachable(track, arrival.chunks[0].start)
            layouts.append(lay_out(track.tokens + arrival.tokens[size:], list(track.history), track.before))
            places.append(range(len(track.tokens) - size, len(track.tokens)))
        device = self.network.device
        states = encode_layout(self.network, torch.from_numpy(stack_layouts(layouts)).to(device), self.window)
        return states.take_along_dim(padded(places, device)[..., None], 1)

    def _forget_unreachable(self, track: Track, start: int) -> None:
        """Each layer reaches one window back from the start of a chunk."""
        for _ in range(self.network.shape.encoder_layers):
            start = next(chunk.start for chunk in track.history if chunk.end > start - self.window)
        while track.history[0].start < start:
            chunk = track.history.popleft()
            track.forget(chunk.end - chunk.start)
