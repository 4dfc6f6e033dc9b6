"""Read and tag with torch: the encoder's states and labels for the next chunk of many streams."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from noiviet.model.labels import kinds_by_label
from noiviet.model.network.chunking import lay_out, stack_layouts
from noiviet.model.network.layers import padded
from noiviet.model.network.t5 import Network
from noiviet.model.streaming.backlog import Arrival, Track
from noiviet.model.streaming.heard_words import Word, count_tokens
from noiviet.schemas.pair import Tag


@dataclass
class EncodingReader(ABC):
    network: Network
    window: int
    keep: Callable[[Tensor], Tensor]  # see `Writer.keep`

    @abstractmethod
    def encode(self, arrivals: Sequence[Arrival]) -> Tensor:
        """[streams, tokens, width], each row starting with its chunks."""

    @torch.inference_mode()
    def read(self, arrivals: Sequence[Arrival]) -> None:
        states = self.encode(arrivals)
        width, states = states.shape[1], states.flatten(0, 1)
        kept, labels, kinds = self.keep(states), [], kinds_by_label(self.network.kinds)
        if self.network.system.tagged:
            tag_scores, *head_scores = self.network.label(states)
            labels = torch.stack([scores.argmax(-1) for scores in (tag_scores, *head_scores)], -1).tolist()
            doubts = tag_scores.softmax(-1)[:, Tag.OUTSIDE].tolist()
        for number, arrival in enumerate(arrivals):
            row = number * width
            for word in arrival.words:
                word.batch_states, word.row = kept, row
                if labels and not word.is_end:
                    word.tag, *heads = labels[row]
                    word.doubt = doubts[row]
                    if heads:
                        kind, word.case, word.mark = heads
                        word.kind = kinds[kind]
                row += len(word.tokens)


@dataclass
class CachingReader(EncodingReader):
    """Keeps each layer's last `window` keys and values for each stream, in a ring."""

    def __post_init__(self) -> None:
        self.rings = self._blank_rings(0)

    def encode(self, arrivals: Sequence[Arrival]) -> Tensor:
        network, window = self.network, self.window
        self._make_room(1 + max(arrival.track.slot for arrival in arrivals))
        layout = stack_layouts([lay_out(it.tokens, it.chunks, it.track.before) for it in arrivals])
        slots = np.array([arrival.track.slot for arrival in arrivals])
        # A ring's column j holds the last position that is j modulo its size.
        latest = layout.positions[:, :1] - 1
        past_positions = latest - (latest - np.arange(window)) % window
        ends = np.array([[arrival.chunks[-1].end] for arrival in arrivals])
        rows, columns = np.nonzero(layout.is_original & (layout.positions >= ends - window))
        ring_columns = layout.positions[rows, columns] % window
        row, column, ring_row, ring_column = network.tensor((rows, columns, slots[rows], ring_columns))
        held = network.tensor(slots)

        def through(ring: Tensor, fresh: Tensor) -> Tensor:
            joined = torch.cat([ring.index_select(0, held).transpose(0, 1), fresh], 3)
            ring[ring_row, :, :, ring_column] = fresh.transpose(0, 1)[row, :, :, column]
            return joined

        for arrival in arrivals:
            arrival.track.before = arrival.tokens[arrival.size - 1]
        return network.encode(layout, window, past_positions, [partial(through, ring) for ring in self.rings])

    def _make_room(self, slots: int) -> None:
        if slots > (held := self.rings.shape[1]):
            self.rings = torch.cat([self.rings, self._blank_rings(max(slots - held, held))], 1)

    def _blank_rings(self, slots: int) -> Tensor:
        shape, zeros = self.network.shape, self.network.embedding.weight.new_zeros
        return zeros(shape.encoder_layers, slots, 2, shape.heads, self.window, shape.head_width)


class RecomputingReader(EncodingReader):
    """Keeps no cache: encodes again, as training does, every token that can reach the new chunk."""

    def encode(self, arrivals: Sequence[Arrival]) -> Tensor:
        layouts, places = [], []
        for arrival in arrivals:
            track, size = arrival.track, arrival.size
            track.history += arrival.chunks
            track.tokens += arrival.tokens[:size]
            self._forget_unreachable(track, arrival.chunks[0].start)
            layouts.append(lay_out(track.tokens + arrival.tokens[size:], list(track.history), track.before))
            places.append(range(len(track.tokens) - size, len(track.tokens)))
        states = self.network.encode(stack_layouts(layouts), self.window)
        return states.take_along_dim(padded(places, states.device)[..., None], 1)

    def _forget_unreachable(self, track: Track, start: int) -> None:
        """Each layer reaches one window back from the start of a chunk."""
        for _ in range(self.network.shape.encoder_layers):
            start = next(chunk.start for chunk in track.history if chunk.end > start - self.window)
        while track.history[0].start < start:
            chunk = track.history.popleft()
            track.before = track.tokens[chunk.end - chunk.start - 1]
            del track.tokens[: chunk.end - chunk.start]


def gather_states(groups: Sequence[Sequence[Word]]) -> tuple[Tensor, Tensor]:
    """Each group's states as a row, [groups, tokens, width], and which of its columns are real."""
    flat = torch.cat([word.states for group in groups for word in group])
    places, start = [], 1
    for group in groups:
        places.append(range(start, start := start + count_tokens(group)))
    index = padded(places, flat.device)
    return functional.embedding((index - 1).clamp(min=0), flat), index > 0
