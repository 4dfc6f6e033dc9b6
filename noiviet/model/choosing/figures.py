"""Which figures to write, by the network's chances and the rules' opinion. Either can veto a wrong one."""

from collections.abc import Callable, Iterator, Sequence

from noiviet.model.choosing.second_opinion import SecondOpinion
from noiviet.model.choosing.candidates import Writing
from noiviet.normalizers.writing.phrases import Match
from noiviet.schemas.kinds import Kind

CONFIRMED, UNCONFIRMED = 0.3, 0.95  # the chance that the network's writing needs, with the rules and without
MOST_DOUBT = 0.9  # that the words of a figure which only the rules found are ordinary ones
SHORTEST_DICTATED = 4  # digits


def figures(
    writings: Sequence[Writing], opinion: SecondOpinion, doubt: Callable[[Match], float]
) -> Iterator[Match]:
    """The best first. They may overlap, and the rules' may reach past the words in question."""
    yield from filter(_is_dictated, opinion.matches)
    for writing in sorted(writings, key=lambda writing: -writing.chance):
        if writing.chance > CONFIRMED and opinion.confirms(writing.match):
            yield writing.match
    for writing in writings:
        if writing.chance > UNCONFIRMED and not opinion.doubts(writing.match):
            yield writing.match
    yield from (match for match in opinion.matches if doubt(match) < MOST_DOUBT)


def _is_dictated(match: Match) -> bool:
    """Where such a string ends depends on its length, which the rules count better than a network does."""
    return match.kind is Kind.DIGITS and len(match.text) >= SHORTEST_DICTATED
