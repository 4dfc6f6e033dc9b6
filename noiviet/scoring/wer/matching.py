"""The readings of two runs of graphs that are fewest edits apart."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from noiviet.scoring.alignment import distance
from noiviet.scoring.wer.lattices.edge import Edge
from noiviet.scoring.wer.lattices.graph import END, Graph, Node

MOST_STATES = 50_000  # past this, a stretch is too far from its partner for another reading to matter

# The tokens read so far, the last pair first.
Trail: TypeAlias = "tuple[str, str, Trail] | None"
# Errors so far; on each side, the graphs begun and the node reached; the trail.
State: TypeAlias = tuple[int, int, Node, int, Node, Trail]


def closest_readings(reference: Sequence[Graph], hypothesis: Sequence[Graph]) -> tuple[str, str] | None:
    """Each side's words, if any readings are closer than the usual ones.

    Only usual tokens can be deleted, inserted or substituted, so another reading is taken only where
    the other side has it. The exception is a wrong number in a date, a time or a price, which then
    costs one error however the rest is worded.
    """
    limit = distance(
        *([token for graph in side for token in graph.usual] for side in (reference, hypothesis))
    )
    queue: deque[State] = deque([(0, 0, END, 0, END, None)])
    seen: set[tuple[int, Node, int, Node]] = set()
    while queue and len(seen) < MOST_STATES:
        cost, i, a, j, b, trail = queue.popleft()
        if cost >= limit:
            break
        while a is END and i < len(reference):
            i, a = i + 1, reference[i].start
        while b is END and j < len(hypothesis):
            j, b = j + 1, hypothesis[j].start
        if a is END and b is END:
            return _unwound(trail)
        if (i, a, j, b) in seen:
            continue
        seen.add((i, a, j, b))
        for ours, theirs, here, there in _free_steps(a, b):
            queue.appendleft((cost, i, here, j, there, (ours, theirs, trail)))
        if cost + 1 < limit:
            for ours, theirs, here, there in _errors(a, b):
                queue.append((cost + 1, i, here, j, there, (ours, theirs, trail)))
    return None


def _free_steps(a: Node, b: Node) -> Iterator[tuple[str, str, Node, Node]]:
    for there, _ in b.steps.get("", ()):
        yield "", "", a, there
    for token, steps in a.steps.items():
        if not token:
            for here, _ in steps:
                yield "", "", here, b
        elif token in b.steps:
            for here, ours in steps:
                for there, theirs in b.steps[token]:
                    if _can_match(ours, theirs):
                        yield token, token, here, there


def _can_match(a: Edge, b: Edge) -> bool:
    if (a.is_cut and b.is_unparted) or (b.is_cut and a.is_unparted):
        return False
    return a.is_written != b.is_written or not (a.is_loose or b.is_loose)


def _errors(a: Node, b: Node) -> Iterator[tuple[str, str, Node, Node]]:
    if a.usual and b.usual:
        yield a.usual[0], b.usual[0], a.usual[1], b.usual[1]
    if a.usual:
        yield a.usual[0], "", a.usual[1], b
        if b.is_in_form and a.usual[0][0].isdecimal() and (number := _first_number(b)):
            yield a.usual[0], number[0], a.usual[1], number[1]
    if b.usual:
        yield "", b.usual[0], a, b.usual[1]
        if a.is_in_form and b.usual[0][0].isdecimal() and (number := _first_number(a)):
            yield number[0], b.usual[0], number[1], b.usual[1]


def _first_number(node: Node) -> tuple[str, Node] | None:
    return next(((token, steps[0][0]) for token, steps in node.steps.items() if token[:1].isdecimal()), None)


def _unwound(trail: Trail) -> tuple[str, str]:
    ours, theirs = [], []
    while trail:
        ours.append(trail[0])
        theirs.append(trail[1])
        trail = trail[2]
    return " ".join(filter(None, reversed(ours))), " ".join(filter(None, reversed(theirs)))
