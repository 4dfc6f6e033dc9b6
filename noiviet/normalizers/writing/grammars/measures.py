"""Percentages, money and measures: 3,5%, 35.000 đồng/kg, 15 ha, 1m75."""

from collections.abc import Iterator

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.figures import TENTHS_FOLLOW
from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.grammars import rates
from noiviet.normalizers.writing.grammars.notation import amounts
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.normalizers.writing.splitting import EVERYDAY_DIGITS, YEAR
from noiviet.normalizers.writing.units import UnitMatch, unit_names
from noiviet.schemas.kinds import Kind

PARTS = {"%": "100", "‰": "1.000"}  # một phần nghìn giây is a fraction
FEVERS, SMALL_SIZES = range(35, 43), range(1, 21)  # in degrees, and in kilos or metres


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    if clause.words[at - 1] == "mét" and _is_one_metre(clause, at - 1):
        yield from _heights(clause, at - 1, at, "1")
    for amount in amounts(clause, at):
        yield from with_unit(clause, amount)


def in_span(span: KnownSpan) -> Iterator[Match]:
    for amount in amounts(span, 0):
        yield from with_unit(span, amount)
    unit = span.unit(0)  # with no number: đồng/kg
    per = rates.divisors(span, unit.end if unit else 1, unit)
    if unit or per.text:
        yield Match(0, per.end, (unit.in_text if unit else span.words[0]) + per.text)
    if unit and unit.symbol == "km":
        yield from _milestones(span, unit.end)
    if span.words[0] == "mét":
        yield from _heights(span, 0, 1, "1")


def _milestones(span: KnownSpan, at: int) -> Iterator[Match]:
    """A place on a road: Km 104+650."""
    for whole in span.integers(at, 0, 9999):
        yield Match(0, whole.end, f"Km {whole.text}")
        for metres in span.integers(whole.end + 1, 0, 999) if span.words[whole.end] == "cộng" else ():
            yield Match(0, metres.end, f"Km {whole.text}+{metres.text}")


def with_unit(clause: Clause, amount: Match) -> Iterator[Match]:
    unit = clause.unit(amount.end)
    if not unit:
        yield from rates.of_counts(clause, amount)
    elif clause.is_span or _is_measured(clause, amount, unit):
        if unit.symbol == "m" and amount.text.isdecimal() and int(amount.text) in SMALL_SIZES:
            heights = _heights(clause, amount.start, unit.end, amount.text)
            yield from (
                height for height in heights if int(amount.text) < 3 or _has_centimetres(clause, height)
            )
        number, end = amount.text, unit.end
        if clause.words[end] in known.HALF and number.isdecimal():
            number, end = f"{number},5", end + 1
        elif part := _part(clause, amount, unit):
            number, end = f"{number},{part.text}", part.end
        if unit.symbol in PARTS and number.isdecimal() and clause.precedes(end, "divided finely"):
            yield Match(amount.start, end, f"{number}/{PARTS[unit.symbol]}")
        per = rates.divisors(clause, end, unit)
        yield Match(amount.start, per.end, _joined(number, unit.in_text) + per.text, unit.kind)


def _is_measured(clause: Clause, amount: Match, unit: UnitMatch) -> bool:
    if clause.words[amount.start : amount.end] == ("không", "một"):  # not one
        return False
    if unit.is_certain:
        return not (amount.text in ("0", "1") and unit.symbol == "đ")
    if amount.end - amount.start == 1 and clause.words[unit.end] not in known.HALF:
        if amount.text != "0" and clause.is_near(amount.start, "weighed") and _part(clause, amount, unit):
            return True
        return amount.text not in ("0", "1", "2", "5") and not clause.precedes(amount.end, "units as said")
    return not YEAR.fullmatch(amount.text)


def _part(clause: Clause, amount: Match, unit: UnitMatch) -> Match | None:
    """The digits after a unit that is said in place of the comma: ba cân hai, cận hai độ bảy lăm."""
    at = unit.end
    if (
        unit.symbol not in (*TENTHS_FOLLOW, "m")
        or not amount.text.isdecimal()
        or clause.words[at] not in known.EVERY
    ):
        return None
    if unit.symbol == "°" and clause.is_near(amount.start, "eyesight"):
        for quarters in clause.integers(at, 25, 75):
            if int(quarters.text) % 25 == 0:
                return quarters
    digit = known.NEXT_PLACE.get(clause.words[at])
    return Match(at, at + 1, str(digit)) if digit and _is_a_tenth(clause, amount, at) else None


def _is_a_tenth(clause: Clause, amount: Match, at: int) -> bool:
    """Whether the digit after a unit begins nothing else."""
    if at + 1 == clause.size or clause.precedes(at + 1, "after tenths"):
        return True
    word = clause.words[at]
    if word == "một" or clause.is_ordinary(at) or clause.words[at + 1] in known.PLACES:
        return False
    if word not in known.DIGITS:  # mốt, tư
        return True
    if clause.is_counted(at + 1) or clause.is_numeric(at + 1) or clause.precedes(at + 1, "after year"):
        return False
    is_finely_told = int(amount.text) in (FEVERS if clause.words[amount.end] == "độ" else SMALL_SIZES)
    return is_finely_told and clause.is_near(amount.start, "weighed")


def _joined(number: str, unit: str) -> str:
    is_close = (len(unit) == 1 or unit[0] == "°") and number[-1].isdecimal()
    return f"{number}{unit}" if is_close else f"{number} {unit}"


def _has_centimetres(clause: Clause, length: Match) -> bool:
    """ba mét năm mươi. With one digit it would be 3m2, which is an area."""
    return length.text[-2:].isdecimal() and not clause.is_counted(length.end)


def _is_one_metre(clause: Clause, at: int) -> bool:
    """Whether `mét` stands for `một mét`, as it does in a person's height."""
    return clause.words[at - 1] not in known.EVERY and (at == 0 or clause.is_near(at, "heights"))


def _heights(clause: Clause, start: int, at: int, metres: str) -> Iterator[Match]:
    tails = [Match(at, at + numeral.length, numeral.digits) for numeral in clause.likeliest(at)]
    if clause.words[at] in ("mốt", "tư") and not clause.is_ordinary(at):
        tails.append(Match(at, at + 1, str(known.NEXT_PLACE[clause.words[at]])))
    for tail in tails:
        is_word = tail.end == at + 1 and clause.words[at] in EVERYDAY_DIGITS and not clause.is_span
        if len(tail.text) <= 2 and not is_word and not clause.unit(tail.end):
            yield Match(start, tail.end, f"{metres}m{tail.text}", Kind.MEASURE)


GRAMMAR = Grammar(
    kinds=(Kind.PERCENT, Kind.MONEY, Kind.MEASURE, Kind.CARDINAL, Kind.DECIMAL),
    in_span=in_span,
    in_text=in_text,
    leaders=["mét"],
    followers=[*unit_names().first_words, *cue("rated").first_words],
)
