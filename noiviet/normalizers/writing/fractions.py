"""Fractions, ratios and dimensions: 2/3, 45/63, 3x4m."""

from collections.abc import Iterator
from decimal import Decimal

from noiviet.normalizers.writing import quantities
from noiviet.normalizers.writing.cardinals import amounts
from noiviet.normalizers.writing.clause import Clause, Match
from noiviet.normalizers.writing.splitting import YEAR

JOINERS = {"phần": "/", "trên": "/", "chia": "/", "xuyệt": "/", "nhân": "x"}
_NAMED_PARTS = {"tư": "4"}


def matches(clause: Clause, at: int) -> Iterator[Match]:
    if clause.is_span and clause.words[: clause.size] in (("nửa",), ("một", "nửa")):
        yield Match(0, clause.size, "1/2")
    for above in amounts(clause, at):
        joiner = clause.words[above.end]
        if joiner in JOINERS:
            for below in _divisors(clause, above.end + 1):
                if clause.is_span or _belong_together(clause, above, joiner, below):
                    whole = Match(at, below.end, f"{above.text}{JOINERS[joiner]}{below.text}")
                    yield from _longer(clause, whole) if joiner == "nhân" else ()
                    yield whole
        elif clause.is_span or clause.follows(at, "before ratios"):
            for below in amounts(clause, above.end):
                if clause.is_span or (above.text.isdecimal() and _value(above) + _value(below) == 100):
                    yield Match(at, below.end, f"{above.text}:{below.text}")


def _divisors(clause: Clause, at: int) -> Iterator[Match]:
    if clause.words[at] in _NAMED_PARTS and not clause.is_ordinary(at):
        yield Match(at, at + 1, _NAMED_PARTS[clause.words[at]])
    yield from amounts(clause, at)


def _longer(clause: Clause, size: Match) -> Iterator[Match]:
    """A third dimension, and the unit of them all."""
    if clause.words[size.end] == "nhân":
        for depth in amounts(clause, size.end + 1):
            size = Match(size.start, depth.end, f"{size.text}x{depth.text}")
            break
    yield from quantities.with_unit(clause, size)
    yield size


def _belong_together(clause: Clause, above: Match, joiner: str, below: Match) -> bool:
    top, bottom = abs(_value(above)), _value(below)
    if bottom <= 0 or " " in above.text:
        return False
    if clause.is_all(above.start, below.end):
        return True
    if joiner == "xuyệt" or (joiner == "trên" and _is_a_street_number(clause, above, below)):
        return True
    if joiner == "phần":
        if clause.words[above.start - 1] == "phần" and bottom == top + 1:  # part one, part two
            return False
        return top < bottom and not (
            clause.words[below.start] == "năm" and clause.precedes(below.end, "after year")
        )
    if YEAR.fullmatch(above.text) and joiner == "trên":
        return False
    is_word = above.end - above.start == 1 and clause.words[above.start] in ("năm", "không")
    if joiner == "nhân":
        return not is_word or below.end - below.start > 1 or clause.unit(below.end) is not None
    if clause.follows(above.start, "before ratios") or (above.text, below.text) == ("24", "7"):
        return True
    is_ranked = clause.follows(above.start, "numbered") and clause.unit(below.end) is not None
    return joiner == "trên" and top <= bottom and not is_ranked and not (is_word and bottom > 30)


def _is_a_street_number(clause: Clause, above: Match, below: Match) -> bool:
    is_count = clause.unit(below.end) or clause.precedes(below.end, "counted")
    return clause.follows(above.start, "street numbers") and len(above.text) > 1 and not is_count


def _value(amount: Match) -> Decimal:
    return Decimal(amount.text.split()[0].replace(".", "").replace(",", "."))
