"""Dates: 2/9/1945, 17.12.2005, 2-9, 4/2017, I/2017, and a day, month or year on its own."""

from calendar import monthrange
from functools import cache

from noiviet.normalizers.cues import Context
from noiviet.normalizers.grammars.number_words import below_100, cardinal, digit_by_digit, word
from noiviet.normalizers.grammars.rules import Match, Said, UnreadableError, rule
from noiviet.normalizers.reading import Reading, either, parse, weight
from noiviet.normalizers.refusals import Refusal
from noiviet.schemas.kinds import Kind

DAY = r"(?:0?[1-9]|[12]\d|3[01])"
MONTH = r"(?:0?[1-9]|1[0-2])"
YEAR = r"(?:1\d|20|21)\d\d"

_EARLY_DAY = parse("|mùng:0.7|mồng:north:0.1")
_DAY_WORD = parse("|ngày:0.6")


def is_date(day: str, month: str) -> bool:
    return 1 <= int(month) <= 12 and 1 <= int(day) <= monthrange(2000, int(month))[1]


def say_day(day: str, context: Context | None = None) -> Reading:
    """With a context, the day opens its span, and may bring the `ngày` that the text left out."""
    number = cardinal(int(day))
    if int(day) <= 10 and not (context and context.has("after mùng")):
        number = (_EARLY_DAY, number)
    return (_DAY_WORD, number) if context and context.has("may say ngày") else number


def say_month(month: str) -> Reading:
    return word("fourth") if int(month) == 4 else cardinal(int(month))


@cache
def say_year(year: str) -> Reading:
    """`hai nghìn không trăm mười tám`, or in casual speech `hai không mười tám`."""
    if len(year) != 4:
        return digit_by_digit(year) if year[0] == "0" else cardinal(int(year))
    options = [(cardinal(int(year)), weight(1))]
    if 1900 < int(year) < 2100 and year != "2000":
        if year[2] != "0":
            options.append(((digit_by_digit(year[:2]), below_100(int(year[2:]))), weight(0.5, "casual")))
        options.append((digit_by_digit(year), weight(0.2, "casual")))
    return either(*options)


def say_date(day: Reading, month: str, year: str | None = None) -> Reading:
    return (day, "tháng", say_month(month), ("năm", say_year(year)) if year else "")


def say_month_of_year(month: str, year: str, context: Context) -> Reading:
    return ("" if context.has("after tháng") else "tháng", say_month(month), "năm", say_year(year))


@rule(YEAR)
def year_alone(match: Match, context: Context) -> Said | None:
    is_recent = 1900 < int(match[0]) < 2051
    if context.has("after year word") or (
        is_recent and not context.has("before unit") and not context.has("after label")
    ):
        return None if context.has("before scale") else Said(Kind.DATE, say_year(match[0]))
    return None


@rule(DAY)
def day_or_month_alone(match: Match, context: Context) -> Said | None:
    if not context.has("after day or month"):
        return None
    if context.has("after tháng"):
        is_month = int(match[0]) <= 12 and (context.has("before năm") or not context.has("before unit"))
        return Said(Kind.DATE, say_month(match[0])) if is_month else None
    return Said(Kind.DATE, say_day(match[0], context)) if context.has("before tháng") else None


@rule(rf"({DAY})([-/.])({MONTH})[-/.]({YEAR}|\d\d)")
def full_date(match: Match, context: Context) -> Said | None:
    day, mark, month, year = match.groups()
    if context.has("after address") and not context.has("after day word"):
        return None
    if len(year) == 2 and (match[0].count(mark) < 2 or (mark != "/" and not context.has("after day word"))):
        return None
    return Said(Kind.DATE, say_date(say_day(day, context), month, year))


@rule(rf"({YEAR})([-/.])({MONTH})\2({DAY})")
def year_first(match: Match, context: Context) -> Said:
    return Said(Kind.DATE, say_date(say_day(match[4], context), match[3], match[1]))


@rule(rf"({MONTH})([-/.]| - )({YEAR})")
def month_of_year(match: Match, context: Context) -> Said | None:
    month, mark, year = match.groups()
    if context.has("after period"):
        return Said(Kind.DATE, (cardinal(int(month)), "năm", say_year(year)))
    if not context.has("after tháng"):
        is_other = context.has("after document") or context.has("after ratio") or context.has("before unit")
        if is_other or not 1900 < int(year) < 2100 or mark == " - ":
            return None
    return Said(Kind.DATE, say_month_of_year(month, year, context))


@rule(r"(\d\d?)([-/.]| - )(\d\d?)")
def day_of_month(match: Match, context: Context) -> Said | None:
    day, mark, month = match.groups()
    if not is_date(day, month) or not _IS_DATE[mark.strip()](day, month, context):
        return None
    return Said(Kind.DATE, say_date(say_day(day, context), month))


def _slash_is_date(day: str, month: str, context: Context) -> bool:
    """Dates are far the commonest, so it is the others that need a cue."""
    is_usual_fraction = int(day) < int(month) <= 5
    if context.has("after day word"):
        return not (is_usual_fraction and context.has("before share of"))
    if context.has("after address") or context.has("after ratio") or context.has("after rank or round"):
        return False
    if max(int(day), int(month)) in (6, 7) and context.has("near set score"):
        return False
    if (day, month) == ("24", "7"):
        return context.has("after date word") and not context.has("all hours")
    if context.has("among shares") or (is_usual_fraction and not context.has("among words")):
        return False
    if int(day) > int(month) or day[0] == "0" or month[0] == "0":
        return not (context.has("after count") and context.has("before word"))
    if context.has("before share of") or context.has("after count") or context.has("before unit"):
        return False
    if context.has("after date word") or context.has("beside date"):
        return True
    if is_usual_fraction and context.has("ends phrase") and not context.has("near day word"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)
    return context.has("ends phrase")


def _hyphen_is_date(day: str, month: str, context: Context) -> bool:
    rises = int(day) < int(month)
    if context.has("after day word"):
        return not (rises and (context.has("before measure") or context.has("before tháng")))
    if any(map(context.has, ("after score word", "after tháng", "after label", "before measure"))):
        return False
    if rises and not context.has("ends phrase"):
        return False
    if context.has("after date word") or context.has("beside date"):
        return not context.has("about sport") or int(day) > 7
    return (int(day) > 12 or month[0] == "0") and not context.has("about sport")


def _period_is_date(day: str, month: str, context: Context) -> bool:
    if context.has("before measure"):
        return False
    if context.has("after day word") or day[0] == "0":
        return True
    has_cue = context.has("after date word") or context.has("beside date")
    return has_cue and not context.has("before unit") and not context.has("about scale")


_IS_DATE = {"/": _slash_is_date, "-": _hyphen_is_date, ".": _period_is_date}


@rule(rf"(?:[Qq]\.?([1-4])|([1-4])Q)[-/.]?({YEAR})")
def quarter(match: Match, context: Context) -> Said:
    number = cardinal(int(match[1] or match[2]))
    return Said(Kind.DATE, ("" if context.has("after period") else "quý", number, "năm", say_year(match[3])))
