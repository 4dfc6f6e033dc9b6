"""What an amount is divided by: 35.000 đồng/kg, 60 km/h, 30 triệu/tháng."""

from collections.abc import Iterator

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.normalizers.writing.units import UnitMatch
from noiviet.schemas.kinds import Kind

_PER = ("trên", "một", "mỗi")


def of_counts(clause: Clause, amount: Match) -> Iterator[Match]:
    """What is counted can be divided too: 30 triệu/tháng, 6.000 vòng/phút."""
    head, end = amount.text, amount.end
    if clause.precedes(end, "rated"):
        head, end = f"{head} {clause.words[end]}", end + 1
        is_rate = clause.precedes(end + 1, "periods") or clause.unit(end + 1)
        if not clause.is_span and not (clause.words[end] == "trên" and is_rate):
            return
    elif clause.is_span and not clause.is_numeric(end) and clause.words[end] not in _PER:
        head, end = f"{head} {clause.words[end]}", end + 1
    elif not (_ends_in_a_scale(clause, amount) or clause.is_per(end)):
        return
    if (per := divisors(clause, end, None)).text:
        yield Match(amount.start, per.end, head + per.text, Kind.MEASURE)


def _ends_in_a_scale(clause: Clause, amount: Match) -> bool:
    """As it is said, or as it is written: `hai triệu mốt` is 2,1 triệu."""
    return not known.SCALES.keys().isdisjoint((clause.words[amount.end - 1], amount.text.split()[-1]))


def divisors(clause: Clause, at: int, unit: UnitMatch | None) -> Match:
    """Each `trên lít` or `một tháng` that follows, as `/lít` and `/tháng`."""
    start, text = at, ""
    is_price = not unit or unit.kind is not Kind.MEASURE or unit.symbol == "km"
    per_words = _PER if clause.is_span else ("trên", "một") if is_price else ("trên",)
    while clause.words[at] in per_words:
        says_one = clause.words[at : at + 2] == ("trên", "một")
        divisor = _divisor(clause, at + 1, unit) or (_divisor(clause, at + 2, unit) if says_one else None)
        if not divisor:
            break
        at, text = divisor.end, f"{text}/{divisor.text}"
    return Match(start, at, text)


def _divisor(clause: Clause, at: int, above: UnitMatch | None) -> Match | None:
    if clause.precedes(at, "not per") and not clause.is_span:
        return None
    unit, noun = clause.unit(at), cue("per").starting(clause.words, at)
    if unit and (clause.is_span or noun or unit.is_certain) and unit.kind is not Kind.PERCENT:
        is_symbolic = above is not None and above.kind is Kind.MEASURE and above.in_text == above.symbol
        is_short = is_symbolic and unit.symbol in ("h", "s", "l")  # km/h, m/s, mmol/l
        return Match(at, unit.end, unit.symbol if is_short else unit.in_text)
    if noun and not (clause.words[at] == "năm" and clause.precedes(at + 1, "after digits")):
        return noun
    if clause.words[at - 1 : at + 2] == ("trên", "một", "trăm") and (unit := clause.unit(at + 2)):
        return Match(at, unit.end, f"100{unit.symbol}") if unit.symbol in ("km", "ml", "g") else None
    if clause.is_span and at < clause.size and clause.words[at] not in known.EVERY:
        return Match(at, at + 1, clause.words[at])
    return None
