"""A lattice unrolled into single tokens, ready to be compared with another."""

from dataclasses import dataclass, field
from functools import lru_cache

from noiviet.scoring.wer.lattices.edge import Edge
from noiviet.scoring.wer.lattices.lattice import Lattice


@dataclass(slots=True)
class Step:
    token: str
    to: "Node"
    edge: Edge  # that it is part of


@dataclass(slots=True, eq=False)
class Node:
    usual: Step | None = None  # the one step that can be an error
    steps: dict[str, list[Step]] = field(default_factory=dict)  # by token; "" reads nothing
    is_in_form: bool = False  # inside a date, a time or a price


END = Node()


@dataclass(frozen=True, slots=True, eq=False)
class Graph:
    start: Node
    usual: list[str]
    tokens: frozenset[str]  # of all readings
    other_tokens: frozenset[str]  # of the readings that are not the usual one


@lru_cache(maxsize=1 << 10)
def literal_graph(text: str) -> Graph:
    words, node, edge = text.split(), END, Edge(0, ())
    for word in reversed(words):
        step = Step(word, node, edge)
        node = Node(step, {word: [step]})
    return Graph(node, words, frozenset(words), frozenset())


def graph_of(lattice: Lattice) -> Graph:
    nodes = {lattice.start: Node(), lattice.end: END}
    tokens: set[str] = set()
    other_tokens: set[str] = set()
    pending = [lattice.start] if lattice.start < lattice.end else []
    while pending:
        at = pending.pop()
        usual = lattice.usual(at)
        others = (edge for edge in lattice.others(at) if edge.slots != usual.slots or edge.end != usual.end)
        for edge in (usual, *others):
            if edge.end not in nodes:
                nodes[edge.end] = Node()
                pending.append(edge.end)
            _link(nodes[at], nodes[edge.end], edge, is_usual=edge is usual)
            (tokens if edge is usual else other_tokens).update(*edge.slots)
    other_tokens.discard("")
    tokens |= other_tokens
    return Graph(nodes[lattice.start], lattice.tokens, frozenset(tokens), frozenset(other_tokens))


def _link(node: Node, end: Node, edge: Edge, *, is_usual: bool) -> None:
    slots = edge.slots or (("",),)
    is_form = not is_usual and len(slots) > 1
    if is_form and slots[0] and slots[0][0][:1].isdecimal():
        node.steps.setdefault("", []).append(Step("", node := Node(is_in_form=True), edge))
    for left, slot in zip(range(len(slots) - 1, -1, -1), slots, strict=True):
        onward = Node(is_in_form=is_form) if left else end
        for token in slot:
            node.steps.setdefault(token, []).append(Step(token, onward, edge))
        if is_usual and slot[0]:
            node.usual = Step(slot[0], onward, edge)
        node = onward
