"""Read and tag with torch: the encoder's states and labels for the next chunk of many streams."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from noiviet.model.network.chunking import lay_out, stack_layouts
from noiviet.model.network.layers import padded
from noiviet.model.network.t5 import Network
from noiviet.model.streaming.backlog import Arrival, Track
from noiviet.model.streaming.heard_words import Word, count_tokens
from noiviet.model.streaming.rings import RingStep, rings_to_add
from noiviet.model.streaming.tagging import tag_words


@dataclass
class EncodingReader(ABC):
    network: Network
    window: int
    keep: Callable[[Tensor], Tensor]  # see `Writer.keep`

    @abstractmethod
    def encode(self, arrivals: Sequence[Arrival]) -> Tensor:
        """[streams, tokens, width], each row starting with its chunks."""

    @abstractmethod
    def copy_slot(self, slot: int, to: int) -> None: ...

    @torch.inference_mode()
    def read(self, arrivals: Sequence[Arrival]) -> None:
        network, states = self.network, self.encode(arrivals)
        if network.system.tagged:
            tag_words(arrivals, network.tagger(states).cpu().numpy(), network.label_sizes, network.kinds)
        if network.system.decoder_input:
            kept = self.keep(states.flatten(0, 1))
            for number, arrival in enumerate(arrivals):
                row = number * states.shape[1]
                for word in arrival.words:
                    word.batch_states, word.row = kept, row
                    row += len(word.tokens)


@dataclass
class CachingReader(EncodingReader):
    """Keeps each layer's last `window` keys and values for each stream."""

    def __post_init__(self) -> None:
        self.rings = self._blank_rings(0)

    def encode(self, arrivals: Sequence[Arrival]) -> Tensor:
        network, step = self.network, RingStep.take(arrivals, self.window)
        self._make_room(int(step.slots.max()))
        row, column, slot, ring_column = network.tensor(step.writes)
        held = network.tensor(step.slots)

        def through(ring: Tensor, fresh: Tensor) -> Tensor:
            joined = torch.cat([ring.index_select(0, held).transpose(0, 1), fresh], 3)
            ring[slot, :, :, ring_column] = fresh.transpose(0, 1)[row, :, :, column]
            return joined

        caches = [partial(through, ring) for ring in self.rings]
        return network.encode(step.layout, self.window, step.past_positions, caches)

    @torch.inference_mode()
    def copy_slot(self, slot: int, to: int) -> None:
        self._make_room(to)
        self.rings[:, to] = self.rings[:, slot]

    def _make_room(self, slot: int) -> None:
        if more := rings_to_add(self.rings.shape[1], slot):
            self.rings = torch.cat([self.rings, self._blank_rings(more)], 1)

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

    def copy_slot(self, slot: int, to: int) -> None:
        """The track has all that this needs."""

    def _forget_unreachable(self, track: Track, start: int) -> None:
        """Each layer reaches one window back from the start of a chunk."""
        for _ in range(self.network.shape.encoder_layers):
            start = next(chunk.start for chunk in track.history if chunk.end > start - self.window)
        while track.history[0].start < start:
            chunk = track.history.popleft()
            track.pass_over(track.tokens[: chunk.end - chunk.start])
            del track.tokens[: chunk.end - chunk.start]


def gather_states(groups: Sequence[Sequence[Word]]) -> tuple[Tensor, Tensor]:
    """Each group's states as a row, [groups, tokens, width], and which of its columns are real."""
    flat = torch.cat([word.states for group in groups for word in group])
    places, start = [], 1
    for group in groups:
        places.append(range(start, start := start + count_tokens(group)))
    index = padded(places, flat.device)
    return functional.embedding((index - 1).clamp(min=0), flat), index > 0
