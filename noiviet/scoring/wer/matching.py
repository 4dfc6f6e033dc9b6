"""The readings of two runs of graphs that are fewest edits apart."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from noiviet.scoring.alignment import distance
from noiviet.scoring.wer.lattices.edge import Edge
from noiviet.scoring.wer.lattices.graph import END, Graph, Node, Step
from noiviet.scoring.wer.lattices.transcript import joined

MOST_STATES = 50_000  # past this, a stretch is too far from its partner for another reading to matter


@dataclass(slots=True)
class Move:
    """The token that each side reads, if any, and the nodes that they reach."""

    ours: str
    theirs: str
    here: Node
    there: Node
    previous: "Move | None" = None
    errors: int = 0  # so far
    our_graphs: int = 0  # begun so far
    their_graphs: int = 0


def closest_readings(reference: Sequence[Graph], hypothesis: Sequence[Graph]) -> tuple[str, str] | None:
    """Each side's words, if any readings are closer than the usual ones.

    Only usual tokens can be deleted, inserted or substituted, so another reading is taken only where
    the other side has it. The exception is a wrong number in a date, a time or a price, which then
    costs one error however the rest is worded.
    """
    limit = distance(_usual(reference), _usual(hypothesis))
    queue = deque([Move("", "", END, END)])
    seen: set[tuple[int, Node, int, Node]] = set()
    while queue and len(seen) < MOST_STATES and (last := queue.popleft()).errors < limit:
        i, a, j, b = last.our_graphs, last.here, last.their_graphs, last.there
        while a is END and i < len(reference):
            i, a = i + 1, reference[i].start
        while b is END and j < len(hypothesis):
            j, b = j + 1, hypothesis[j].start
        if a is END and b is END:
            return _unwound(last)
        if (i, a, j, b) in seen:
            continue
        seen.add((i, a, j, b))
        for move in _free_moves(a, b):
            move.previous, move.errors, move.our_graphs, move.their_graphs = last, last.errors, i, j
            queue.appendleft(move)
        for move in _errors(a, b) if last.errors + 1 < limit else ():
            move.previous, move.errors, move.our_graphs, move.their_graphs = last, last.errors + 1, i, j
            queue.append(move)
    return None


def _usual(side: Sequence[Graph]) -> list[str]:
    return [token for graph in side for token in graph.usual]


def _free_moves(a: Node, b: Node) -> Iterator[Move]:
    for theirs in b.steps.get("", ()):
        yield Move("", "", a, theirs.to)
    for token, steps in a.steps.items():
        if not token:
            yield from (Move("", "", ours.to, b) for ours in steps)
        elif token in b.steps:
            for ours, theirs in product(steps, b.steps[token]):
                if _can_match(ours.edge, theirs.edge):
                    yield Move(token, token, ours.to, theirs.to)


def _can_match(a: Edge, b: Edge) -> bool:
    if (a.is_cut and b.is_unparted) or (b.is_cut and a.is_unparted):
        return False
    return a.is_written != b.is_written or not (a.is_loose or b.is_loose)


def _errors(a: Node, b: Node) -> Iterator[Move]:
    ours, theirs = a.usual, b.usual
    if ours and theirs:
        yield Move(ours.token, theirs.token, ours.to, theirs.to)
    if ours:
        yield Move(ours.token, "", ours.to, b)
        if b.is_in_form and ours.token[0].isdecimal() and (number := _first_number(b)):
            yield Move(ours.token, number.token, ours.to, number.to)
    if theirs:
        yield Move("", theirs.token, a, theirs.to)
        if a.is_in_form and theirs.token[0].isdecimal() and (number := _first_number(a)):
            yield Move(number.token, theirs.token, number.to, theirs.to)


def _first_number(node: Node) -> Step | None:
    return next((steps[0] for token, steps in node.steps.items() if token[:1].isdecimal()), None)


def _unwound(last: Move) -> tuple[str, str]:
    moves = [last]
    while moves[-1].previous:
        moves.append(moves[-1].previous)
    moves.reverse()
    return joined(move.ours for move in moves), joined(move.theirs for move in moves)
