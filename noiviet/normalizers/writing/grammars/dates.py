"""Dates: 2/9/1945, 2/9, tháng 4/2017, quý 1/2017."""

from collections.abc import Iterator

from noiviet.normalizers.numerals import Manner
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.dates import exists
from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.grammars.ordinals import ranks
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.splitting import YEAR
from noiviet.schemas.kinds import Kind

LONGEST_DAY = 3  # words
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
    is_fifth = words[at : at + 2] == ("năm", "tháng")
    for day in [Match(at, at + 1, "5")] if is_fifth else clause.integers(at, 1, 31):
        if words[day.end] != "tháng":
            continue
        is_cued = clause.is_cued(at, "before days")
        for month in months(clause, day.end + 1, is_cued=is_cued):
            is_real = exists(day.text, month.text.partition("/")[0])
            if is_real and (is_cued or not _is_duration(clause, day, month.end)):
                yield Match(at - (words[at - 1] in known.EARLY_DAY), month.end, f"{day.text}/{month.text}")


def in_span(span: KnownSpan) -> Iterator[Match]:
    is_named = span.words[0] == "ngày"
    return (date._replace(text="ngày " * is_named + date.text) for date in _dates(span, int(is_named)))


def _dates(span: KnownSpan, at: int) -> Iterator[Match]:
    at += span.words[at] in known.EARLY_DAY
    yield from days(span, at)
    prefix = f"{span.words[at]} " if span.words[at] in PERIODS else ""
    yield from span.integers(at, 1000, 2199)
    yield from (Match(0, month.end, prefix + month.text) for month in months(span, at + bool(prefix)))
    yield from span.integers(at, 1, 9999)


def months(clause: Clause, at: int, highest: int = 12, *, is_cued: bool = False) -> list[Match]:
    """A month or a quarter, with any `/year`. Those with a year come first."""
    bare = list(ranks(clause, at, highest))
    if clause.words[at] == "năm":
        bare.append(Match(at, at + 1, "5"))
    if is_cued and clause.words[at] == "giêng":  # with no year it is the lunar month, and stays a word
        return list(_with_year(clause, Match(at, at + 1, "1")))
    dated = [dated for month in bare for dated in _with_year(clause, month)]
    likeliest = clause.likeliest(at)
    # In tháng mười hai mươi người, the likeliest number tells where the month ends.
    whole = [month for month in bare if not likeliest or month.end - at >= likeliest[0].length]
    return dated + (whole or (bare[:1] if is_cued else []))


def _with_year(clause: Clause, month: Match) -> Iterator[Match]:
    is_named = clause.words[month.end] == "năm" or (clause.is_span and clause.words[month.end] == "trên")
    for numeral in clause.numbers(month.end + is_named):
        end, digits = month.end + is_named + numeral.length, numeral.digits
        unit, dated = clause.unit(end), Match(month.start, end, f"{month.text}/{digits}")
        if YEAR.fullmatch(digits) and (is_named or not (unit or digits.endswith("00"))):
            yield dated
        elif is_named and digits.isdecimal() and not unit:
            is_early = 100 <= int(digits) < 2200 and numeral.style is not Manner.DIGITS
            if (is_early and not clause.precedes(end, "counted")) or (clause.is_span and len(digits) == 2):
                yield dated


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
    for month in months(clause, at, highest):
        word, end, has_year = clause.words[at], month.end, "/" in month.text
        if word == "năm" and clause.words[at + 1] != "năm":  # also "months and years"
            if has_year or clause.precedes(end, "after year") or not clause.follows(at - 1, "before months"):
                continue
        elif word in ("nhất", "nhì") or (word != "năm" and clause.follows(end, "ordinary ends")):
            continue
        is_count = clause.precedes(end, "counted" if word == "một" else "times over")
        if has_year or not is_count:
            yield month


GRAMMAR = Grammar((Kind.DATE,), in_span, in_text, leaders=PERIODS, followers=["tháng"])
