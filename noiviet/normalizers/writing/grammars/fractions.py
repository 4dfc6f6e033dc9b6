"""Fractions, ratios and dimensions: 2/3, 45/63, 3x4m."""

from collections.abc import Iterator
from decimal import Decimal

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.grammars import measures
from noiviet.normalizers.writing.grammars.notation import amounts
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.splitting import YEAR
from noiviet.schemas.kinds import Kind

JOINERS = {"phần": "/", "trên": "/", "chia": "/", "xuyệt": "/", "nhân": "x"}
ALL_WEEK = ("24", "7")
_NAMED_PARTS = {"tư": "4"}


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    for above in amounts(clause, at):
        joiner = clause.words[above.end]
        if joiner in JOINERS:
            for below in _divisors(clause, above.end + 1):
                if _belong_together(clause, above, joiner, below):
                    yield from _joined(clause, above, below)
        elif above.text.isdecimal() and joiner in known.EVERY and clause.is_near(at, "pressures"):
            for below in amounts(clause, above.end):  # mười ba tám
                if below.text.isdecimal() and 1.2 < int(above.text) / max(int(below.text), 1) < 2.5:
                    yield Match(at, below.end, f"{above.text}/{below.text}")
        elif clause.follows(at, "before ratios") and above.text.isdecimal():
            for below in amounts(clause, above.end):
                if _value(above) + _value(below) == 100:
                    yield Match(at, below.end, f"{above.text}:{below.text}")


def in_span(span: KnownSpan) -> Iterator[Match]:
    if " ".join(span.words[: span.size]).removeprefix("một ") in known.ONE_HALF:
        yield Match(0, span.size, "1/2")
    for above in amounts(span, 0):
        if span.words[above.end] in JOINERS:
            for below in _divisors(span, above.end + 1):
                yield from _joined(span, above, below)
        for below in amounts(span, above.end):
            joiner = "/" if (above.text, below.text) == ALL_WEEK else ":"
            yield Match(0, below.end, above.text + joiner + below.text)


def _divisors(clause: Clause, at: int) -> Iterator[Match]:
    if clause.words[at] in _NAMED_PARTS and not clause.is_ordinary(at):
        yield Match(at, at + 1, _NAMED_PARTS[clause.words[at]])
    yield from amounts(clause, at)


def _joined(clause: Clause, above: Match, below: Match) -> Iterator[Match]:
    """A size may go on with a third dimension, and the unit of them all."""
    joiner = clause.words[above.end]
    size = pair = Match(above.start, below.end, f"{above.text}{JOINERS[joiner]}{below.text}")
    if joiner == "nhân":
        for depth in amounts(clause, pair.end + 1)[:1] if clause.words[pair.end] == "nhân" else ():
            size = Match(pair.start, depth.end, f"{pair.text}x{depth.text}")
        yield from measures.with_unit(clause, size)
    elif _is_pressure(clause, pair.end):
        yield from measures.with_unit(clause, pair)
    yield size


def _belong_together(clause: Clause, above: Match, joiner: str, below: Match) -> bool:
    top, bottom = abs(_value(above)), _value(below)
    if bottom <= 0 or " " in above.text:
        return False
    if clause.is_all(above.start, below.end) or _is_pressure(clause, below.end):
        return True
    if joiner == "xuyệt" or (joiner == "trên" and _is_a_street_number(clause, above, below)):
        return True
    if joiner == "phần":
        if clause.words[above.start - 1] == "phần" and bottom == top + 1:  # part one, part two
            return False
        if clause.follows(above.start, "in parts"):  # chương hai phần ba
            return False
        if bottom > 10_000 and not below.text.startswith("10"):  # một phần hai mươi nghìn is a price
            return False
        is_year_word = clause.words[below.start] == "năm" and clause.precedes(below.end, "after year")
        return top < bottom and not is_year_word
    if YEAR.fullmatch(above.text) and joiner == "trên":
        return False
    is_word = above.end - above.start == 1 and clause.words[above.start] in ("năm", "không")
    if joiner == "nhân":
        return not is_word or below.end - below.start > 1 or clause.unit(below.end) is not None
    if clause.follows(above.start, "before ratios") or (above.text, below.text) == ALL_WEEK:
        return True
    if clause.is_near(above.start, "pressures"):
        return True
    is_ranked = clause.follows(above.start, "numbered") and clause.unit(below.end) is not None
    return joiner == "trên" and top <= bottom and not is_ranked and not (is_word and bottom > 30)


def _is_pressure(clause: Clause, end: int) -> bool:
    unit = clause.unit(end)
    return unit is not None and unit.symbol == "mmHg"


def _is_a_street_number(clause: Clause, above: Match, below: Match) -> bool:
    is_count = clause.is_counted(below.end)
    return clause.follows(above.start, "street numbers") and len(above.text) > 1 and not is_count


def _value(amount: Match) -> Decimal:
    return Decimal(amount.text.split()[0].replace(".", "").replace(",", "."))


GRAMMAR = Grammar(
    kinds=(Kind.FRACTION, Kind.PERCENT, Kind.MONEY, Kind.MEASURE),
    in_span=in_span,
    in_text=in_text,
    followers=JOINERS,
)
