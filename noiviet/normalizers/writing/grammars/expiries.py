"""When a card expires: 09/28."""

from collections.abc import Iterator

from noiviet.normalizers.numerals import numerals_at
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.schemas.kinds import Kind

YEARS = range(20, 46)  # of this century
MONTHS = frozenset(f"{month:{width}}" for month in range(1, 13) for width in ("", "02"))


def matches(clause: Clause, at: int) -> Iterator[Match]:
    if not clause.is_near(at, "expires") or clause.follows(at, "not expiries"):
        return
    for month in (numeral for numeral in numerals_at(clause.words, at) if numeral.digits in MONTHS):
        end = at + month.length
        joiner = cue("slashes").starting(clause.words, end)
        is_joined = bool(joiner) or clause.words[end] == "năm"
        is_plain = len(month.digits) == 2 or (is_joined and clause.words[at - 1] == "tháng") or joiner
        start = joiner.end if joiner else end + is_joined
        for year in numerals_at(clause.words, start)[:1] if is_plain else ():
            last = start + year.length
            is_whole = not (
                clause.is_numeric(last) or clause.unit(last) or clause.precedes(last, "durations")
            )
            if len(year.digits) == 2 and year.digits.isdecimal() and int(year.digits) in YEARS and is_whole:
                yield Match(at, last, f"{month.digits}/{year.digits}")


GRAMMAR = Grammar((Kind.DATE,), in_text=matches)
