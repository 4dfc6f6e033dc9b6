"""Each stream keeps every layer's last keys and values in a ring, whatever runs the network."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from noiviet.model.network.chunking import ChunkLayout, Ints, lay_out, stack_layouts
from noiviet.model.streaming.backlog import Arrival


class RingWrites(NamedTuple):
    """The tokens to keep: where each is in the batch, and where it goes."""

    rows: Ints
    columns: Ints
    slots: Ints
    ring_columns: Ints


@dataclass(frozen=True, slots=True)
class RingStep:
    layout: ChunkLayout[Ints]
    slots: Ints  # each stream's ring
    past_positions: Ints  # [streams, window], negative where a ring has nothing yet
    writes: RingWrites

    @classmethod
    def take(cls, arrivals: Sequence[Arrival], window: int) -> Self:
        layout = stack_layouts([lay_out(it.tokens, it.chunks, it.track.before) for it in arrivals])
        slots = np.array([arrival.track.slot for arrival in arrivals])
        # A ring's column j holds the last position that is j modulo its size.
        latest = layout.positions[:, :1] - 1
        past_positions = latest - (latest - np.arange(window)) % window
        ends = np.array([[arrival.chunks[-1].end] for arrival in arrivals])
        rows, columns = np.nonzero(layout.is_original & (layout.positions >= ends - window))
        writes = RingWrites(rows, columns, slots[rows], layout.positions[rows, columns] % window)
        for arrival in arrivals:
            arrival.track.pass_over(arrival.tokens[: arrival.size])
        return cls(layout, slots, past_positions, writes)


def rings_to_add(held: int, slot: int) -> int:
    """To have a ring for a slot. Their number doubles, so that they are seldom copied."""
    return max(slot + 1 - held, held) if slot >= held else 0
