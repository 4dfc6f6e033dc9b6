"""Which readings of two runs of graphs could agree at all, judged by their tokens in any order.

This is much cheaper than aligning them, and most differences between two lines end here.
"""

from collections.abc import Sequence

from noiviet.scoring.wer.lattices.edge import Edge
from noiviet.scoring.wer.lattices.graph import Fan, Graph


class Reach:
    """The places of one side that its usual reading gets to, or another that the far side could match."""

    def __init__(self, graphs: Sequence[Graph]) -> None:
        self.tokens = {""}  # of every edge that leaves those places
        self._graphs = graphs
        self._fans: list[dict[int, Fan]] = [{} for _ in graphs]
        self._waiting: list[tuple[int, Edge]] = []
        self._taken: set[int] = set()  # the graphs with an unusual edge that fits
        for number, graph in enumerate(graphs):
            self._arrive(number, graph.start)

    def grow(self, other: "Reach") -> bool:
        """Take each edge whose every slot the other side can fill. False if there was none."""
        waiting, self._waiting, has_grown = self._waiting, [], False
        for entry in waiting:
            number, edge = entry
            if _fits(edge, other.tokens):
                has_grown = True
                self._taken.add(number)
                self._arrive(number, edge.end)
            else:
                self._waiting.append(entry)
        return has_grown

    def shared_with(self, other: "Reach") -> list[int]:
        """The graphs that can match something on the other side, or be read in another way for its sake."""
        return [
            number
            for number, fans in enumerate(self._fans)
            if number in self._taken or any(not fan.tokens.isdisjoint(other.tokens) for fan in fans.values())
        ]

    def _arrive(self, number: int, at: int) -> None:
        graph, fans = self._graphs[number], self._fans[number]
        while at < graph.end and at not in fans:
            fan = fans[at] = graph.fan(at)
            self.tokens |= fan.tokens
            for edge in fan.others:
                self._waiting.append((number, edge))
            at = fan.usual.end


def in_common(ours: Sequence[Graph], theirs: Sequence[Graph]) -> tuple[list[int], list[int]]:
    """The graphs of each side that matter, or none if only the usual readings can match."""
    here, there = Reach(ours), Reach(theirs)
    if not here.grow(there) | there.grow(here):
        return [], []
    while here.grow(there) | there.grow(here):
        pass
    return here.shared_with(there), there.shared_with(here)


def _fits(edge: Edge, tokens: set[str]) -> bool:
    for slot in edge.slots:
        # A date or a price is still one when a number in it is wrong.
        if tokens.isdisjoint(slot) and not (len(edge.slots) > 1 and slot and slot[0][0].isdecimal()):
            return False
    return True
