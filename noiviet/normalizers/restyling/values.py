"""Whether two writings of a span have the same value. Speech can be ambiguous, and the source is not."""

import re
from decimal import Decimal
from math import prod

from noiviet.normalizers.text import figures, romans
from noiviet.normalizers.text import number_words as known
from noiviet.schemas.kinds import Kind

_FIGURE = re.compile(
    rf"(?P<sign>(?<!\S)(?<!\S )-)?(?P<digits>\d+(?:[.,]\d+| \d{{3}}\b)*)"
    rf"(?P<scales>(?: ?(?i:{figures.SCALE})(?![^\W\d]))*)"
)
_ROMAN = re.compile(rf"\b{romans.ANY}\b")
_NO_VALUE = re.compile(r"(?<=[mM])[23]\b|(?<=\d[hHg:])00\b")  # m2, 8h00
_AS_DECIMAL = re.compile(r"\b([12])m(\d\d|[14-9])\b()|\b(\d+)(tr|k)(\d{1,3})\b")  # 1m75, 2tr5
_SPACING = re.compile(r"[ .]|(?<=[^\W\d])-(?=\d)")


def same_values(source: str, text: str, kind: Kind, spoken: str) -> bool:
    """`text` is in the default style, and `source` in any."""
    if kind is Kind.DIGITS:
        return re.sub(r"[ .-]", "", source) == re.sub(r"[ .-]", "", text)
    if kind is Kind.CODE:
        return _SPACING.sub("", source) == _SPACING.sub("", text)
    words = spoken.split()
    if kind in (Kind.DATE, Kind.TIME, Kind.SCORE, Kind.ROMAN) or (
        kind is Kind.RANGE and "/" in text and "tháng" in words[1:] and not re.search(r"/[^\W\d]", text)
    ):
        ours, theirs = _whole_numbers(source), _whole_numbers(text)
        return sorted(ours) == sorted(theirs) if kind is Kind.DATE else ours == theirs
    is_decimal = not known.DECIMAL_MARKS.isdisjoint(words)
    is_range = kind is Kind.RANGE
    keeps_slashes = text.count("/") >= source.count("/")
    return keeps_slashes and _amounts(source, is_decimal, is_range) == _amounts(text, is_decimal, is_range)


def _in_digits(text: str) -> str:
    return _ROMAN.sub(lambda numeral: str(romans.value(numeral[0])), text)


def _whole_numbers(text: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", _NO_VALUE.sub("", _in_digits(text)))))


def _amounts(text: str, is_decimal: bool, is_range: bool) -> list[Decimal | str]:
    text = _AS_DECIMAL.sub(lambda it: f"{it[1] or it[4]},{it[2] or it[6]}{it[5] or ''}", text)
    text = _NO_VALUE.sub("", text if re.search(r"\d", text) else _in_digits(text))
    found = list(_FIGURE.finditer(text))
    scales = [prod(map(figures.scale_of, figure["scales"].split())) for figure in found]
    values = [_value(figure["digits"], is_decimal) for figure in found]
    if None in values:
        return [figure[0] for figure in found]
    amounts = [
        value * (-1 if it["sign"] else 1)
        for value, it in zip(values, found, strict=True)
        if value is not None
    ]
    if is_range and len(amounts) > 1 and scales[0] == 1 and amounts[0] < amounts[1]:
        scales[0] = scales[1]  # 2-3 triệu
    return [amount * scale for amount, scale in zip(amounts, scales, strict=True)]


def _value(figure: str, is_decimal: bool) -> Decimal | None:
    """1,250 is over a thousand, unless a comma is said."""
    ours, english = figures.value_in(figure, ","), figures.value_in(figure, ".")
    value = english if not ours or (english and "," in ours and not is_decimal) else ours
    return Decimal(value.replace(",", ".")) if value else None
