"""Which of a hypothesis's numbers stands for which of the reference's.

Around each run of wrong words the figures alone are aligned again, since the words' alignment may miss
a right one: `at 5` against `5 then` can be two substitutions.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from operator import ne

from noiviet.scoring.alignment import columns, distance
from noiviet.scoring.wer.records import Span
from noiviet.scoring.wer.regions import regions

LONGEST_SLIP = 1  # misheard words between two pieces of one number


class Side:
    def __init__(self, words: list[str], numbers: Sequence[Span]) -> None:
        self.words = words
        self.owners: dict[int, Span] = {
            at: number for number in numbers for at in range(number.start, number.end)
        }

    def numbers(self, places: range) -> set[Span]:
        return {self.owners[at] for at in places if at in self.owners}

    def is_spelled(self, number: Span) -> bool:
        return not self.figures(range(number.start, number.end))

    def figures(self, places: range) -> list[int]:
        return [at for at in places if self.words[at][0].isdecimal()]


class Pairing:
    def __init__(
        self,
        ours: Side,
        theirs: Side,
        edits: list[tuple[str, int, int]],
        senses: Mapping[str, frozenset[str]],
    ) -> None:
        """Two words are the same unit if they share one of their `senses`."""
        self.ours, self.theirs, self._senses = ours, theirs, senses
        self.partners: dict[Span, set[Span]] = defaultdict(set)  # the hypothesis's, for each of ours
        self.spoiled: set[Span] = set()  # ours that are not right
        self.strays: set[Span] = set()  # the hypothesis's that stand for none of ours
        self.replaced = {here: there for operation, here, there in edits if operation == "replace"}
        touched = [
            here
            for operation, here, there in edits
            if (operation != "insert" and here in ours.owners)
            or (operation != "delete" and there in theirs.owners)
        ]
        for here, there in regions(edits, margin=1) if touched else ():
            if bisect_left(touched, here.start) < bisect_right(touched, here.stop):
                self._compare(range(len(ours.words))[here], range(len(theirs.words))[there])

    def _compare(self, here: range, there: range) -> None:
        stands_for, strays = self._pair_figures(here, there)
        self._pair_spelled(here, there, stands_for, strays)
        for number, other in self._running_on(here, there):
            self.partners[number].add(other)
            stands_for[other].add(number)
            if other in strays:  # it is this number with more words, and not another
                strays.remove(other)
                self.spoiled.add(number)
        # A number's sign and unit must be on both sides.
        for at in self._unmatched(self.ours, here, self.theirs.words[there.start : there.stop]):
            self.spoiled.add(self.ours.owners[at])
        for at in self._unmatched(self.theirs, there, self.ours.words[here.start : here.stop]):
            self.spoiled.update(stands_for.get(self.theirs.owners[at], ()))
        self._gather_pieces(there, stands_for, strays)
        self.strays |= strays

    def _pair_figures(self, here: range, there: range) -> tuple[dict[Span, set[Span]], set[Span]]:
        ours, theirs = self.ours, self.theirs
        left, right = ours.figures(here), theirs.figures(there)
        stands_for: dict[Span, set[Span]] = defaultdict(set)
        strays = set()
        for a, b in _paired([ours.words[at] for at in left], [theirs.words[at] for at in right]):
            number = None if a is None else ours.owners.get(left[a])
            other = None if b is None else theirs.owners.get(right[b])
            is_right = a is not None and b is not None and ours.words[left[a]] == theirs.words[right[b]]
            if number and other:
                self.partners[number].add(other)
                stands_for[other].add(number)
            if number and not is_right:
                self.spoiled.add(number)
            elif other and not is_right:
                strays.add(other)
        for other in strays & stands_for.keys():  # it has a figure too many
            self.spoiled |= stands_for[other]
        return stands_for, strays - stands_for.keys()

    def _pair_spelled(
        self, here: range, there: range, stands_for: dict[Span, set[Span]], strays: set[Span]
    ) -> None:
        """`three five` is closest to `three point five` word for word, and then neither has a figure."""
        ours = sorted(filter(self.ours.is_spelled, self.ours.numbers(here)))
        others = self.ours.words[here.start : here.stop]
        for other in filter(self.theirs.is_spelled, self.theirs.numbers(there)):
            if ours:
                self.partners[ours[0]].add(other)
                stands_for[other].add(ours[0])
            elif not set(others) >= {self.theirs.words[at] for at in there if other.start <= at < other.end}:
                strays.add(other)

    def _running_on(self, here: range, there: range) -> Iterator[tuple[Span, Span]]:
        """Two numbers that go on into the right words outside, as the `2` is in `2 tiếng rưỡi`."""
        for a, b, step in ((here.start, there.start, -1), (here.stop - 1, there.stop - 1, 1)):
            number, other = self.ours.owners.get(a + step), self.theirs.owners.get(b + step)
            if number and other and (number == self.ours.owners.get(a) or other == self.theirs.owners.get(b)):
                yield number, other

    def _unmatched(self, side: Side, places: range, others: list[str]) -> list[int]:
        """The words of numbers, besides their figures, that the other side lacks."""
        lacking = [
            at
            for at in places
            if at in side.owners and not side.words[at][0].isdecimal() and side.words[at] not in others
        ]
        senses = frozenset().union(*[self._senses[word] for word in others]) if lacking else frozenset()
        return [at for at in lacking if senses.isdisjoint(self._senses[side.words[at]])]

    def _gather_pieces(self, there: range, stands_for: dict[Span, set[Span]], strays: set[Span]) -> None:
        """One slip can break a number into several, as `25` into `20 5`. That is one mistake."""
        if not strays:
            return
        heard = sorted(self.theirs.numbers(there))
        pairs = [(one, later) for one, later in pairwise(heard) if later.start - one.end <= LONGEST_SLIP]
        for known, piece in (*pairs, *(pair[::-1] for pair in reversed(pairs))):
            if piece in strays and (numbers := stands_for.get(known, set()) & self.spoiled):
                strays.remove(piece)
                stands_for[piece] = numbers
                self.partners[min(numbers)].add(piece)


def _paired(ours: list[str], theirs: list[str]) -> Sequence[tuple[int | None, int | None]]:
    """Two figures that change places are both wrong, rather than one missing and one added."""
    if len(ours) == len(theirs) and sum(map(ne, ours, theirs)) == distance(ours, theirs):
        return list(enumerate(range(len(ours))))
    return columns(ours, theirs)
