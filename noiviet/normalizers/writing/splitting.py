"""Where one number ends and the next begins, in a run of number words.

Each way to cut the run has a cost, counted in ordinary numbers: `một trăm năm` costs 1.3 as a hundred
years and 1.6 as 150. The cheapest cut wins.
"""

import re
from enum import IntEnum, auto
from functools import lru_cache
from math import inf
from typing import NamedTuple

from noiviet.normalizers.numerals import Manner, Numeral, numerals_at
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.dates import MODERN_YEAR

YEAR = re.compile(MODERN_YEAR)
LONGEST_YEAR = 7  # words
EVERYDAY_DIGITS = ("không", "một", "năm")

_BEFORE_A_DIGIT = known.TEN | known.TENS | known.NO_TENS | known.DECIMAL_MARKS
_NUMBER = 1
_CLIPPED = 1.2
_SPLIT_ONCE_MORE = 1.1  # makes a number dearer than the two that it could be
_WORTH_TRYING = 1.25  # how much dearer than the best a cut may be, and still be taken if its context fits
# A word on its own costs little if it is also an everyday word, and much if it is a stranded part.
_ALONE = {"năm": 0.3, "không": 0.6, "một": 0.8, "tư": 1.5, "linh": 1.5, "lẻ": 1.5, "chấm": 1.5}
_SIGN = 0.5
_HALF = 2
_STRANDED = 5
_BEFORE_A_YEAR = -0.1  # `năm`
_SHORT_STRINGS = {2: 3, 3: 1.9}  # said one by one, by the number of digits
_LONG_STRING = 2.3
_TWO_GUESSES = 2.9  # ba bảy ba tám is likelier 37 or 38
_CUT_AFTER_THOUSANDS = 0.1
_ZERO_PADDED = 1.5


class Next(IntEnum):
    """What comes after the run."""

    UNIT = auto()
    NOUN = auto()
    OTHER = auto()


class _Cut(NamedTuple):
    cost: float
    openings: tuple[Numeral, ...]


def likely_numbers(run: tuple[str, ...], then: Next) -> tuple[Numeral, ...]:
    """The unsigned numbers that can begin the run, the likeliest first."""
    return _cut(run, then).openings


def is_year(numeral: Numeral) -> bool:
    return bool(YEAR.fullmatch(numeral.digits))


def is_rough(low: int, high: int) -> bool:
    """Whether two small numbers are said together for a guess: hai ba, ba năm, năm bảy, năm mười."""
    return high == low + 1 or (low, high) in ((3, 5), (5, 7), (5, 10))


def is_one_by_one(words: tuple[str, ...], digits: str) -> bool:
    return len(words) == len(digits) and known.LONE_DIGITS.issuperset(words)


def is_grouped(words: tuple[str, ...], numeral: Numeral) -> bool:
    """Whether a number is several others joined, which is likelier a list of them."""
    is_said_year = len(numeral.digits) == 4 and " ".join(words[:2]) in ("một tám", "một chín", "hai không")
    return numeral.style is Manner.DIGITS and not is_said_year and not is_one_by_one(words, numeral.digits)


@lru_cache(maxsize=1 << 16)
def _cut(run: tuple[str, ...], then: Next) -> _Cut:
    if not run:
        return _Cut(0, ())
    numerals = () if run[0] in known.MINUS else numerals_at(run)
    # No cut is worth pricing that strands a word, if another strands none.
    whole = [numeral for numeral in numerals if not _strands(run, numeral.length)]
    priced = [(_cost(run, n, then) + _cut(run[n.length :], then).cost, n) for n in whole or numerals]
    priced.sort(key=lambda opening: round(opening[0], 2))
    best = priced[0][0] if priced else inf
    if best > _NUMBER and not (best < _STRANDED and _strands(run, 1)):
        best = min(best, _word_cost(run, then) + _cut(run[1:], then).cost)
    return _Cut(best, tuple(numeral for cost, numeral in priced if cost <= best + _WORTH_TRYING))


def _strands(run: tuple[str, ...], at: int) -> bool:
    return at < len(run) and run[at] in known.MULTIPLIERS


def _word_cost(run: tuple[str, ...], then: Next) -> float:
    word = run[0]
    if word not in known.DIGITS and word not in known.TEN:
        return _SIGN if word in known.MINUS else _HALF if word in known.HALF else _ALONE.get(word, _STRANDED)
    if then is Next.UNIT and len(run) == 1:
        return _NUMBER
    years = filter(is_year, likely_numbers(run[1:], then)[:1]) if word == "năm" else ()
    if any(then is not Next.UNIT or year.length < len(run) - 1 for year in years):  # but năm hai nghìn đồng
        return _BEFORE_A_YEAR
    return _ALONE.get(word, _NUMBER)


def _cost(run: tuple[str, ...], numeral: Numeral, then: Next) -> float:
    words = run[: numeral.length]
    if len(words) == 1:
        return _word_cost(run, then)
    following = then if words == run else Next.OTHER
    whole, _, fraction = numeral.digits.partition(",")
    if numeral.style is not Manner.DIGITS:
        cost = _CLIPPED if numeral.style is Manner.CLIPPED else _NUMBER
    else:
        cost = inf if fraction or is_grouped(words, numeral) else _string_cost(words, whole)
    if following is not Next.UNIT and _may_end_in_a_word(words, numeral):
        cost += _ALONE[words[-1]] + 0.1
    if following is not Next.UNIT and _hides_a_year(words, following):
        cost += _SPLIT_ONCE_MORE
    if known.SCALES.get(words[-1]) == 1000 and run[len(words) :][:1] not in ((), ("năm",), ("một",)):
        cost += _CUT_AFTER_THOUSANDS
    if not fraction and (skips_a_place(words, whole) or _starts_again(words)):
        cost += _SPLIT_ONCE_MORE
    return cost


def _string_cost(words: tuple[str, ...], digits: str) -> float:
    if YEAR.fullmatch(digits):
        return _NUMBER
    if len(digits) == 2 and digits[0] == "0":
        return _ZERO_PADDED
    if len(digits) == 4 and digits[0] == digits[2] > "1" and 0 < int(digits[3]) - int(digits[1]) < 3:
        return _TWO_GUESSES
    if len(digits) == 4 and words[1] not in known.DIGITS:  # năm lăm sáu bốn
        return _TWO_GUESSES
    is_years = len(digits) == 3 and words[1] == "năm"  # hai năm sáu tháng
    return _LONG_STRING if is_years else _SHORT_STRINGS.get(len(digits), _LONG_STRING)


def _may_end_in_a_word(words: tuple[str, ...], numeral: Numeral) -> bool:
    """Whether the last word is `năm`, `không` or `một`, and the number would be whole without it."""
    if words[-1] not in EVERYDAY_DIGITS or words[-2] in _BEFORE_A_DIGIT:
        return False
    if not known.DECIMAL_MARKS.isdisjoint(words):
        return numeral.digits.endswith(",55")  # hai phẩy năm năm
    return not is_year(numeral) and not (len(words) > 2 and words[-2] == "không" != words[-1])


def _hides_a_year(words: tuple[str, ...], then: Next) -> bool:
    """hai tỷ năm hai nghìn mười sáu; lần thứ sáu hai nghìn mười bảy"""
    return any(
        words[at - 1] == "năm" or (then is Next.OTHER and "2000" < numeral.digits < "2040")
        for at in range(max(len(words) - LONGEST_YEAR, 1), len(words) - 2)
        if words[at] in ("một", "hai")
        for numeral in numerals_at(words, at)
        if is_year(numeral) and at + numeral.length == len(words)
    )


def skips_a_place(words: tuple[str, ...], digits: str) -> bool:
    """`hai triệu ba mươi` is seldom 2.000.030, which would be said with `không trăm`."""
    names_the_gap = "không" in words or not known.NO_TENS.isdisjoint(words)
    return len(digits) > 6 and digits[-6:-3] == "000" and digits[-3:] != "000" and not names_the_gap


def _starts_again(words: tuple[str, ...]) -> bool:
    """In tám trăm một triệu and năm trăm nghìn hai triệu, another number has begun."""
    if len(words) < 4:
        return False
    if words[-1] in known.DIGITS:  # nobody says chín trăm nghìn ba for 900.300
        return words[-2] in known.SCALES and words[-3] in known.HUNDRED
    if words[-1] not in known.SCALES or words[-2] not in known.DIGITS:
        return False
    below, last = known.POWERS.get(words[-3]), known.SCALES[words[-1]]
    return below is not None and below < last and (words[-2] == "một" or (below, last) == (1000, 10**6))
