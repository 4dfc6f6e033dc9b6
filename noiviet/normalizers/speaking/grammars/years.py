"""Years, which have more readings than other numbers."""

from collections.abc import Callable
from functools import cache

from noiviet.normalizers.reading import Reading, Weights, either, weight
from noiviet.normalizers.speaking.grammars.number_words import (
    after_hundreds,
    below_100,
    cardinal,
    digit_by_digit,
    unit_after_tens,
    word,
)


@cache
def say_year(year: str) -> Reading:
    if len(year) != 4:
        return digit_by_digit(year) if year[0] == "0" else cardinal(int(year))
    return say_years(year, "", "")


def say_years(first: str, link: Reading, last: str) -> Reading:
    """One year, or two in the same style."""
    years = [year for year in (first, last) if year]
    options = []
    for style, weights in _YEAR_STYLES:
        head, *tail = said = [style(year) for year in years]
        if all(said):
            options.append(((head or "", link, *filter(None, tail)), weights))
    return either(*options)


def _in_full(year: str) -> Reading:
    """`hai nghìn không trăm mười tám`"""
    return _thousands(year, (word(0), word(100))) or cardinal(int(year))


def _thousands(year: str, hundreds: Reading = "") -> Reading | None:
    """`hai nghìn mười tám`"""
    if year[1] != "0" or year.endswith("00"):
        return None
    return (word(year[0]), word(1000), hundreds, after_hundreds(int(year[2:]), may_shorten=bool(hundreds)))


def _with_short_gap(year: str) -> Reading | None:
    """`hai nghìn không mười sáu`"""
    if year[:2] != "20" or year[2] == "0":
        return None
    return (word(2), word(1000), word(0), below_100(int(year[2:])))


def _with_short_tens(year: str) -> Reading | None:
    """`hai nghìn hai mốt`, which only a year's place in its sentence tells from 2.210"""
    is_short = year[:3] == "202" and year[3] != "0"
    return (word(2), word(1000), word(2), unit_after_tens(int(year[3]))) if is_short else None


def _in_pairs(year: str) -> Reading | None:
    """`hai không mười tám`, `một chín chín lăm`"""
    if not 1900 < int(year) < 2100 or year[2:] == "00":
        return None
    if year[2] == "0":
        return (digit_by_digit(year[:2]), after_hundreds(int(year[3])))
    if year[:2] == "19" and year[2] != "1" and year[3] != "0":
        return (digit_by_digit(year[:3]), unit_after_tens(int(year[3])))
    return (digit_by_digit(year[:2]), below_100(int(year[2:])))


def _by_digit(year: str) -> Reading | None:
    return digit_by_digit(year) if 1900 < int(year) < 2100 and year != "2000" else None


_YEAR_STYLES: tuple[tuple[Callable[[str], Reading | None], Weights], ...] = (
    (_in_full, weight(1)),
    (_thousands, weight(0.25)),
    (_in_pairs, weight(0.6, "casual")),
    (_by_digit, weight(0.2, "casual")),
    (_with_short_gap, weight(0.05, "conversational")),
    (_with_short_tens, weight(0.05, "conversational")),
)
