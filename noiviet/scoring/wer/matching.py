"""The readings of two runs of graphs that are fewest edits apart."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from noiviet.scoring.alignment import distance
from noiviet.scoring.wer.lattices.edge import Edge
from noiviet.scoring.wer.lattices.graph import END, Graph, Node
from noiviet.scoring.wer.lattices.transcript import joined

MOST_STATES = 50_000  # past this, a stretch is too far from its partner for another reading to matter

# These are plain tuples, since a search makes little else.
State: TypeAlias = tuple[int, Node, int, Node]  # for each side, the graphs begun and the node reached
Move: TypeAlias = tuple[State, str, Node, str, Node]  # from a state: each side's token, if any, and next node

_START: State = (0, END, 0, END)


def closest_readings(reference: Sequence[Graph], hypothesis: Sequence[Graph]) -> tuple[str, str] | None:
    """Each side's words, if any readings are closer than the usual ones.

    Only usual tokens can be deleted, inserted or substituted, so another reading is taken only where
    the other side has it. The exception is a wrong number in a date, a time or a price, which then
    costs one error however the rest is worded.
    """
    seen: dict[State, Move] = {}  # with the first move to each
    starts: Iterable[Move] = [(_START, "", END, "", END)]
    for _ in range(distance(_usual(reference), _usual(hypothesis))):  # each round allows one more error
        reached = []
        for start in starts:
            pending = [start]
            while pending:
                if len(seen) >= MOST_STATES:
                    return None
                (our_graphs, _, their_graphs, _), _, here, _, there = move = pending.pop()
                if here is END:
                    our_graphs, here = _next_graph(reference, our_graphs)
                if there is END:
                    their_graphs, there = _next_graph(hypothesis, their_graphs)
                if here is END and there is END:
                    return _unwound(move, seen)
                if (state := (our_graphs, here, their_graphs, there)) not in seen:
                    if here.unopened is not None:
                        reference[our_graphs - 1].open(here, here.unopened)
                    if there.unopened is not None:
                        hypothesis[their_graphs - 1].open(there, there.unopened)
                    seen[state] = move
                    reached.append(state)
                    pending += _free_moves(state)
        starts = chain.from_iterable(map(_errors, reached))
    return None


def _usual(side: Sequence[Graph]) -> list[str]:
    return [token for graph in side for token in graph.usual]


def _next_graph(side: Sequence[Graph], begun: int) -> tuple[int, Node]:
    while begun < len(side):
        first, begun = side[begun].first, begun + 1
        if first is not END:
            return begun, first
    return begun, END


def _free_moves(state: State) -> list[Move]:
    _, here, _, there = state
    moves = []
    for their_next, _ in there.steps.get("", ()):
        moves.append((state, "", here, "", their_next))
    for token, steps in here.steps.items():
        if not token:
            moves += [(state, "", our_next, "", there) for our_next, _ in steps]
        elif token in there.steps:
            for our_next, our_edge in steps:
                for their_next, their_edge in there.steps[token]:
                    if _can_match(our_edge, their_edge):
                        moves.append((state, token, our_next, token, their_next))
    return moves


def _can_match(a: Edge, b: Edge) -> bool:
    if (b.is_unparted and a.is_cut()) or (a.is_unparted and b.is_cut()):
        return False
    return a.is_written != b.is_written or not (a.is_loose or b.is_loose)


def _errors(state: State) -> Iterator[Move]:
    _, here, _, there = state
    ours, our_next = here.usual or ("", here)
    theirs, their_next = there.usual or ("", there)
    if ours and theirs:
        yield state, ours, our_next, theirs, their_next
    if ours:
        yield state, ours, our_next, "", there
        if there.is_in_form and ours[0].isdecimal() and (number := _first_number(there)):
            yield state, ours, our_next, *number
    if theirs:
        yield state, "", here, theirs, their_next
        if here.is_in_form and theirs[0].isdecimal() and (number := _first_number(here)):
            yield state, *number, theirs, their_next


def _first_number(node: Node) -> tuple[str, Node] | None:
    return next(((token, steps[0][0]) for token, steps in node.steps.items() if token[:1].isdecimal()), None)


def _unwound(last: Move, seen: dict[State, Move]) -> tuple[str, str]:
    moves = [last]
    while (before := moves[-1][0]) is not _START:
        moves.append(seen[before])
    _, ours, _, theirs, _ = zip(*reversed(moves), strict=True)
    return joined(ours), joined(theirs)
