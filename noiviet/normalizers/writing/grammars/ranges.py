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

ZEROS = {"mươi": "0", "chục": "0", "trăm": "00"}
_BARE = re.compile(r"-?\d[\d.,]*")
LEADING = re.compile(r"-?\d[\d.]*")


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    for low in amounts(clause, at):
        if clause.words[low.end] in known.TO:
            for high in ends(clause, low.end + 1):
                if _rises(clause, low, high):
                    start = at - (clause.words[at - 1] in known.EARLY_DAY and "/" in high.text)
                    yield Match(start, high.end, joined(clause, low, high))
                break
    if clause.words[at + 1] in known.EVERY:
        yield from _years(clause, at)


def in_span(span: KnownSpan) -> Iterator[Match]:
    at = int(span.words[0] == "từ")
    yield from _years(span, at)
    yield from _years_apart(span, at)
    for low in ends(span, at):
        for high in ends(span, low.end + (span.words[low.end] in known.TO)):
            yield Match(0, high.end, "từ " * at + _as_in_text(span, at, low, high))


def _years_apart(span: KnownSpan, at: int) -> Iterator[Match]:
    """2000-2008, though either alone could be a count."""
    for first in filter(is_year, span.likeliest(at)):
        end = at + first.length
        for last in (
            span.integers(end + 1, int(first.digits) + 1, 2100) if span.words[end] in known.TO else ()
        ):
            if int(first.digits) % 100 or int(last.text) % 100:
                yield Match(0, last.end, "từ " * at + f"{first.digits}-{last.text}")


def _as_in_text(span: KnownSpan, at: int, low: Match, high: Match) -> str:
    """Running text has a dash only between a bare number and the next: 10-20%, but 10% đến 20%."""
    is_joined = span.words[low.end] in known.TO
    first, last = _noun(span, at), _noun(span, low.end + is_joined)
    if is_joined and (last or not _BARE.fullmatch(low.text)):
        return f"{first}{low.text} {span.words[low.end]} {last}{high.text}"
    return first + joined(span, low, high._replace(text=last + high.text))


def _noun(span: KnownSpan, at: int) -> str:
    return f"{span.words[at]} " if span.words[at] in ("ngày", "tháng") else ""


def ends(clause: Clause, at: int) -> Iterator[Match]:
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
    first, last = LEADING.match(low.text), LEADING.match(high.text)
    is_mixed = bool(YEAR.fullmatch(low.text)) != bool(YEAR.fullmatch(high.text))
    is_year_word = high.text == "5" and clause.numbers(high.end)  # đến năm hai nghìn
    is_clock = clause.words[low.end - 1] in known.HALF and "giờ" in clause.words[high.start : high.end]
    if not first or not last or is_clock or " " in low.text or is_mixed or is_year_word:
        return False
    bottom, top = (int(bound[0].replace(".", "")) for bound in (first, last))
    word = clause.words[low.start] if low.end - low.start == 1 else ""
    if word == "không" and not clause.follows(low.start, "before ranges"):
        return False
    if word == "năm" and (top > 30 or clause.words[high.start] == "năm"):
        return False
    return bottom < top or (bottom == top and "," in high.text)


def _with_shared_place(clause: Clause, low: Match, high: Match) -> Match:
    """hai đến ba trăm starts at 200. With `đến`, hai đến ba mươi may well start at 2."""
    digit, place = clause.words[high.start : high.start + 2]
    is_shared = place in ZEROS and (place != "mươi" or low.end == high.start)
    if not is_shared or len(low.text) > 1 or not 0 < int(low.text) < known.DIGITS.get(digit, 0):
        return low
    is_round = re.match(rf"\d{ZEROS[place]}(?![\d,]|\.(?!000))", high.text)
    return low._replace(text=low.text + ZEROS[place]) if is_round else low


def joined(clause: Clause, low: Match, high: Match) -> str:
    low = _with_shared_place(clause, low, high)
    # In hai trăm đến ba trăm nghìn, the scale belongs to both.
    scale = next((word for word in clause.words[high.start : high.end] if word in known.SCALES), "")
    shared = re.fullmatch(r"(\d{1,3})\.000( .*|)", high.text)
    if shared and low.text.isdecimal() and int(low.text) < int(shared[1]):
        return f"{low.text}-{shared[1]} {scale}{shared[2]}"
    return f"{low.text} đến {high.text}" if high.text.startswith("-") else f"{low.text}-{high.text}"


GRAMMAR = Grammar((Kind.RANGE,), in_span, in_text, followers=known.TO)
