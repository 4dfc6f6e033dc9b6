"""The numbers among normalized words, with their kinds. A whole date, time or price is one number."""

import re
from collections.abc import Iterator, Sequence

from noiviet.normalizers.text.dates import LIKELY_YEAR
from noiviet.normalizers.text.memo import Memo
from noiviet.schemas.kinds import Kind
from noiviet.scoring.wer.lattices.edge import ORDINAL
from noiviet.scoring.wer.lattices.language import Language
from noiviet.scoring.wer.records import Span

LONGEST_CARDINAL = 6  # digits; a longer figure that is not round is a phone or an account number

# Each word becomes one letter, and a kind is a pattern of letters.
_FIGURES = {
    "n": r"[1-9]?\d|0\d",  # can be a day, an hour or its minutes
    "y": LIKELY_YEAR,
    "s": rf"0\d+|\d{{{LONGEST_CARDINAL + 1},}}(?<!000)",
    "i": r"\d+",
    "o": rf"\d+{ORDINAL}",
    "d": r"\d+[.,]\d+",
}
_FIGURE = re.compile("|".join(f"(?P<{letter}>{pattern})" for letter, pattern in _FIGURES.items()))
_SIGN, _BAR, _PERCENT, _CURRENCY, _UNIT, _CLOCK, _MONTH, _MONTH_WORD, _LINK, _OTHER = "-/%$uhMTl."
_CLOCK_LINK, _DAY_PART = "kp"
_AMOUNT = "-?[nysid]"
_KINDS = {
    Kind.DATE: "[no]l?M(?:l?[yo])?|Ml?[no]l?y?(?<!l)|(?<=M)y|nTn(?:l?y)?|(?<=T)n(?:l?y)?",
    Kind.TIME: "nn?h(?:k?n(?:unu)?)?p?",
    Kind.PERCENT: f"{_AMOUNT}%",
    Kind.MONEY: rf"{_AMOUNT}\$",
    Kind.MEASURE: f"{_AMOUNT}u",
    Kind.FRACTION: "-?[ni]/[nyi]",
    Kind.DECIMAL: "-?d",
    Kind.ORDINAL: "o",
    Kind.DIGITS: "s",
    Kind.CARDINAL: "-?[nyi]",
}


def _finder(kinds: dict[Kind, str]) -> re.Pattern[str]:
    return re.compile("(?=[^.])(?:" + "|".join(f"(?P<{kind}>{form})" for kind, form in kinds.items()) + ")")


_NUMBER = _finder(_KINDS)
_NUMBER_BESIDE_CLOCK = _finder(_KINDS | {Kind.TIME: f"{_KINDS[Kind.TIME]}|[no]n(?![%$u])"})


class MentionFinder:
    def __init__(self, language: Language) -> None:
        units = language.units
        self._words = dict.fromkeys(language.date_links, _LINK)
        self._words |= dict.fromkeys(language.day_parts, _DAY_PART)
        self._words |= dict.fromkeys(language.clock_links, _CLOCK_LINK)
        self._words |= dict.fromkeys(language.plain_units, _UNIT)
        for name, tokens in units.spoken.meanings.items():
            self._words[name.replace(" ", "_")] = _CURRENCY if tokens[0] in units.money else _UNIT
        self._words |= dict.fromkeys(units.named("%") + units.named("‰"), _PERCENT)
        self._words |= dict.fromkeys(language.forms.months, _MONTH)
        self._words |= dict.fromkeys(language.month_words, _MONTH_WORD)
        self._words |= dict.fromkeys(language.clock_words, _CLOCK)
        self._words |= dict.fromkeys(language.bar_words | {"/"}, _BAR)
        self._words |= dict.fromkeys([language.symbols["minus"][0][0][0], *"<>≤≥"], _SIGN)
        self._letters = Memo(self._letter)
        self._before = [phrase.split() for phrase in language.fractions_before]
        self._after = [phrase.split() for phrase in language.fractions_after]
        # A phrase's longest word is its rarest, so most lines need no search.
        self._fraction_words = frozenset(max(phrase, key=len) for phrase in self._before + self._after)

    def among(self, words: Sequence[str], *, has_clock: bool) -> list[Span]:
        """`has_clock` says that the line had a time such as 7:30, whose two words look like any others."""
        letters = "".join(map(self._letters.__getitem__, words))
        numbers = [
            Span(*found.span(), found.lastgroup or "")
            for found in (_NUMBER_BESIDE_CLOCK if has_clock else _NUMBER).finditer(letters)
        ]
        if self._fraction_words.isdisjoint(words):
            return numbers
        return list(self._with_fractions(numbers, list(words)))

    def _with_fractions(self, numbers: list[Span], words: list[str]) -> Iterator[Span]:
        """A half or a quarter is part of its number: `half past 8`, and `2 tháng rưỡi` past one word."""
        done = 0
        for (start, end, kind), limit in zip(
            numbers, [*(it.start for it in numbers[1:]), None], strict=False
        ):
            before, after = words[done:start], words[end:limit]
            start -= max((len(it) for it in self._before if before[-len(it) :] == it), default=0)
            ends = (at + len(it) for it in self._after for at in (0, 1) if after[at : at + len(it)] == it)
            done = end + max(ends, default=0)
            yield Span(start, done, kind)

    def _letter(self, word: str) -> str:
        figure = _FIGURE.fullmatch(word)
        return (figure and figure.lastgroup) or self._words.get(word, _OTHER)
