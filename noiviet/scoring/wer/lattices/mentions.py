"""The numbers among normalized words, with their kinds. A whole date, time or price is one number."""

import re
from collections.abc import Sequence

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
_AMOUNT = "-?[nysid]"
_KINDS = {
    Kind.DATE: "[no]l?M(?:l?[yo])?|Ml?[no]l?y?(?<!l)|(?<=M)y|nTn(?:l?y)?|(?<=T)n(?:l?y)?",
    Kind.TIME: "nn?h(?:n(?:unu)?)?",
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
        for name, tokens in units.spoken.meanings.items():
            self._words[name.replace(" ", "_")] = _CURRENCY if tokens[0] in units.money else _UNIT
        self._words |= dict.fromkeys(units.named("%") + units.named("‰"), _PERCENT)
        self._words |= dict.fromkeys(language.forms.months, _MONTH)
        self._words |= dict.fromkeys(language.month_words, _MONTH_WORD)
        self._words |= dict.fromkeys(language.clock_words, _CLOCK)
        self._words |= dict.fromkeys(language.bar_words | {"/"}, _BAR)
        self._words |= dict.fromkeys([language.symbols["minus"][0][0][0], *"<>≤≥"], _SIGN)
        self._letters = Memo(self._letter)

    def among(self, words: Sequence[str], *, has_clock: bool) -> list[Span]:
        """`has_clock` says that the line had a time such as 7:30, whose two words look like any others."""
        letters = "".join(map(self._letters.__getitem__, words))
        return [
            Span(*found.span(), found.lastgroup or "")
            for found in (_NUMBER_BESIDE_CLOCK if has_clock else _NUMBER).finditer(letters)
        ]

    def _letter(self, word: str) -> str:
        figure = _FIGURE.fullmatch(word)
        return (figure and figure.lastgroup) or self._words.get(word, _OTHER)
