"""Percentages, money and measures: 3,5%, 35.000 đồng/kg, 15 ha, 1m75."""

from collections.abc import Iterator

from noiviet.normalizers.numerals import vocabulary
from noiviet.normalizers.numerals.agreement import TENTHS_FOLLOW
from noiviet.normalizers.writing.cardinals import amounts
from noiviet.normalizers.writing.clause import Clause, Match
from noiviet.normalizers.writing.phrases import cue
from noiviet.normalizers.writing.splitting import YEAR
from noiviet.normalizers.writing.units import Unit
from noiviet.schemas.kinds import Kind

PARTS = {"%": "100", "‰": "1.000"}  # một phần nghìn giây is a fraction


def matches(clause: Clause, at: int) -> Iterator[Match]:
    if clause.words[at - 1] == "mét" and (clause.is_span or _is_one_metre(clause, at - 1)):
        yield from _heights(clause, at - 1, at, "1")
    for amount in amounts(clause, at):
        yield from with_unit(clause, amount)
    if clause.is_span and at == 0:
        yield from _bare_units(clause)


def with_unit(clause: Clause, amount: Match) -> Iterator[Match]:
    unit = clause.unit(amount.end)
    if not unit:
        yield from _rates(clause, amount)
    elif clause.is_span or _is_measured(clause, amount, unit):
        if unit.symbol == "m" and amount.text in ("1", "2"):
            yield from _heights(clause, amount.start, unit.end, amount.text)
        number, end = amount.text, unit.end
        if clause.words[end] in vocabulary().half and number.isdecimal():
            number, end = f"{number},5", end + 1
        elif unit.symbol in TENTHS_FOLLOW and number.isdecimal() and (tenths := _tenths(clause, end)):
            number, end = f"{number},{tenths}", end + 1
        if unit.symbol in PARTS and number.isdecimal() and clause.precedes(end, "divided finely"):
            yield Match(amount.start, end, f"{number}/{PARTS[unit.symbol]}")
        end, per = _per(clause, end, unit)
        yield Match(amount.start, end, _joined(number, _spelling(clause, number, unit)) + per)


def _is_measured(clause: Clause, amount: Match, unit: Unit) -> bool:
    if clause.words[amount.start : amount.end] == ("không", "một"):  # not one
        return False
    if unit.is_certain:
        return not (amount.text in ("0", "1") and unit.symbol == "đ")
    if amount.end - amount.start == 1 and clause.words[unit.end] != "rưỡi":
        return amount.text not in ("0", "1", "2", "5") and not clause.precedes(amount.end, "units as said")
    return not YEAR.fullmatch(amount.text)


def _tenths(clause: Clause, at: int) -> int | None:
    """The last word of `nặng ba cân hai` and `sốt ba chín độ năm`, unless it begins something else."""
    digit = vocabulary().next_place.get(clause.words[at])
    if not digit or at + 1 == clause.size:
        return digit
    return digit if clause.precedes(at + 1, "after tenths") else None


def _spelling(clause: Clause, number: str, unit: Unit) -> str:
    takes_symbol = clause.is_span and number[-1].isdecimal() and "/" not in unit.in_text
    return unit.symbol if takes_symbol else unit.in_text


def _joined(number: str, unit: str) -> str:
    is_close = (len(unit) == 1 or unit[0] == "°") and number[-1].isdecimal()
    return f"{number}{unit}" if is_close else f"{number} {unit}"


def _is_one_metre(clause: Clause, at: int) -> bool:
    """Whether `mét` stands for `một mét`, as it does in a person's height."""
    return clause.words[at - 1] not in vocabulary().every and (at == 0 or clause.is_near(at, "heights"))


def _heights(clause: Clause, start: int, at: int, metres: str) -> Iterator[Match]:
    tails = [(at + numeral.length, numeral.digits) for numeral in clause.likeliest(at)]
    if clause.words[at] in ("mốt", "tư") and not clause.is_ordinary(at):
        tails.append((at + 1, str(vocabulary().next_place[clause.words[at]])))
    for end, digits in tails:
        is_word = end == at + 1 and clause.words[at] in ("một", "năm", "không") and not clause.is_span
        if len(digits) <= 2 and not is_word and not clause.unit(end):
            yield Match(start, end, f"{metres}m{digits}")


def _rates(clause: Clause, amount: Match) -> Iterator[Match]:
    """What is counted can be divided too: 30 triệu/tháng, 6.000 vòng/phút."""
    head, end = amount.text, amount.end
    if clause.precedes(end, "rated"):
        head, end = f"{head} {clause.words[end]}", end + 1
        is_rate = clause.precedes(end + 1, "periods") or clause.unit(end + 1)
        if not clause.is_span and not (clause.words[end] == "trên" and is_rate):
            return
    elif not (_ends_in_a_scale(clause, amount) or clause.is_per(end)):
        return
    end, per = _per(clause, end, None)
    if per:
        yield Match(amount.start, end, head + per)


def _ends_in_a_scale(clause: Clause, amount: Match) -> bool:
    """As it is said, or as it is written: `hai triệu mốt` is 2,1 triệu."""
    return not vocabulary().scales.keys().isdisjoint((clause.words[amount.end - 1], amount.text.split()[-1]))


def _bare_units(clause: Clause) -> Iterator[Match]:
    unit = clause.unit(0)
    end, per = _per(clause, unit.end if unit else 1, unit)
    if unit or per:
        yield Match(0, end, (unit.in_text if unit else clause.words[0]) + per)
    if clause.words[0] == "mét":
        yield from _heights(clause, 0, 1, "1")


def _per(clause: Clause, at: int, unit: Unit | None) -> tuple[int, str]:
    """Each `trên lít` or `một tháng` that follows, as `/lít` and `/tháng`."""
    text = ""
    is_price = not unit or unit.kind is not Kind.MEASURE or unit.symbol == "km"
    per_words = ("trên", "một", "mỗi") if clause.is_span else ("trên", "một") if is_price else ("trên",)
    while clause.words[at] in per_words:
        says_one = clause.words[at : at + 2] == ("trên", "một")
        divisor = _divisor(clause, at + 1, unit) or (_divisor(clause, at + 2, unit) if says_one else None)
        if not divisor:
            break
        at, text = divisor.end, f"{text}/{divisor.text}"
    return at, text


def _divisor(clause: Clause, at: int, above: Unit | None) -> Match | None:
    if clause.precedes(at, "not per") and not clause.is_span:
        return None
    unit, noun = clause.unit(at), cue("per").starting(clause.words, at)
    if unit and (clause.is_span or noun or unit.is_certain) and unit.kind is not Kind.PERCENT:
        is_speed = above is not None and above.kind is Kind.MEASURE and above.in_text.isascii()  # km/h, m/s
        return Match(at, unit.end, unit.symbol if is_speed and unit.symbol in ("h", "s") else unit.in_text)
    if noun and not (clause.words[at] == "năm" and clause.precedes(at + 1, "after digits")):
        return Match(at, *noun)
    if clause.words[at - 1 : at + 2] == ("trên", "một", "trăm") and (unit := clause.unit(at + 2)):
        return Match(at, unit.end, f"100{unit.symbol}") if unit.symbol in ("km", "ml", "g") else None
    if clause.is_span and at < clause.size and clause.words[at] not in vocabulary().every:
        return Match(at, at + 1, clause.words[at])
    return None
