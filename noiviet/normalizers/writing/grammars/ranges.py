"""Ranges: 10-20%, 16-24/2, 13-15h, 2016-2020."""

import re
from collections.abc import Iterator

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.grammars import dates, measures, times
from noiviet.normalizers.writing.grammars.notation import amounts
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.splitting import YEAR, is_year
from noiviet.schemas.kinds import Kind

_UP_TO_TEN = known.DIGITS | dict.fromkeys(known.TEN, 10)
_ROUGH_PLACES = {"chục": "0", "trăm": "00"}
_BARE = re.compile(r"-?\d[\d.,]*")
_LEADING = re.compile(r"-?\d[\d.]*")


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    for low in amounts(clause, at):
        if clause.words[low.end] in known.TO:
            for high in _ends(clause, low.end + 1):
                if _rises(clause, low, high):
                    start = at - (clause.words[at - 1] in known.EARLY_DAY and "/" in high.text)
                    yield Match(start, high.end, _joined(clause, low, high))
                break
    if clause.words[at + 1] in known.EVERY:
        yield from _years(clause, at)
        yield from _rough_counts(clause, at)


def _rough_counts(clause: Clause, at: int) -> Iterator[Match]:
    """`hai ba hôm` is two or three days, and not 23."""
    low, high = _UP_TO_TEN.get(clause.words[at]), _UP_TO_TEN.get(clause.words[at + 1])
    if not low or not high or not clause.numbers(at) or clause.follows(at, "labels"):
        return
    noun, after = clause.words[at + 2 : at + 4]
    if low == 5 and high in (7, 10) and clause.precedes(at + 2, "short times"):
        yield Match(at, at + 2, f"{low}-{high}")
    if high != low + 1:
        return
    if noun in _ROUGH_PLACES or noun in known.SCALES:
        yield from _rough_amounts(clause, at, low)
        return
    if clause.words[at - 1] == "cấp":  # of wind
        is_rough = noun not in known.EVERY
    else:
        is_date = clause.numbers(at + 3) or (noun == "tháng" and after in ("tư", "năm"))
        is_years = high == 5 and noun != "năm"  # bốn năm ngày càng
        is_rough = low > 1 and clause.precedes(at + 2, "roughly counted") and not is_date and not is_years
    if is_rough:
        yield Match(at, at + 2, f"{low}-{high}")


def _rough_amounts(clause: Clause, at: int, low: int) -> Iterator[Match]:
    """`bảy tám trăm` is 700-800. With `năm` or `một` first, a word such as `khoảng` must show it."""
    zeros = _ROUGH_PLACES.get(clause.words[at + 2], "")
    after, later = clause.words[at + 3 : at + 5]
    is_everyday = after in ("một", "năm") and later not in known.EVERY  # hai ba triệu một tháng
    goes_on = after in known.EVERY and after not in known.SCALES and not is_everyday
    is_plain = low not in (1, 4, 5) and clause.words[at - 1] not in known.EVERY
    if (is_plain or clause.follows(at, "roughly")) and not goes_on:
        yield Match(at, at + 2 + bool(zeros), f"{low}{zeros}-{low + 1}{zeros}")


def in_span(span: KnownSpan) -> Iterator[Match]:
    at = int(span.words[0] == "từ")
    yield from _years(span, at)
    for low in _ends(span, at):
        for high in _ends(span, low.end + (span.words[low.end] in known.TO)):
            yield Match(0, high.end, "từ " * at + _as_in_text(span, at, low, high))


def _as_in_text(span: KnownSpan, at: int, low: Match, high: Match) -> str:
    """Running text has a dash only between a bare number and the next: 10-20%, but 10% đến 20%."""
    is_joined = span.words[low.end] in known.TO
    first, last = _noun(span, at), _noun(span, low.end + is_joined)
    if is_joined and (last or not _BARE.fullmatch(low.text)):
        return f"{first}{low.text} {span.words[low.end]} {last}{high.text}"
    return first + _joined(span, low, high._replace(text=last + high.text))


def _noun(span: KnownSpan, at: int) -> str:
    return f"{span.words[at]} " if span.words[at] in ("ngày", "tháng") else ""


def _ends(clause: Clause, at: int) -> Iterator[Match]:
    at += clause.is_span and clause.words[at] in ("ngày", "tháng")
    at += clause.words[at] in known.EARLY_DAY
    yield from dates.days(clause, at)
    if clause.is_span:
        yield from (date for date in dates.months(clause, at) if "/" in date.text)
    yield from times.matches(clause, at)
    for amount in amounts(clause, at):
        yield from measures.with_unit(clause, amount)
        yield amount


def _years(clause: Clause, at: int) -> Iterator[Match]:
    """Seasons and terms are said with nothing between their years."""
    for first in filter(is_year, clause.likeliest(at)):
        for last in clause.integers(at + first.length, int(first.digits) + 1, int(first.digits) + 100):
            if not clause.unit(last.end):
                yield Match(at, last.end, f"{first.digits}-{last.text}")
        following = int(first.digits) % 100 + 1
        for last in clause.integers(at + first.length, following, following):
            if clause.is_near(at, "seasons") and not clause.precedes(last.end, "counted"):
                yield Match(at, last.end, f"{first.digits}-{last.text}")


def _rises(clause: Clause, low: Match, high: Match) -> bool:
    """Whether two numbers bound a range, unlike those of `năm 2017 đến 20 nước`."""
    first, last = _LEADING.match(low.text), _LEADING.match(high.text)
    is_mixed = bool(YEAR.fullmatch(low.text)) != bool(YEAR.fullmatch(high.text))
    is_year_word = high.text == "5" and clause.numbers(high.end)  # đến năm hai nghìn
    if not first or not last or " " in low.text or is_mixed or is_year_word:
        return False
    bottom, top = (int(bound[0].replace(".", "")) for bound in (first, last))
    word = clause.words[low.start] if low.end - low.start == 1 else ""
    if word == "không" and not clause.follows(low.start, "before ranges"):
        return False
    if word == "năm" and (top > 30 or clause.words[high.start] == "năm"):
        return False
    return bottom < top or (bottom == top and "," in high.text)


def _joined(clause: Clause, low: Match, high: Match) -> str:
    # In hai trăm đến ba trăm nghìn, the scale belongs to both.
    scale = next((word for word in clause.words[high.start : high.end] if word in known.SCALES), "")
    shared = re.fullmatch(r"(\d{1,3})\.000( .*|)", high.text)
    if shared and low.text.isdecimal() and int(low.text) < int(shared[1]):
        return f"{low.text}-{shared[1]} {scale}{shared[2]}"
    return f"{low.text} đến {high.text}" if high.text.startswith("-") else f"{low.text}-{high.text}"


GRAMMAR = Grammar((Kind.RANGE,), in_span, in_text, followers=known.TO)
