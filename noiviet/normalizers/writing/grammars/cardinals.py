"""Cardinals and decimals: 1.250, -3, 3,05, 1.400 tỷ."""

import re
from collections.abc import Iterator

from noiviet.normalizers.style.amounts import grouped
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.grammars.notation import amounts
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.schemas.kinds import Kind

_SKIPS_THOUSANDS = re.compile(r"\.000\.[1-9]\d\d$")
_HAS_DECIMALS = re.compile(r",|\.(?!\d{3}\b)")  # 3,05 and 4.0, but not 1.250


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    for amount in amounts(clause, at):
        if is_meant(clause, amount):
            yield amount._replace(kind=Kind.DECIMAL) if _HAS_DECIMALS.search(amount.text) else amount


def in_span(span: KnownSpan) -> Iterator[Match]:
    """A count has its separator, even if it could be a year: a year is a date, and a label is digits."""
    # `một triệu hai trăm` is a price far more often than it is 1.000.200.
    for amount in sorted(amounts(span, 0), key=lambda amount: bool(_SKIPS_THOUSANDS.search(amount.text))):
        if amount.text.isdecimal() and not known.SCALES.keys().isdisjoint(span.words[: amount.end]):
            yield amount._replace(text=grouped(amount.text))
        yield amount


def is_meant(clause: Clause, amount: Match) -> bool:
    """Whether a number is surely one, which one or two words need not be."""
    at, end = amount.start, amount.end
    if end - at > 2:
        return True
    words = clause.words[at:end]
    is_counted = clause.precedes(end, "counted") and not clause.precedes(end, "not counted")
    if len(words) == 1:
        starts_a_number = clause.words[end] == "năm" and clause.words[end + 1] in known.MULTIPLIERS
        is_counted = is_counted and not (starts_a_number and clause.is_numeric(end + 1))
        is_wanted = clause.style.small_numbers == "digits" and _is_a_count(clause, at, is_counted)
        return is_wanted or _is_meant_alone(clause, at, is_counted)
    if words[0] == "không":  # không một người
        return clause.follows(at, "labels") or (is_counted and clause.follows(at, "before counts"))
    if words[0] == "năm" and words[1] in ("hai", "ba", "tư"):  # a student's year
        return clause.follows(at, "labels") or is_counted or clause.follows(at, "before counts")
    if words == ("ba", "ba") or amount.text.endswith(",5"):  # Alibaba, chín rưỡi
        return clause.follows(at, "labels") or is_counted
    return True


def _is_a_count(clause: Clause, at: int, is_counted: bool) -> bool:
    """Whether a lone word is a number at all. Some are mostly other words: not, a, father, year, ripe."""
    word = clause.words[at]
    if word not in known.DIGITS.keys() | known.TEN or clause.words[at - 1] == "thứ":
        return False
    if word in ("không", "một", "năm"):
        return word != "không" and is_counted and clause.follows(at, "before counts")
    return is_counted or word not in ("ba", "chín")


def _is_meant_alone(clause: Clause, at: int, is_counted: bool) -> bool:
    before, word = clause.words[at - 1], clause.words[at]
    is_numbered = clause.follows(at, "numbered") or clause.follows(at, "numbered or verbs")
    is_surely_counted = is_counted and clause.follows(at, "before counts")
    match word:
        case "không":
            return False
        case "một":
            return clause.follows(at, "numbered") and not is_counted
        case "hai":  # news spells it out more often than not
            return is_numbered
        case "năm":
            return is_surely_counted or before in known.EARLY_DAY or _is_five_years(clause, at)
        case "ba" | "chín":  # also father, and ripe
            is_duration = before != "thứ" and clause.precedes(at + 1, "durations")
            return is_numbered or is_surely_counted or is_duration
        case _:
            return is_numbered or (is_counted and before != "thứ")


def _is_five_years(clause: Clause, at: int) -> bool:
    """năm năm, but not năm năm mươi or năm năm tháng tháng"""
    if clause.words[at + 1] != "năm" or clause.words[at + 2] == "tháng":
        return False
    return not clause.precedes(at + 2, "after digits") and not clause.is_year(at + 2)


GRAMMAR = Grammar(
    kinds=(Kind.CARDINAL, Kind.DECIMAL, Kind.PERCENT, Kind.MONEY, Kind.MEASURE),
    in_span=in_span,
    in_text=in_text,
    leaders=[*cue("numbered").last_words, *cue("numbered or verbs").last_words],
)
