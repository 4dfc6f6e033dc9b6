"""What the rules make of some words among their neighbours. They and the network seldom err alike."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import takewhile

from noiviet.normalizers.style import Style
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.doubts import sure_matches
from noiviet.normalizers.writing.hearing import hear
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.search import find_matches

LONGEST_LEAD = 3  # words that a match may take before its first number word: tháng, mùng
_DIGITS = re.compile(r"\d+")


class SecondOpinion:
    """Positions count from the first of `words`. A neighbour with a mark or a digit ends their clause."""

    def __init__(
        self, before: Sequence[str], words: Sequence[str], after: Sequence[str], style: Style
    ) -> None:
        earlier, later = [*takewhile(str.isalpha, reversed(before))][::-1], [*takewhile(str.isalpha, after)]
        self._given = [*before, *words, *after, ""]
        self._first = len(before)
        heard = hear([*earlier, *words, *later])
        self._places = [place - len(earlier) for place in heard.places]
        self._clause = clause = Clause(heard.words, style)
        start = bisect_left(self._places, 0)
        lead = takewhile(lambda word: word not in known.EVERY, reversed(heard.words[:start]))
        clause.free = start - min(len([*lead]), LONGEST_LEAD)
        self.matches = [it for it in self._placed(find_matches(clause)) if not self._touches_a_figure(it)]

    def confirms(self, writing: Match) -> bool:
        """Whether the rules write the same figures there, though perhaps with more or fewer words."""
        ours, theirs = _DIGITS.findall(writing.text), self._figures_at(writing)
        return any(map(writing.overlaps, self.matches)) and _spaced(ours) in _spaced(theirs)

    def separates(self, writing: Match) -> bool:
        """Whether this joins figures that the rules keep apart: 200400 for 200 and 400."""
        ours, theirs = _DIGITS.findall(writing.text), self._figures_at(writing)
        return len(ours) < len(theirs) and "".join(ours) == "".join(theirs)

    def doubts(self, writing: Match) -> bool:
        """Whether the rules would leave this in words, even if a grammar of theirs had written it."""
        start, end = (bisect_left(self._places, at) for at in (writing.start, writing.end))
        heard = writing._replace(start=start, end=end)
        return self._touches_a_figure(writing) or not sure_matches(self._clause, [heard])

    def _figures_at(self, writing: Match) -> list[str]:
        return _DIGITS.findall(" ".join([it.text for it in self.matches if it.overlaps(writing)]))

    def _placed(self, matches: list[Match]) -> Iterator[Match]:
        for match in sure_matches(self._clause, matches):
            yield match._replace(start=self._places[match.start], end=self._places[match.end - 1] + 1)

    def _touches_a_figure(self, match: Match) -> bool:
        """A number that is partly in digits stays as it is: 8 triệu rưỡi."""
        before, after = self._given[self._first + match.start - 1], self._given[self._first + match.end]
        return before[-1:].isdecimal() or after[:1].isdecimal()


def _spaced(figures: Sequence[str]) -> str:
    return f" {' '.join(figures)} "
