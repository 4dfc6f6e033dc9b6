"""Clock times: 8h30, 8 giờ, 5:20:35."""

from collections.abc import Iterator

from noiviet.normalizers.numerals import vocabulary
from noiviet.normalizers.writing.clause import Clause, Match
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.schemas.kinds import Kind


def matches(clause: Clause, at: int) -> Iterator[Match]:
    half = vocabulary().half
    for numeral in clause.numbers(at):
        end = at + numeral.length
        hour = numeral.digits.removesuffix(",5")
        if not hour.isdecimal() or len(hour) > 2 or int(hour) > 24:
            continue
        if clause.words[end] == "giờ" and hour == numeral.digits:
            yield from (Match(at, last, text) for last, text in _after_hour(clause, at, end + 1, hour))
        elif clause.words[end - 1] in half and _is_half_past(clause, at, end):
            yield Match(at, end, f"{hour}h30")
        elif clause.words[end] == "kém" and clause.is_cued(at, "before times"):
            yield from (Match(at, last, text) for last, text in _to_the_hour(clause, end + 1, hour))


def _after_hour(clause: Clause, start: int, at: int, hour: str) -> Iterator[tuple[int, str]]:
    if clause.words[at] in vocabulary().half:
        yield at + 1, f"{hour}h30"
    if clause.words[at] == "kém":
        yield from _to_the_hour(clause, at + 1, hour)
    for end, minute in _minutes(clause, at):
        for last, second in _minutes(clause, end):
            if clause.words[last] == "giây":
                yield last + 1, f"{hour}:{minute:02}:{second:02}"
        yield end, f"{hour}h{minute:02}"
    if _is_clock(clause, start, at):
        yield at, f"{hour}h" if clause.is_span else f"{hour} giờ"


def _to_the_hour(clause: Clause, at: int, hour: str) -> Iterator[tuple[int, str]]:
    for end, minute in clause.integers(at, 1, 59):
        is_minutes = clause.words[end] == "phút"
        is_count = clause.unit(end) or clause.precedes(end, "counted")
        if is_minutes or (int(minute) % 5 == 0 and not is_count):
            earlier = 12 if hour == "1" else (int(hour) - 1) % 24
            yield end + is_minutes, f"{earlier}h{60 - int(minute):02}"


def _minutes(clause: Clause, at: int) -> Iterator[tuple[int, int]]:
    known, words = vocabulary(), clause.words
    if words[at] in known.no_tens and words[at + 1] in known.after_no_tens:
        yield at + 2 + (words[at + 2] == "phút"), known.after_no_tens[words[at + 1]]
    if words[at : at + 2] == ("không", "không"):
        yield at + 2 + (words[at + 2] == "phút"), 0
    for end, minute in clause.integers(at, 0, 59):
        if words[end] == "tháng" and clause.numbers(end + 1):  # a date follows the hour
            return
        if words[end] == "phút":
            yield end + 1, int(minute)
        elif words[end] == "giây":
            if words[at - 1] != "giờ":
                yield end, int(minute)
        elif (len(minute) == 2 or clause.is_span) and not clause.is_measured(end):
            yield end, int(minute)


def _is_half_past(clause: Clause, start: int, end: int) -> bool:
    is_amount = clause.unit(end) or clause.precedes(end, "counted")
    return _is_clock(clause, start, end) or (clause.follows(start, "before half hours") and not is_amount)


def _is_clock(clause: Clause, start: int, end: int) -> bool:
    """Whether hours tell the time, and do not measure it."""
    return clause.is_cued(start, "before times") or clause.precedes(end, "after times")


GRAMMAR = Grammar(
    kinds=(Kind.TIME,),
    in_span=lambda span: matches(span, 0),
    in_text=matches,
    followers=lambda: ["giờ", "kém"],
)
