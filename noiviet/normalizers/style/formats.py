"""Turns a span's default writing into its writing in any style. No value changes."""

import re

from noiviet.normalizers.style.abbreviations import cased, is_said_in_full
from noiviet.normalizers.style.amounts import in_full, in_notation
from noiviet.normalizers.style.calendar import styled_dates, styled_times
from noiviet.normalizers.style.choices import DEFAULT, Style
from noiviet.normalizers.style.units import styled_units
from noiviet.normalizers.text import number_words as known
from noiviet.schemas.kinds import Kind

_AMOUNTS = {Kind.CARDINAL, Kind.ORDINAL, Kind.DECIMAL, Kind.PERCENT, Kind.MONEY, Kind.MEASURE, Kind.FRACTION}
_BETWEEN_ENDS = re.compile(rf"(?<=[^ ])-| ({'|'.join(sorted(known.TO))}) ")


def styled(text: str, kind: Kind, style: Style, spoken: str = "", before: str = "") -> str:
    """`text` is what the rules write by default.

    Where a style asks for words, they are taken from `spoken`, the span's own. `before` is the word before
    the span, which tells a quarter from a month.

    >>> styled("8h30-9h15", Kind.RANGE, Style(time="8:30", range="10 đến 20"))
    '8:30 đến 9:15'
    """
    if style == DEFAULT:
        return text
    if kind == Kind.ABBREVIATION and style.abbreviations == "none" and is_said_in_full(spoken):
        return cased(spoken)
    if kind == Kind.DATE:
        return styled_dates(text, style, spoken, before)
    if kind == Kind.TIME:
        return styled_times(text, style)
    if kind == Kind.RANGE and _BETWEEN_ENDS.search(text):
        return _range(text, style, spoken, before)
    return _amount(in_full([text], style)[0], style, spoken) if kind in _AMOUNTS else text


def _amount(text: str, style: Style, spoken: str) -> str:
    return in_notation(styled_units(text, style, spoken), style, spoken)


def _range(text: str, style: Style, spoken: str, before: str) -> str:
    low, joiner, high = _BETWEEN_ENDS.split(text, maxsplit=1)
    ends = [
        _amount(styled_times(styled_dates(end, style, spoken, before), style), style, spoken)
        for end in in_full([low, high], style)
    ]
    if not joiner and style.range == "10 đến 20":  # but `hai ba hôm` says no such word
        joiner = next((word for word in spoken.split() if word in known.TO), "") if spoken else "đến"
    if joiner:
        return f" {joiner} ".join(ends)
    has_dashes = any("-" in end[1:] for end in ends)  # 16 - 24-2
    return (" - " if has_dashes else "-").join(ends)
