"""Clock times: 8h30, 8 giờ, 5:20:35."""

from collections.abc import Iterator

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match
from noiviet.schemas.kinds import Kind


def matches(clause: Clause, at: int) -> Iterator[Match]:
    for numeral in clause.numbers(at):
        end, digits = at + numeral.length, numeral.digits.removesuffix(",5")
        if not digits.isdecimal() or len(digits) > 2 or int(digits) > 24:
            continue
        if clause.words[end] == "giờ" and digits == numeral.digits:
            yield from _after_hour(clause, Match(at, end + 1, digits))
        elif clause.words[end - 1] in known.HALF and _is_half_past(clause, at, end):
            yield Match(at, end, f"{digits}h30")
        elif clause.words[end] == "kém":
            times = _to_the_hour(clause, Match(at, end, digits))
            yield from (time for time in times if _is_clock(clause, at, time.end))


def _after_hour(clause: Clause, hour: Match) -> Iterator[Match]:
    if clause.words[hour.end] in known.HALF:
        yield Match(hour.start, hour.end + 1, f"{hour.text}h30")
    if clause.words[hour.end] == "kém":
        yield from _to_the_hour(clause, hour)
    for minute in _minutes(clause, hour.end):
        for second in _minutes(clause, minute.end):
            if clause.words[second.end] == "giây":
                yield Match(hour.start, second.end + 1, f"{hour.text}:{minute.text:0>2}:{second.text:0>2}")
        yield Match(hour.start, minute.end, f"{hour.text}h{minute.text:0>2}")
    if _is_clock(clause, hour.start, hour.end):
        yield hour._replace(text=f"{hour.text} giờ")


def _to_the_hour(clause: Clause, hour: Match) -> Iterator[Match]:
    for left in clause.integers(hour.end + 1, 1, 59):
        is_minutes = clause.words[left.end] == "phút"
        if is_minutes or (int(left.text) % 5 == 0 and not clause.is_counted(left.end)):
            earlier = 12 if hour.text == "1" else (int(hour.text) - 1) % 24
            yield Match(hour.start, left.end + is_minutes, f"{earlier}h{60 - int(left.text):02}")


def _minutes(clause: Clause, at: int) -> Iterator[Match]:
    words = clause.words
    if words[at] in known.NO_TENS and words[at + 1] in known.AFTER_NO_TENS:
        yield Match(at, at + 2 + (words[at + 2] == "phút"), str(known.AFTER_NO_TENS[words[at + 1]]))
    if words[at : at + 2] == ("không", "không"):
        yield Match(at, at + 2 + (words[at + 2] == "phút"), "0")
    for minute in clause.integers(at, 0, 59):
        following = words[minute.end]
        if following == "tháng" and clause.numbers(minute.end + 1):  # a date follows the hour
            return
        if following == "phút":
            yield minute._replace(end=minute.end + 1)
        elif following == "giờ" and int(minute.text) <= 24 and not clause.precedes(minute.end, "time zones"):
            return  # tám giờ mười giờ
        elif following == "giây":
            if words[at - 1] != "giờ":
                yield minute
        elif (len(minute.text) == 2 or clause.is_span) and not clause.is_measured(minute.end):
            yield minute


def _is_half_past(clause: Clause, start: int, end: int) -> bool:
    is_cued = clause.follows(start, "before half hours") and not clause.is_counted(end)
    return is_cued or _is_clock(clause, start, end)


def _is_clock(clause: Clause, start: int, end: int) -> bool:
    """Whether hours tell the time, and do not measure it."""
    return clause.is_cued(start, "before times") or clause.precedes(end, "after times")


GRAMMAR = Grammar((Kind.TIME,), in_text=matches, followers=["giờ", "kém"])
