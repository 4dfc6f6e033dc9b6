"""The cheapest way to lay a pair's spoken words beside its written ones."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import TypeAlias

from rapidfuzz.distance import LCSseq

from noiviet.normalizers.aligning.links import Link
from noiviet.normalizers.aligning.steps import UNLISTED, Steps
from noiviet.normalizers.aligning.units import Unit
from noiviet.normalizers.reading import commonest

LONGEST = 60  # units, or thrice as many words; a longer stretch is cut even where its sides do not match
SURE_RUN = 5  # words that match in a row

Place: TypeAlias = tuple[int, int]  # a unit, and a spoken word


def links_of(units: Sequence[Unit], said: list[str]) -> list[Link]:
    """A search of a badly matched pair takes the square of its length, so it gets short stretches."""
    if links := _cheapest(Steps(units, said), only_listed=True):
        return links
    edges = [(0, 0), *_cuts(units, said), (len(units), len(said))]
    return [
        link
        for (first, start), (last, end) in pairwise(edges)
        for link in _in_halves(units[first:last], said[start:end])
    ]


def _cuts(units: Sequence[Unit], said: list[str]) -> list[Place]:
    """Before an ordinary word in the middle of each long run of words that are said as expected."""
    expected = [(commonest(unit.reading) or unit.bare.lower()).split() for unit in units]
    owners = [at for at, words in enumerate(expected) for _ in words]
    cuts = []
    for run in LCSseq.editops([word for words in expected for word in words], said).as_matching_blocks():
        inside = range(SURE_RUN // 2, run.size - SURE_RUN // 2)
        ordinary = [
            step for step in inside if not any(it.kind for it in _around(units, owners[run.a + step]))
        ]
        cuts += [(owners[run.a + step], run.b + step) for step in ordinary[::SURE_RUN]]
    return cuts


def _around(units: Sequence[Unit], at: int) -> Sequence[Unit]:
    return units[max(at - 2, 0) : at + 1]


def _in_halves(units: Sequence[Unit], said: list[str]) -> list[Link]:
    if len(units) <= LONGEST and len(said) <= 3 * LONGEST:
        return _cheapest(Steps(units, said))
    unit, word = len(units) // 2, len(said) // 2
    return _in_halves(units[:unit], said[:word]) + _in_halves(units[unit:], said[word:])


def _cheapest(steps: Steps, *, only_listed: bool = False) -> list[Link]:
    """Dijkstra's search. A place's unlisted steps are slow to find, so they wait for their own turn."""
    goal, turn = (len(steps.units), len(steps.said)), count(0, -1)
    reached: dict[Place, tuple[Place, Link] | None] = {}
    queue: list[tuple[float, int, Place, tuple[Place, Link] | None]] = [(0, next(turn), (0, 0), None)]
    while queue and goal not in reached:
        cost, _, place, arrival = heappop(queue)
        if place not in reached:
            reached[place], onward = arrival, steps.listed(*place)
            if not only_listed:
                heappush(queue, (cost + UNLISTED, next(turn), place, None))
        elif arrival is None:
            cost, onward = cost - UNLISTED, steps.unlisted(*place)
        else:
            continue
        for step in onward:
            if (after := (place[0] + step.units, place[1] + step.words)) not in reached:
                heappush(queue, (cost + step.cost, next(turn), after, (place, step.link)))
    links, arrival = [], reached.get(goal)
    while arrival:
        links.append(arrival[1])
        arrival = reached[arrival[0]]
    return links[::-1]
