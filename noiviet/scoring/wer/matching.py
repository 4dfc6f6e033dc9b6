"""The readings of two runs of graphs that are fewest edits apart."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product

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
    our_graphs: int = 0  # begun so far
    their_graphs: int = 0


def closest_readings(reference: Sequence[Graph], hypothesis: Sequence[Graph]) -> tuple[str, str] | None:
    """Each side's words, if any readings are closer than the usual ones.

    Only usual tokens can be deleted, inserted or substituted, so another reading is taken only where
    the other side has it. The exception is a wrong number in a date, a time or a price, which then
    costs one error however the rest is worded.
    """
    seen: set[tuple[int, Node, int, Node]] = set()
    starts: Iterable[Move] = [Move("", "", END, END)]
    for _ in range(distance(_usual(reference), _usual(hypothesis))):  # each round allows one more error
        reached = []
        for start in starts:
            pending = [start]
            while pending:
                if len(seen) >= MOST_STATES:
                    return None
                move = pending.pop()
                _enter_next_graphs(move, reference, hypothesis)
                if move.here is END and move.there is END:
                    return _unwound(move)
                if (state := (move.our_graphs, move.here, move.their_graphs, move.there)) not in seen:
                    seen.add(state)
                    reached.append(move)
                    pending += _free_moves(move)
        starts = chain.from_iterable(map(_errors, reached))
    return None


def _usual(side: Sequence[Graph]) -> list[str]:
    return [token for graph in side for token in graph.usual]


def _enter_next_graphs(move: Move, reference: Sequence[Graph], hypothesis: Sequence[Graph]) -> None:
    if move.previous:
        move.our_graphs, move.their_graphs = move.previous.our_graphs, move.previous.their_graphs
    while move.here is END and move.our_graphs < len(reference):
        graph = reference[move.our_graphs]
        move.here = graph.node(graph.start)
        move.our_graphs += 1
    while move.there is END and move.their_graphs < len(hypothesis):
        graph = hypothesis[move.their_graphs]
        move.there = graph.node(graph.start)
        move.their_graphs += 1
    if move.here.unopened is not None:
        reference[move.our_graphs - 1].open(move.here, move.here.unopened)
    if move.there.unopened is not None:
        hypothesis[move.their_graphs - 1].open(move.there, move.there.unopened)


def _free_moves(last: Move) -> Iterator[Move]:
    a, b = last.here, last.there
    for theirs in b.steps.get("", ()):
        yield Move("", "", a, theirs.to, last)
    for token, steps in a.steps.items():
        if not token:
            yield from (Move("", "", ours.to, b, last) for ours in steps)
        elif token in b.steps:
            for ours, theirs in product(steps, b.steps[token]):
                if _can_match(ours.edge, theirs.edge):
                    yield Move(token, token, ours.to, theirs.to, last)


def _can_match(a: Edge, b: Edge) -> bool:
    if (b.is_unparted and a.is_cut()) or (a.is_unparted and b.is_cut()):
        return False
    return a.is_written != b.is_written or not (a.is_loose or b.is_loose)


def _errors(last: Move) -> Iterator[Move]:
    a, b = last.here, last.there
    ours, theirs = a.usual, b.usual
    if ours and theirs:
        yield Move(ours.token, theirs.token, ours.to, theirs.to, last)
    if ours:
        yield Move(ours.token, "", ours.to, b, last)
        if b.is_in_form and ours.token[0].isdecimal() and (number := _first_number(b)):
            yield Move(ours.token, number.token, ours.to, number.to, last)
    if theirs:
        yield Move("", theirs.token, a, theirs.to, last)
        if a.is_in_form and theirs.token[0].isdecimal() and (number := _first_number(a)):
            yield Move(number.token, theirs.token, number.to, theirs.to, last)


def _first_number(node: Node) -> Step | None:
    return next((steps[0] for token, steps in node.steps.items() if token[:1].isdecimal()), None)


def _unwound(last: Move) -> tuple[str, str]:
    moves = [last]
    while moves[-1].previous:
        moves.append(moves[-1].previous)
    return joined(move.ours for move in moves[::-1]), joined(move.theirs for move in moves[::-1])
