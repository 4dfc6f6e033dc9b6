"""What a figure is worth: 1.234,5 in Vietnamese notation, 1,234.5 in English, and 2tr with its scale.

A value is given as digits with no separator but the decimal comma, and with no zero dropped: "1234,50".
"""

import re

from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.number_words import SCALES
from noiviet.schemas.kinds import Kind

SHORT_SCALES = {"k": 10**3, "K": 10**3, "tr": 10**6, "Tr": 10**6}
ENGLISH_SCALES = {"M": 10**6, "B": 10**9, "bn": 10**9}  # only where an amount is expected: $5m
SCALE_WORD = "|".join(SCALES)
SCALE = "|".join([*SCALES, *filter(str.islower, SHORT_SCALES)])  # to be matched in any case
_CURRENCIES = [spelling for spelling, unit in lexicon.units().items() if unit.kind is Kind.MONEY]
CURRENCY_SIGNS = "".join(sign for sign in _CURRENCIES if len(sign) == 1 and not sign.isalpha())
TENTHS_FOLLOW = ("kg", "°", "°C", "độ")  # units that can be said in place of a decimal comma

_ANY_SCALE = {name.lower(): scale for name, scale in (SCALES | SHORT_SCALES | ENGLISH_SCALES).items()}
_NOTATIONS = {
    mark: re.compile(rf"(?P<whole>[1-9]\d{{0,2}}(?:[{gaps}]\d{{3}})+|\d+)(?P<rest>[{mark}]\d+)?")
    for mark, gaps in ((",", ".' "), (".", ",' "))
}


def value_in(figure: str, decimal_mark: str) -> str:
    """The value in one notation, or nothing if the figure does not fit it."""
    parts = _NOTATIONS[decimal_mark].fullmatch(figure)
    return re.sub(r"\D", "", parts["whole"]) + (parts["rest"] or "").replace(".", ",") if parts else ""


def values_of(figure: str) -> set[str]:
    """In either notation, so 1.250 has two. Spaces between thousands show that it is Vietnamese."""
    return {value for mark in ("," if " " in figure else ",.") if (value := value_in(figure, mark))}


def scale_of(written: str) -> int:
    """A scale's word or letters, in any case."""
    return _ANY_SCALE[written.strip().lower()]


def times(value: str, scale: int) -> str:
    """A value multiplied by a power of ten: "2,5" and 1000 give "2500"."""
    whole, _, fraction = value.partition(",")
    zeros = len(str(scale)) - 1
    whole = (whole + fraction[:zeros].ljust(zeros, "0")).lstrip("0") or "0"
    return f"{whole},{fraction[zeros:]}".rstrip(",")
