"""Dates: 2/9/1945, 2/9, tháng 4/2017, quý 1/2017."""

from collections.abc import Iterator

from noiviet.normalizers.numerals import Style
from noiviet.normalizers.writing.clause import Clause, Match
from noiviet.normalizers.writing.ordinals import ranks
from noiviet.normalizers.writing.splitting import YEAR

EARLY_DAY = ("mùng", "mồng")
LONGEST_MONTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
PERIODS = {"tháng": 12, "quý": 4, "quí": 4}


def matches(clause: Clause, at: int) -> Iterator[Match]:
    if clause.is_span:
        yield from _in_span(clause, at)
        return
    yield from days(clause, at)
    if (highest := PERIODS.get(clause.words[at - 1])) and not clause.follows(at - 1, "counts of months"):
        yield from _periods(clause, at, highest)


def days(clause: Clause, at: int) -> Iterator[Match]:
    for end, day in (
        [(at + 1, "5")] if clause.words[at : at + 2] == ("năm", "tháng") else clause.integers(at, 1, 31)
    ):
        if clause.words[end] != "tháng":
            continue
        start = at - (clause.words[at - 1] in EARLY_DAY)
        is_cued = clause.is_span or clause.follows(at, "before days")
        for last, month, year in _months(clause, end + 1, 12, is_cued):
            if int(day) <= LONGEST_MONTHS[int(month) - 1] and (
                is_cued or not _is_duration(clause, end, last)
            ):
                yield Match(start, last, f"{day}/{month}{year}")


def months(clause: Clause, at: int) -> Iterator[Match]:
    for end, month, year in _months(clause, at, 12):
        yield Match(at, end, month + year)


def _in_span(clause: Clause, at: int) -> Iterator[Match]:
    at += clause.words[at] == "ngày"
    at += clause.words[at] in EARLY_DAY
    yield from (Match(0, day.end, day.text) for day in days(clause, at))
    prefix = f"{clause.words[at]} " if clause.words[at] in PERIODS else ""
    yield from (Match(0, end, digits) for end, digits in clause.integers(at, 1000, 2199))
    yield from (Match(0, month.end, prefix + month.text) for month in months(clause, at + bool(prefix)))
    yield from (Match(0, end, digits) for end, digits in clause.integers(at, 1, 9999))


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
        if YEAR.fullmatch(digits) and (is_named or not (unit or numeral.style is Style.CLIPPED)):
            yield end, digits
        elif is_named and digits.isdecimal() and not unit:
            is_early = 100 <= int(digits) < 2200 and not clause.precedes(end, "counted")
            if is_early or (clause.is_span and len(digits) == 2):
                yield end, digits


def _is_duration(clause: Clause, month_word: int, end: int) -> bool:
    """ba tháng một lần, sáu tháng năm nay, chín tháng năm hai nghìn mười bảy"""
    first, second = clause.words[month_word + 1 : month_word + 3]
    if first == "năm" and second != "năm":
        return end > month_word + 2 or clause.precedes(end, "after year") or bool(clause.numbers(end))
    return clause.precedes(end, "durations") and not clause.precedes(end, "not counted")


def _periods(clause: Clause, at: int, highest: int) -> Iterator[Match]:
    for end, number, year in _months(clause, at, highest):
        word = clause.words[at]
        if word == "năm" and clause.words[at + 1] != "năm":  # also "months and years"
            if year or clause.precedes(end, "after year") or not clause.follows(at - 1, "before months"):
                continue
        elif word in ("nhất", "nhì") or (end == at + 1 and clause.follows(end, "ordinary ends")):
            continue
        if year or not (
            clause.precedes(end, "durations") or (word == "một" and clause.precedes(end, "counted"))
        ):
            yield Match(at, end, number + year)
