"""Figures in a style: their separators, and whether a scale stays a word."""

import re
from decimal import Decimal
from math import prod

from noiviet.normalizers.style.choices import Style
from noiviet.normalizers.text import figures
from noiviet.normalizers.text import number_words as known

_SEPARATORS = {  # from the default's
    "1.234,5": {},
    "1234,5": str.maketrans({".": ""}),
    "1 234,5": str.maketrans({".": " "}),
    "1,234.5": str.maketrans({".": ",", ",": "."}),
}
_FIGURE = r"(?<![\d.,])(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?(?![.,]?\d)"
_ANY_FIGURE = re.compile(_FIGURE)
_LAST_FIGURE = re.compile(f"{_FIGURE}$")
_SCALED = re.compile(rf"({_FIGURE})((?: (?:{figures.SCALE_WORD})\b)+)")


def grouped(value: str) -> str:
    """A value in the default notation: "1234,5" gives "1.234,5"."""
    whole, comma, fraction = value.partition(",")
    return f"{int(whole):,}".replace(",", ".") + comma + fraction


def in_notation(text: str, style: Style, spoken: str) -> str:
    """Years and labels have no separator to change, and a version such as 1.234 keeps its point."""
    if "," not in text and text.count(".") == 1 and _is_a_version(spoken.split()):
        return text
    return _ANY_FIGURE.sub(lambda figure: figure[0].translate(_SEPARATORS[style.number]), text)


def _is_a_version(said: list[str]) -> bool:
    return not known.POINT.isdisjoint(said) and known.SCALES.keys().isdisjoint(said)


def in_full(ends: list[str], style: Style) -> list[str]:
    """One amount or the ends of a range, with each scale multiplied out if the style asks for it."""
    if style.large == "2,5 triệu":
        return ends
    low, high = _LAST_FIGURE.search(ends[0]), _SCALED.search(ends[-1])
    if len(ends) > 1 and low and high and _value(low[0]) < _value(high[1]):
        ends = [ends[0] + high[2], ends[-1]]  # in 2-3 triệu, the scale belongs to both
    return [_SCALED.sub(_multiplied, end) for end in ends]


def _multiplied(amount: re.Match[str]) -> str:
    scale = prod(map(figures.scale_of, amount[2].split()))
    return grouped(figures.times(figures.value_in(amount[1], ","), scale))


def _value(figure: str) -> Decimal:
    return Decimal(figure.replace(".", "").replace(",", "."))
