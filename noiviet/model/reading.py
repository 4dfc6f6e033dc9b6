"""Read: the encoder's states for the next chunk of many streams."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import torch
from torch import Tensor

from noiviet.model.chunking import Chunk, encode_layout, lay_out, padded, stack_layouts
from noiviet.model.network import Network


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
    chunk: list[int]
    ahead: list[int]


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
        """[streams, tokens, width], each row starting with its chunk."""
        device, window = self.network.device, self.window
        self._make_room(1 + max(arrival.track.slot for arrival in arrivals))
        shifted = padded([[it.track.before, *it.chunk, *it.ahead] for it in arrivals], device)
        facts = [(it.track.slot, it.track.position, len(it.chunk), len(it.ahead)) for it in arrivals]
        slots, starts, sizes, ahead = torch.tensor(facts, device=device)[..., None].unbind(1)
        new = torch.arange(shifted.shape[1] - 1, device=device)
        # From the chunk's start: a ring's column j holds the last position that is j modulo its size.
        old = -1 - (starts - 1 - torch.arange(window, device=device)) % window
        visible = torch.cat([old + starts >= 0, new < sizes + ahead], 1)[:, None]
        distances = torch.cat([old, new.expand(len(arrivals), -1)], 1)[:, None] - new[:, None]
        rows, columns = ((new < sizes) & (new >= sizes - window)).nonzero(as_tuple=True)
        ring_rows, ring_columns = slots[rows, 0], (starts[rows, 0] + columns) % window

        def through(ring: Tensor, fresh: Tensor) -> Tensor:
            joined = torch.cat([ring.index_select(0, slots[:, 0]).transpose(0, 1), fresh], 3)
            ring[ring_rows, :, :, ring_columns] = fresh.transpose(0, 1)[rows, :, :, columns]
            return joined

        embedded = self.network.embed_source(shifted[:, 1:], shifted[:, :-1])
        caches = [partial(through, ring) for ring in self.rings]
        states: Tensor = self.network.encoder(embedded, distances, visible, caches)
        for arrival in arrivals:
            arrival.track.position += len(arrival.chunk)
            arrival.track.before = arrival.chunk[-1]
        return states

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
            track = arrival.track
            start, end = track.position, track.position + len(arrival.chunk)
            track.history.append(Chunk(start, end, end + len(arrival.ahead)))
            track.tokens += arrival.chunk
            track.position = end
            self._forget_unreachable(track)
            layouts.append(lay_out(track.tokens + arrival.ahead, list(track.history), track.before))
            places.append(range(len(track.tokens) - len(arrival.chunk), len(track.tokens)))
        device = self.network.device
        states = encode_layout(self.network, torch.from_numpy(stack_layouts(layouts)).to(device), self.window)
        return states.take_along_dim(padded(places, device)[..., None], 1)

    def _forget_unreachable(self, track: Track) -> None:
        """Each layer reaches one window back from the start of a chunk."""
        start = track.history[-1].start
        for _ in range(self.network.shape.encoder_layers):
            start = next(chunk.start for chunk in track.history if chunk.end > start - self.window)
        while track.history[0].start < start:
            chunk = track.history.popleft()
            track.forget(chunk.end - chunk.start)
