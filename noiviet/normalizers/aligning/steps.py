"""The ways to go on from a place in a pair, each with its cost. Those that the grammars list cost nothing."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from noiviet.normalizers.aligning.figures import Figure
from noiviet.normalizers.aligning.links import Link, plain_kind
from noiviet.normalizers.aligning.names import ALIKE, Name, spelled_length
from noiviet.normalizers.aligning.units import Unit
from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.characters import as_in_address
from noiviet.normalizers.text.lexicon import word_list
from noiviet.normalizers.text.syllables import split_tone
from noiviet.schemas.flaws import Mismatch
from noiviet.schemas.kinds import Kind

# A word that stands apart costs less than one inside a span that it has no part in.
UNLISTED, FILLER, APART, STRAY, REPLACED, MISREAD = 1, 2.5, 3, 4, 4, 5
MOST_UNITS = 5  # of a figure and the words that are said in another order with it
MOST_WORDS, MOST_STRAYS = 80, 2  # of a span
_CLEARLY_CLOSER = 0.08  # in likeness
_NAMES = (Kind.FOREIGN, Kind.ABBREVIATION, Kind.CODE, Kind.ELECTRONIC)
_I_OR_Y = re.compile("(?<=^[hklmstv])y$|(?<=^qu)y$")


class Step(NamedTuple):
    cost: float
    units: int
    words: int
    link: Link


class Steps:
    def __init__(self, units: Sequence[Unit], said: list[str]) -> None:
        self.units, self.said = units, said
        self._names: dict[int, Name] = {}
        self._figures: dict[int, list[tuple[int, Figure]]] = {}

    def listed(self, unit_at: int, at: int) -> Iterator[Step]:
        if unit_at < len(self.units) and at < len(self.said):
            unit, word = self.units[unit_at], self.said[at]
            if unit.bare.lower() == word:
                yield Step(0, 1, 1, Link(unit.written, word, plain_kind(unit.written)))
            for end in sorted(unit.said_until(self.said, at)) if unit.kind else ():
                yield Step(0, 1, end - at, Link(unit.written, " ".join(self.said[at:end]), unit.kind))

    def unlisted(self, unit_at: int, at: int) -> Iterator[Step]:
        """None costs less than `UNLISTED`."""
        if at < len(self.said):
            yield from self._unwritten(at)
        if unit_at == len(self.units):
            return
        unit = self.units[unit_at]
        yield Step(APART, 1, 0, Link(unit.written, "", unit.kind or plain_kind(unit.written), _unsaid(unit)))
        if at == len(self.said):
            return
        if not unit.kind:
            yield _replaced(unit, self.said[at])
            yield from self._in_parts(unit, at)
        if unit.kind in _NAMES:
            yield from self._as_name(unit_at, at)
        else:
            yield from self._as_figure(unit_at, at)

    def _most_words(self, written: str, at: int) -> int:
        return min(2 * len(written) + 4, MOST_WORDS, len(self.said) - at)

    def _unwritten(self, at: int) -> Iterator[Step]:
        """Transcribers leave out fillers and stutters. A repeated number word may be a digit of its own."""
        word = self.said[at]
        if word in word_list("fillers"):
            yield Step(FILLER, 0, 1, Link("", word, mended=""))
        for length in (1, 2, 3):
            words = self.said[at : at + length]
            if words == self.said[at + length : at + 2 * length] and not known.EVERY.issuperset(words):
                yield Step(FILLER, 0, length, Link("", " ".join(words), mended=""))
        mismatch = Mismatch.WRONG_FIGURE if word in known.EVERY else Mismatch.UNWRITTEN_WORD
        yield Step(APART, 0, 1, Link("", word, mismatch=mismatch))

    def _in_parts(self, unit: Unit, at: int) -> Iterator[Step]:
        """A name that looks like an ordinary word, said in two (`mi a`) or spelled out."""
        if len(two := self.said[at : at + 2]) == 2 and as_in_address("".join(two)) == unit.bare.lower():
            yield Step(UNLISTED, 1, 2, Link(unit.written, " ".join(two), Kind.FOREIGN))
        if unit.bare[0].isupper() and (length := spelled_length(unit.bare, self.said[at : at + MOST_WORDS])):
            spoken = " ".join(self.said[at : at + length])
            yield Step(UNLISTED, 1, length, Link(unit.written, spoken, Kind.ABBREVIATION))

    def _as_name(self, unit_at: int, at: int) -> Iterator[Step]:
        unit = self.units[unit_at]
        name = self._names.get(unit_at) or self._names.setdefault(unit_at, Name(unit))
        has_digits = any(map(str.isdigit, unit.written))
        for length in range(1, self._most_words(unit.bare, at) + 1):
            words = self.said[at : at + length]
            likeness, spoken = name.likeness(words), " ".join(words)
            # A neighbour that only makes it less alike is a word of its own.
            ends = [(words[0], words[1:]), (words[-1], words[:-1])] if length > 1 else []
            strays = sum(
                word not in name.vocabulary and name.likeness(rest) > likeness + _CLEARLY_CLOSER
                for word, rest in ends
            )
            cost, mismatch = UNLISTED + MISREAD * (1 - likeness) + STRAY * strays, None
            if has_digits and not agrees(unit.bare, spoken):
                cost, mismatch = cost + MISREAD, Mismatch.WRONG_FIGURE
            elif strays or likeness < ALIKE:
                cost, mismatch = cost + length / 2, Mismatch.OTHER_WORD
            yield Step(cost, 1, length, Link(unit.written, spoken, unit.kind, mismatch))

    def _as_figure(self, unit_at: int, at: int) -> Iterator[Step]:
        if unit_at not in self._figures:
            self._figures[unit_at] = list(_figures_from(self.units[unit_at : unit_at + MOST_UNITS]))
        for count, figure in self._figures[unit_at]:
            written = " ".join(unit.written for unit in self.units[unit_at : unit_at + count])
            unwritten = word_list("fillers") - set(written.lower().split())
            for length in range(1, self._most_words(figure.written, at) + 1):
                heard = self.said[at : at + length]
                words = [heard[0], *(word for word in heard[1:] if word not in unwritten)]
                if (strays := figure.strays(words)) > (MOST_STRAYS if count == 1 else 1):
                    break
                if heard[-1] in unwritten:
                    continue
                spoken, fluent = " ".join(heard), " ".join(words)
                if not strays and figure.agrees(words):
                    link = Link(written, spoken, figure.kind(words), mended=fluent)
                    yield Step(UNLISTED * count, count, length, link)
                elif count == 1:
                    link = Link(written, spoken, self.units[unit_at].kind, Mismatch.WRONG_FIGURE)
                    yield Step(MISREAD + STRAY * strays, 1, length, link)


def _figures_from(units: Sequence[Unit]) -> Iterator[tuple[int, Figure]]:
    """The first unit alone, and with those after it. A release writes a filler from inside it before it."""
    first = int(units[0].bare.lower() in word_list("fillers"))
    if first == len(units) or units[first].kind in (None, *_NAMES) or (first and _is_marked(units[0])):
        return
    for count in range(first + 1, len(units) + 1):
        if count > 1 and units[count - 2].written[-1].isdigit() and units[count - 1].written[0].isdigit():
            return  # those that make one figure are one unit already
        yield count, Figure(units[:count])
        if _is_marked(units[count - 1]) or not any(map(str.isdigit, units[first].written)):
            return


def _is_marked(unit: Unit) -> bool:
    return unit.written != unit.bare


def _unsaid(unit: Unit) -> Mismatch:
    return Mismatch.WRONG_FIGURE if any(map(str.isdigit, unit.written)) else Mismatch.UNSAID_WORD


def _replaced(unit: Unit, word: str) -> Step:
    """`kỹ` and `kĩ` are one word."""
    kind, lower = plain_kind(unit.written), unit.bare.lower()
    if _with_i(lower) == _with_i(word):
        return Step(UNLISTED, 1, 1, Link(unit.written, word, kind, mended=lower))
    return Step(REPLACED, 1, 1, Link(unit.written, word, kind, Mismatch.OTHER_WORD))


def _with_i(word: str) -> tuple[str, str]:
    toneless, tone = split_tone(word)
    return _I_OR_Y.sub("i", toneless), tone
