"""From one value to another: 10-20%, 25 - 32, 2016-2020, 16-24/2, 13h-15h."""

import re

from noiviet.normalizers.reading import Reading, parse
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.dates import say_date, say_day, say_month
from noiviet.normalizers.speaking.grammars.fractions import say_fraction
from noiviet.normalizers.speaking.grammars.measures import UNIT, height, say_quantity
from noiviet.normalizers.speaking.grammars.money import CURRENCY_SIGN, currency_first, say_scale
from noiviet.normalizers.speaking.grammars.notation import NUMBER, parse_number
from noiviet.normalizers.speaking.grammars.number_words import cardinal, label, word
from noiviet.normalizers.speaking.grammars.ordinals import ordinal
from noiviet.normalizers.speaking.grammars.rough_ranges import range_in_talk
from noiviet.normalizers.speaking.grammars.rules import DASH, Match, Said, UnreadableError, rule
from noiviet.normalizers.speaking.grammars.times import CLOCK, half_of_day, is_clock, say_clock
from noiviet.normalizers.speaking.grammars.units import say_unit
from noiviet.normalizers.speaking.grammars.years import say_year, say_years
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text.dates import DAY, HOUR, MONTH, YEAR, exists
from noiviet.schemas.kinds import Kind

TO = word("to")
_TO_OR_NOTHING = parse("đến|tới:0.2|:casual:0.7")
_TO_OR_NOTHING_IN_TALK = parse("đến|tới:0.2|:conversational:0.7")
_SHORT = re.compile(r"[1-9]\d{0,2}(?:\.000)*|[1-9]?\d,\d\d?")
_NOTHING_OR_TO = parse("|đến:0.25")


@rule(rf"({NUMBER})(%?) - ({NUMBER})")
def two_clauses(match: Match, context: Context) -> None:
    """In `năm 2016 - 25 người`, one number names something and the other counts, so they bound nothing."""
    if not context.has("before unit") or re.fullmatch(YEAR, match[3]):
        return
    if match[2]:
        is_apart = not context.has("before: phần trăm")
    else:
        is_apart = context.has("after year word" if re.fullmatch(YEAR, match[1]) else "after name of one")
    if is_apart:
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)


@rule(rf"({YEAR})(?:{DASH}|/)({YEAR}|\d\d)")
def years(match: Match, context: Context) -> Said | None:
    first, last = match.groups()
    length = int(first[: 4 - len(last)] + last) - int(first)
    is_doubtful = (len(last) == 2 or "/" in match[0]) and length > 1
    if length <= 0 or ((is_doubtful or context.has("before measure")) and not context.has("after year word")):
        return None
    link = _year_link(first, last, length, context)
    if len(last) == 2:
        return Said(Kind.RANGE, (cardinal(int(first)), link, say_year(last)))
    return Said(Kind.RANGE, say_years(first, link, last))


def _year_link(first: str, last: str, length: int, context: Context) -> Reading:
    runs_together = first.endswith("0")  # `hai mươi` and `hai nghìn` would sound like 22.000
    if length == 1 and (len(last) == 2 or context.has("after season")):
        return _TO_OR_NOTHING if runs_together else ""
    if runs_together or context.has("after từ"):
        return TO
    return _NOTHING_OR_TO if length == 1 else parse("đến|:0.8")


@rule(rf"({MONTH})(?:[/.]({YEAR}))?{DASH}({MONTH})[/.]({YEAR})")
def months(match: Match, context: Context) -> Said | None:
    first, first_year, last, last_year = match.groups()
    if context.has("after period"):
        start: Reading = (cardinal(int(first)), ("năm", say_year(first_year)) if first_year else "")
        return Said(Kind.RANGE, (start, TO, cardinal(int(last)), "năm", say_year(last_year)))
    start = ("" if context.has("after tháng") else "tháng", say_month(first))
    if first_year:
        start = (start, "năm", say_year(first_year))
    return Said(Kind.RANGE, (start, TO, say_date("", last, last_year)))


@rule(r"([1-4])/([2-9])-([1-4])/([2-5])")
def shares(match: Match, context: Context) -> Said | None:
    if context.has("after day word") or not (context.has("before share of") or context.has("after count")):
        return None
    a, b, c, d = map(int, match.groups())
    return Said(Kind.RANGE, (say_fraction(a, b), TO, say_fraction(c, d)))


@rule(rf"([1-3])/([2-4]){DASH}([12])")
def portions(match: Match, context: Context) -> Said | None:
    top, bottom, whole = map(int, match.groups())
    if top >= bottom or not context.has("before portion"):
        return None
    return Said(Kind.RANGE, (say_fraction(top, bottom), TO, cardinal(whole)))


@rule(rf"({DAY})(?:([-/.])({MONTH})(?:\2({YEAR}))?)?{DASH}({DAY})([-/.])({MONTH})(?:\6({YEAR}))?")
def days(match: Match, context: Context) -> Said | None:
    first_day, _, first_month, first_year, last_day, mark, last_month, last_year = match.groups()
    looks_dated = first_month or mark == "." or " - " in match[0]
    has_cue = last_year or context.has("after day word") or (looks_dated and context.has("after date word"))
    if not exists(last_day, last_month) or (mark != "/" and (not has_cue or context.has("before measure"))):
        return None
    start = say_day(first_day, context)
    if first_month:
        start = say_date(start, first_month, first_year)
    end = say_date(say_day(last_day), last_month, last_year)
    if context.has("after two days"):
        return Said(Kind.RANGE, (start, "và", end))
    return Said(Kind.RANGE, (start, TO, parse("|ngày:0.5"), end))


@rule(rf"({CLOCK}|{HOUR}){DASH}({CLOCK})")
def hours(match: Match, context: Context) -> Said | None:
    if not is_clock(match[2], context) and not re.search(r"[hg:]\d", match[1]):
        return None
    start = cardinal(int(match[1])) if match[1].isdigit() else say_clock(match[1])
    return Said(Kind.RANGE, (start, TO, say_clock(match[2], context)))


@rule(rf"(\d\d?(?:[hg:]\d\d)?(?:[aApP][mM])?){DASH}(\d\d?(?:[hg:]\d\d)? ?[aApP][mM])")
def halves_of_day(match: Match, context: Context) -> Said | None:
    start, end = (half_of_day.apply(side, context) for side in match.groups())
    if not end or (not start and match[1][-1] in "mM"):
        return None
    return Said(Kind.RANGE, (start.reading if start else say_clock(match[1]), TO, end.reading))


@rule(rf"({CURRENCY_SIGN})({NUMBER})([kKmMB]?){DASH}\1?({NUMBER}.*)")
def prices(match: Match, context: Context) -> Said | None:
    """The currency of $5-$8 is said once, at the end."""
    symbol, low, scale, high = match.groups()
    last = currency_first.apply(symbol + high, context)
    first = (parse_number(low, context, symbol).say(), say_scale(scale))
    return Said(Kind.RANGE, (first, TO, last.reading)) if last else None


@rule(rf"({NUMBER})(?:{DASH}|~)({NUMBER})")
def numbers(match: Match, context: Context) -> Said | None:
    may_be_months = re.fullmatch(rf"{MONTH}{DASH}{MONTH}", match[0])
    if may_be_months and context.has("after tháng") and not context.has("before measure"):
        return Said(Kind.RANGE, (say_month(match[1]), TO, parse("|tháng:0.6"), say_month(match[2])))
    is_model = context.has_any("after maker", "after: <initial>") and not context.has("before unit")
    if is_model and re.fullmatch(r"\d+-\d+", match[0]):  # Boeing 737-800
        return Said(Kind.CODE, (label(match[1]), label(match[2])))
    low, high = parse_number(match[1], context), parse_number(match[2], context)
    shares_thousands = match[1].isdigit() and not match[2].isdigit()
    if low.value > 5 * high.value and not shares_thousands and not context.has("between hours"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)
    if context.has("after thứ") and not (low.fraction or high.fraction):
        return Said(Kind.RANGE, (ordinal(low.whole), TO, "thứ", ordinal(high.whole)))
    is_rough_count = not low.fraction and high.value == low.value + 1 < 10 and not context.has("after từ")
    usual = (low.say(), _TO_OR_NOTHING if is_rough_count else TO, high.say())
    return Said(Kind.RANGE, range_in_talk(usual, low, high, context))


@rule(rf"T([2-7]){DASH}T([2-7])")
def weekdays(match: Match, _: Context) -> Said:
    return Said(Kind.RANGE, ("thứ", ordinal(int(match[1])), TO, "thứ", ordinal(int(match[2]))))


@rule(rf"(\dm\d\d?){DASH}(\dm\d\d?)")
def heights(match: Match, context: Context) -> Said | None:
    low, high = (height.apply(side, context) for side in match.groups())
    return Said(Kind.RANGE, (low.reading, TO, high.reading)) if low and high else None


@rule(rf"(-?{NUMBER}({UNIT})?)(?:{DASH}|~)(-?{NUMBER}({UNIT})?)")
def quantities(match: Match, context: Context) -> Said | None:
    low_unit, high_unit = (match[2] or "").strip(), (match[4] or "").strip()
    if re.match(r"0\d", match[3]) and not re.match(r"0\d", match[1]):
        return None  # the station 50-07V
    if low_unit and not high_unit and not context.has("before unit"):
        return None
    low, high = say_quantity(match[1], context, high_unit), say_quantity(match[3], context)
    if not low or not high:
        return None
    ends = match[1], match[3].removesuffix(match[4] or "")
    if high_unit and all(map(_SHORT.fullmatch, ends)) and (unit := say_unit(match[4], context)):
        first, last = (parse_number(end, context, high_unit) for end in ends)
        is_next = not first.fraction and last.value == first.value + 1 < 10
        is_rough_count = is_next and unit.kind is not Kind.PERCENT  # or 23%
        link = _TO_OR_NOTHING_IN_TALK if is_rough_count and not context.has("after từ") else TO
        usual = (first.say(), link, last.say())
        return Said(Kind.RANGE, (range_in_talk(usual, first, last, context), unit.reading))
    return Said(Kind.RANGE, (low.reading, TO, high.reading))
