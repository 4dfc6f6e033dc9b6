"""Dates: 2/9/1945, 17.12.2005, 2-9, 4/2017, I/2017, and a day, month or year on its own."""

import re

from noiviet.normalizers.reading import Reading, parse
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.number_pairs import is_date, is_map_scale, is_street_number
from noiviet.normalizers.speaking.grammars.number_words import below_100, cardinal, or_flat_five, word
from noiviet.normalizers.speaking.grammars.rules import DASH, Match, Said, rule
from noiviet.normalizers.speaking.grammars.years import say_year
from noiviet.normalizers.text.dates import DAY, MODERN_YEAR, MONTH, YEAR
from noiviet.schemas.kinds import Kind

_FOURTH_QUARTER = parse("bốn|tư:0.5")
_JANUARY = parse("một|giêng:conversational:0.2")  # only in a full date, or it would be the lunar month
_APRIL = parse("tư|bốn:conversational:0.5")
_YEAR_WORD = parse("năm|:conversational:0.1")
_DAY_WORD = parse("|ngày:0.6")


def say_day(day: str, context: Context | None = None) -> Reading:
    """With a context, the day opens its span, and may bring the `ngày` that the text left out."""
    number = below_100(int(day))
    if day in ("15", "25") and context and context.has("after: ngày"):
        return or_flat_five(number, int(day))
    if int(day) <= 10 and not (context and context.has("after mùng")):
        number = (word("early day"), number)
    return (_DAY_WORD, number) if context and context.has("may say ngày") else number


def say_month(month: str) -> Reading:
    return _APRIL if int(month) == 4 else cardinal(int(month))


def say_quarter(number: int) -> Reading:
    return _FOURTH_QUARTER if number == 4 else cardinal(number)


def say_date(day: Reading, month: str, year: str | None = None) -> Reading:
    name = _JANUARY if day and year and int(month) == 1 else say_month(month)
    return (day, "tháng", name, _of_year(month, year) if year else "")


def say_month_of_year(month: str, year: str, context: Context, *, needs_year_word: bool = False) -> Reading:
    """Only `năm` shows that 8.2019 is no decimal."""
    of_year = ("năm", say_year(year)) if needs_year_word else _of_year(month, year)
    return ("" if context.has("after tháng") else "tháng", say_month(month), of_year)


def _of_year(month: str, year: str) -> Reading:
    """With no `năm`, May would be `năm` itself, and October would run into the year: tháng mười hai nghìn."""
    may_drop = len(year) == 4 and int(month) not in (5, 10)
    return (_YEAR_WORD if may_drop else "năm", say_year(year))


@rule(YEAR)
def year_alone(match: Match, context: Context) -> Said | None:
    is_bare = 1900 < int(match[0]) < 2051 and not context.has_any("before unit", "after label")
    is_year = (is_bare or context.has("after year word")) and not context.has("before scale")
    return Said(Kind.DATE, say_year(match[0])) if is_year else None


@rule(DAY)
def day_or_month_alone(match: Match, context: Context) -> Said | None:
    if not context.has("after day or month"):
        return None
    if context.has("after tháng"):
        is_month = int(match[0]) <= 12 and (context.has("before năm") or not context.has("before unit"))
        return Said(Kind.DATE, say_month(match[0])) if is_month else None
    return Said(Kind.DATE, say_day(match[0], context)) if context.has("before tháng") else None


@rule(rf"({DAY}) - ({MONTH})(?: - |-)({YEAR})|({DAY})-({MONTH}) - ({YEAR})")
def spaced_date(match: Match, context: Context) -> Said | None:
    date = "-".join(filter(None, match.groups()))
    return None if context.has("after tháng") else full_date.apply(date, context)


@rule(rf"({DAY})([-/.])({MONTH})[-/.]({YEAR}|\d\d)")
def full_date(match: Match, context: Context) -> Said | None:
    day, mark, month, year = match.groups()
    if match[0].count(mark) < 2 and int(day) < int(month) and not context.has("after day word"):
        return None  # tháng 4-10/2023
    if len(year) == 2 and is_street_number(context):
        return None
    if len(year) == 2 and (match[0].count(mark) < 2 or (mark != "/" and not context.has("after day word"))):
        return None
    return Said(Kind.DATE, say_date(say_day(day, context), month, year))


@rule(rf"({YEAR})([-/.])({MONTH})\2({DAY})")
def year_first(match: Match, context: Context) -> Said:
    return Said(Kind.DATE, say_date(say_day(match[4], context), match[3], match[1]))


@rule(rf"({MONTH})([/.]|{DASH})({YEAR})")
def month_of_year(match: Match, context: Context) -> Said | None:
    month, mark, year = match.groups()
    if (mark == "." and not re.fullmatch(MODERN_YEAR, year)) or is_map_scale(match[0], context):
        return None
    if context.has("after period"):
        return Said(Kind.DATE, (cardinal(int(month)), "năm", say_year(year)))
    if not context.has("after tháng"):
        is_other = context.has_any("after document", "after ratio", "before unit")
        if is_other or not 1900 < int(year) < 2100 or " " in mark:
            return None
    return Said(Kind.DATE, say_month_of_year(month, year, context, needs_year_word=mark == "."))


@rule(r"(\d\d?)([-/.]| - )(\d\d?)")
def day_of_month(match: Match, context: Context) -> Said | None:
    day, mark, month = match.groups()
    if not is_date(day, mark.strip(), month, context):
        return None
    return Said(Kind.DATE, say_date(say_day(day, context), month))


@rule(rf"({DAY}),({DAY})/({MONTH})(?:/({YEAR}))?")
def two_days(match: Match, context: Context) -> Said | None:
    days = (say_day(match[1], context), "và", say_day(match[2]))
    return Said(Kind.DATE, say_date(days, match[3], match[4])) if context.has("after day word") else None


@rule(rf"T({MONTH})/({YEAR})|({MONTH})T/?({YEAR})")
def months_of_report(match: Match, context: Context) -> Said:
    """T5/2023 is May, and 9T2023 the first nine months."""
    if match[1]:
        return Said(Kind.DATE, say_month_of_year(match[1], match[2], context))
    return Said(Kind.DATE, (cardinal(int(match[3])), "tháng năm", say_year(match[4])))


@rule(rf"(?:[Qq]\.?([1-4])[-/.]({YEAR})|([1-4])Q[-/.]?({YEAR}|[12]\d))")
def quarter(match: Match, context: Context) -> Said:
    number, year = filter(None, match.groups())
    name = "" if context.has("after period") else "quý"
    return Said(Kind.DATE, (name, say_quarter(int(number)), "năm", say_year(year)))
