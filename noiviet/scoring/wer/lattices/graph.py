"""A lattice as single tokens. Only the parts that a comparison reaches are worked out."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from noiviet.scoring.wer.lattices.edge import Edge, only
from noiviet.scoring.wer.lattices.lattice import Lattice


class Literal:
    """Plain words, as a lattice of one edge."""

    def __init__(self, text: str) -> None:
        self.tokens = text.split()
        self.start, self.end = 0, len(self.tokens)

    def usual(self, at: int) -> Edge:
        return Edge(self.end, only(*self.tokens[at:]))

    def others(self, _: int) -> list[Edge]:
        return []


class Fan(NamedTuple):
    """The edges that leave one place."""

    usual: Edge
    others: list[Edge]
    tokens: set[str]  # of them all


Step: TypeAlias = tuple["Node", Edge]  # where it leads, and the edge that it is part of


@dataclass(slots=True, eq=False)
class Node:
    unopened: int | None = None  # its place in the lattice, until it is given its steps
    is_in_form: bool = False  # inside a date, a time or a price
    usual: tuple[str, "Node"] | None = None  # the one token that can be an error, and where it leads
    steps: dict[str, list[Step]] = field(default_factory=dict)  # by token; "" reads nothing


END = Node()


class Graph:
    __slots__ = ("_fans", "_lattice", "_nodes", "end", "first", "start", "usual")

    def __init__(self, lattice: Lattice | Literal) -> None:
        self._lattice = lattice
        self.usual, self.start, self.end = lattice.tokens, lattice.start, lattice.end
        self._fans: dict[int, Fan] = {}
        self._nodes = {lattice.end: END}
        self.first = self.node(self.start)

    def fan(self, at: int) -> Fan:
        if at not in self._fans:
            usual = self._lattice.usual(at)
            others = [
                edge
                for edge in self._lattice.others(at)
                if edge.end != usual.end or edge.slots != usual.slots
            ]
            tokens = {token for edge in (usual, *others) for slot in edge.slots for token in slot if token}
            self._fans[at] = Fan(usual, others, tokens)
        return self._fans[at]

    def node(self, at: int) -> Node:
        if at not in self._nodes:
            self._nodes[at] = Node(at)
        return self._nodes[at]

    def open(self, node: Node, at: int) -> None:
        usual, others, _ = self.fan(at)
        node.unopened = None
        _link(node, self.node(usual.end), usual, is_usual=True)
        for edge in others:
            _link(node, self.node(edge.end), edge, is_usual=False)


def _link(node: Node, end: Node, edge: Edge, *, is_usual: bool) -> None:
    slots = edge.slots or (("",),)
    is_form = not is_usual and len(slots) > 1
    if is_form and slots[0] and slots[0][0][:1].isdecimal():
        node.steps.setdefault("", []).append((node := Node(None, True), edge))
    left = len(slots)
    for slot in slots:
        left -= 1
        onward = Node(None, is_form) if left else end
        for token in slot:
            node.steps.setdefault(token, []).append((onward, edge))
        if is_usual and slot[0]:
            node.usual = slot[0], onward
        node = onward
