"""Dates: 2/9/1945, 2/9, tháng 4/2017, quý 1/2017."""

from collections.abc import Iterator

from noiviet.normalizers.numerals import Style
from noiviet.normalizers.writing.clause import Clause, Match, Span
from noiviet.normalizers.writing.grammars.ordinals import ranks
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.splitting import YEAR
from noiviet.schemas.kinds import Kind

EARLY_DAY = ("mùng", "mồng")
LONGEST_DAY = 3  # words
LONGEST_MONTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
PERIODS = {"tháng": 12, "quý": 4, "quí": 4}


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    if clause.words[at - 1] != "tháng":
        yield from days(clause, at)
    if clause.words[at - 1] in PERIODS and not _counts_months(clause, at - 1):
        yield from _periods(clause, at, PERIODS[clause.words[at - 1]])


def _counts_months(clause: Clause, at: int) -> bool:
    """sáu tháng is a duration, but in tháng mười tháng mười một the first number is a month of its own."""
    return clause.follows(at, "counts of months") and clause.words[at - 2] != "tháng"


def days(clause: Clause, at: int) -> Iterator[Match]:
    words = clause.words
    if "tháng" not in words[at + 1 : at + 1 + LONGEST_DAY]:
        return
    for end, day in [(at + 1, "5")] if words[at : at + 2] == ("năm", "tháng") else clause.integers(at, 1, 31):
        if words[end] != "tháng":
            continue
        is_cued = clause.is_cued(at, "before days")
        for last, month, year in _months(clause, end + 1, 12, is_cued):
            exists = int(day) <= LONGEST_MONTHS[int(month) - 1]
            if exists and (is_cued or not _is_duration(clause, Match(at, end, day), last)):
                yield Match(at - (words[at - 1] in EARLY_DAY), last, f"{day}/{month}{year}")


def months(clause: Clause, at: int) -> Iterator[Match]:
    for end, month, year in _months(clause, at, 12):
        yield Match(at, end, month + year)


def in_span(span: Span) -> Iterator[Match]:
    at = int(span.words[0] == "ngày")
    at += span.words[at] in EARLY_DAY
    yield from (Match(0, day.end, day.text) for day in days(span, at))
    prefix = f"{span.words[at]} " if span.words[at] in PERIODS else ""
    yield from (Match(0, end, digits) for end, digits in span.integers(at, 1000, 2199))
    yield from (Match(0, month.end, prefix + month.text) for month in months(span, at + bool(prefix)))
    yield from (Match(0, end, digits) for end, digits in span.integers(at, 1, 9999))


def _months(clause: Clause, at: int, highest: int, is_cued: bool = False) -> list[tuple[int, str, str]]:
    """The end, the digits and any `/year` of a month. Those with a year come first."""
    months = list(ranks(clause, at, highest))
    if clause.words[at] == "năm":
        months.append((at + 1, "5"))
    dated = [(last, month, f"/{year}") for end, month in months for last, year in _years(clause, end)]
    likeliest = clause.likeliest(at)
    # In tháng mười hai mươi người, the likeliest number tells where the month ends.
    whole = [(end, month, "") for end, month in months if not likeliest or end - at >= likeliest[0].length]
    return dated + (whole or [(end, month, "") for end, month in months[:1] if is_cued])


def _years(clause: Clause, at: int) -> Iterator[tuple[int, str]]:
    is_named = clause.words[at] == "năm"
    for numeral in clause.numbers(at + is_named):
        end, digits = at + is_named + numeral.length, numeral.digits
        unit = clause.unit(end)
        if YEAR.fullmatch(digits) and (is_named or not (unit or digits.endswith("00"))):
            yield end, digits
        elif is_named and digits.isdecimal() and not unit:
            is_early = 100 <= int(digits) < 2200 and numeral.style is not Style.DIGITS
            if (is_early and not clause.precedes(end, "counted")) or (clause.is_span and len(digits) == 2):
                yield end, digits


def _is_duration(clause: Clause, day: Match, end: int) -> bool:
    """ba tháng một lần, sáu tháng năm nay, chín tháng năm hai nghìn mười bảy"""
    first, second = clause.words[day.end + 1 : day.end + 3]
    if first == "năm" and second != "năm" and int(day.text) <= 12:
        return end > day.end + 2 or clause.precedes(end, "after year") or bool(clause.numbers(end))
    is_timed = first == "một" or clause.follows(day.start, "before durations")
    if is_timed and end == day.end + 2 and clause.precedes(end, "counted"):
        return True
    return clause.precedes(end, "durations") and not clause.precedes(end, "not counted")


def _periods(clause: Clause, at: int, highest: int) -> Iterator[Match]:
    for end, number, year in _months(clause, at, highest):
        word = clause.words[at]
        if word == "năm" and clause.words[at + 1] != "năm":  # also "months and years"
            if year or clause.precedes(end, "after year") or not clause.follows(at - 1, "before months"):
                continue
        elif word in ("nhất", "nhì") or (word != "năm" and clause.follows(end, "ordinary ends")):
            continue
        is_count = clause.precedes(end, "counted" if word == "một" else "times over")
        if year or not is_count:
            yield Match(at, end, number + year)


GRAMMAR = Grammar((Kind.DATE,), in_span, in_text, leaders=lambda: PERIODS, followers=lambda: ["tháng"])
