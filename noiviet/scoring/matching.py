"""The readings of two lattices that are fewest edits apart."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from noiviet.normalizers.multilingual.edge import Edge, Slot
from noiviet.normalizers.multilingual.lattice import Lattice
from noiviet.scoring.alignment import distance

MOST_STATES = 20_000  # past this, a stretch is too far from its partner for another reading to matter

# Where an edge ends, its slots still to read, then whether it is usual, written and loose.
Place: TypeAlias = tuple[int, tuple[Slot, ...], bool, bool, bool]
State: TypeAlias = tuple[Place, Place]
Trail: TypeAlias = "tuple[Trail, str, str] | None"


@dataclass(slots=True)
class Arc:
    """One token of an edge."""

    token: str
    to: Place
    is_usual: bool
    is_written: bool
    is_loose: bool
    is_part: bool  # of a date, a time or a price


class Walker:
    """Steps through a lattice a token at a time."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self._arcs: dict[Place, list[Arc]] = {}

    def arcs(self, place: Place) -> list[Arc]:
        """What can be read next. An arc without a token is the end."""
        if place not in self._arcs:
            self._arcs[place] = list(self._find_arcs(place))
        return self._arcs[place]

    def _find_arcs(self, place: Place) -> Iterator[Arc]:
        pending = [(place, True)]
        while pending:
            (at, slots, is_usual, is_written, is_loose), is_part = pending.pop()
            if slots:
                to = (at, slots[1:], is_usual, is_written, is_loose) if slots[1:] else _node(at)
                for token in slots[0]:
                    if token:
                        yield Arc(token, to, is_usual, is_written, is_loose, is_part)
                    else:
                        pending.append((to, True))
            elif at >= self._lattice.end:
                yield Arc("", _node(at), False, False, False, False)
            else:
                pending += [(_start(edge, False), len(edge.slots) > 1) for edge in self._lattice.others(at)]
                pending.append((_start(self._lattice.usual(at), True), False))


def closest_readings(reference: Lattice, hypothesis: Lattice) -> tuple[list[str], list[str]]:
    """Each side's tokens: the usual ones, unless other readings are closer.

    Only usual tokens can be deleted, inserted or substituted, so another reading is taken only where
    the other side has it. The exception is one wrong number in a date, a time or a price, which then
    costs one error however the rest is worded.
    """
    limit = distance(reference.tokens, hypothesis.tokens)
    walkers = Walker(reference), Walker(hypothesis)
    queue: deque[tuple[int, State, Trail]] = deque([(0, (_node(0), _node(0)), None)])
    seen: set[State] = set()
    while queue and len(seen) < MOST_STATES:
        cost, state, trail = queue.popleft()
        if cost >= limit:
            break
        if state in seen:
            continue
        seen.add(state)
        here, there = state
        left, right = walkers[0].arcs(here), walkers[1].arcs(there)
        for a in left:
            for b in right:
                if a.token != b.token:
                    if _can_substitute(a, b):
                        queue.append((cost + 1, (a.to, b.to), (trail, a.token, b.token)))
                elif not a.token:
                    return _unwound(trail)
                elif a.is_written != b.is_written or not (a.is_loose or b.is_loose):
                    queue.appendleft((cost, (a.to, b.to), (trail, a.token, b.token)))
        queue += [(cost + 1, (a.to, there), (trail, a.token, "")) for a in left if a.is_usual]
        queue += [(cost + 1, (here, b.to), (trail, "", b.token)) for b in right if b.is_usual]
    return reference.tokens, hypothesis.tokens


def _node(at: int) -> Place:
    return at, (), False, False, False


def _start(edge: Edge, is_usual: bool) -> Place:
    return edge.end, edge.slots, is_usual, edge.is_written, edge.is_loose


def _can_substitute(a: Arc, b: Arc) -> bool:
    if a.is_usual:
        return b.is_usual or (b.is_part and b.token[0].isdecimal() and a.token[0].isdecimal())
    return a.is_part and b.is_usual and a.token[0].isdecimal() and b.token[0].isdecimal()


def _unwound(trail: Trail) -> tuple[list[str], list[str]]:
    steps = []
    while trail:
        trail, *tokens = trail
        steps.append(tokens)
    steps.reverse()
    return [token for token, _ in steps if token], [token for _, token in steps if token]
