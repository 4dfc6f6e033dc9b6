"""Cardinals and decimals: 1.250, -3, 3,05, 1.400 tỷ."""

from collections.abc import Iterator
from decimal import Decimal
from math import prod

from noiviet.normalizers.numerals import Numeral, Style, vocabulary
from noiviet.normalizers.writing.clause import Clause, Match
from noiviet.normalizers.writing.splitting import is_year

LONGEST_BARE = 4  # digits of a year or a label, which take no separator


def matches(clause: Clause, at: int) -> Iterator[Match]:
    for amount in amounts(clause, at):
        if clause.words[amount.end] == "mấy":  # hai mươi mấy has no digits
            yield Match(at, amount.end, " ".join(clause.words[at : amount.end]))
        elif clause.is_span or _is_meant(clause, amount):
            yield amount


def amounts(clause: Clause, at: int) -> Iterator[Match]:
    """The number at a word, with its sign, whether or not it is worth writing alone."""
    is_signed = clause.words[at] in vocabulary().minus
    start = at + is_signed
    for numeral in clause.label(start) if clause.follows(at, "named by digits") else clause.likeliest(start):
        end = start + numeral.length
        if not is_signed or _is_sign(clause, at, end):
            yield Match(at, end, "-" * is_signed + figure(clause, start, numeral))


def figure(clause: Clause, at: int, numeral: Numeral) -> str:
    """A number as news writes it: dots between thousands, and a last `triệu` or `tỷ` kept as a word."""
    words = clause.words[at : at + numeral.length]
    if scales := _kept_scales(words):
        value = Decimal(numeral.digits.replace(",", ".")) / prod(vocabulary().scales[word] for word in scales)
        return " ".join([_grouped(f"{value:.{_places(words, value)}f}".replace(".", ",")), *scales])
    if "," in numeral.digits:
        is_version = "chấm" in words and not clause.unit(at + numeral.length)
        return numeral.digits.replace(",", ".") if is_version else _grouped(numeral.digits)
    if numeral.style is Style.DIGITS or _is_label(clause, at, numeral):
        return numeral.digits
    return _grouped(numeral.digits)


def _grouped(digits: str) -> str:
    whole, comma, fraction = digits.partition(",")
    return f"{int(whole):,}".replace(",", ".") + comma + fraction


def _kept_scales(words: tuple[str, ...]) -> tuple[str, ...]:
    known = vocabulary()
    scales = [known.scales.get(word, 0) for word in words]
    largest = max(scales)
    last = len(scales) - scales[::-1].index(largest)
    if any(word in known.comma or word in known.point for word in words[:last]):  # hai phẩy năm nghìn tỷ
        return (
            words[max(position for position, scale in enumerate(scales) if not scale) + 1 :]
            if largest
            else ()
        )
    if largest <= 1000 or last == 1:
        return ()
    is_round = last == len(words) or (
        last == len(words) - 1 and words[last] in known.next_place and largest > 10**4
    )
    first = last - 2 if scales[last - 2] > 10**4 else last - 1  # một triệu tỷ
    return words[first:last] if is_round and (last == len(words) or not scales[last - 2]) else ()


def _places(words: tuple[str, ...], value: Decimal) -> int:
    """The digits after the comma, with the zeros that were said: hai phẩy năm mươi triệu."""
    known = vocabulary()
    needed = len(f"{value.normalize():f}".partition(".")[2])
    last = [word for word in words if word not in known.scales][-2:]
    said_zero = not known.comma.isdisjoint(words) and (last[-1] in ("không", "mươi", "mười"))
    return needed + said_zero


def _is_label(clause: Clause, at: int, numeral: Numeral) -> bool:
    end = at + numeral.length
    if len(numeral.digits) != LONGEST_BARE:
        return False
    if clause.follows(at, "before years") and not clause.follows(at, "yearly"):
        return is_year(numeral) or not clause.unit(end)
    if clause.unit(end) or clause.follows(at, "before counts"):
        return False
    return clause.follows(at, "labels") or (
        is_year(numeral) and numeral.digits[1:] not in ("000", "800", "900")
    )


def _is_sign(clause: Clause, at: int, end: int) -> bool:
    unit = clause.unit(end)
    if (
        clause.is_span
        or clause.is_all(at, unit.end if unit else end)
        or (not at and clause.words[end] == "phần")
    ):
        return True
    if clause.words[at] == "trừ":  # nearly always the verb
        return clause.follows(at, "before minus") and bool(unit and unit.symbol.startswith("°"))
    is_balance = vocabulary().scales.get(clause.words[end - 1], 0) > 1000  # news writes âm 200 tỷ
    return not is_balance and not clause.follows(at + 1, "ordinary ends")


def _is_meant(clause: Clause, amount: Match) -> bool:
    """Whether a number is surely one, which a lone word or a clipped pair need not be."""
    at, end, word = amount.start, amount.end, clause.words[amount.start]
    is_counted = clause.precedes(end, "counted") and not clause.precedes(end, "not counted")
    if len(amount.text) == 2 and amount.text[0] == "0":  # có một không hai
        return clause.follows(at, "labels") or (is_counted and clause.follows(at, "before counts"))
    if clause.words[at:end] == ("ba", "ba"):  # a turtle, or Alibaba
        return is_counted or clause.follows(at, "labels")
    if end - at > 1:
        return clause.words[end - 1] != "rưỡi" or end - at > 2 or is_counted or not amount.text.endswith(",5")
    if word in ("không", "một"):
        return word == "một" and clause.follows(at, "numbered") and not is_counted
    if word == "năm":
        is_five_years = clause.words[end] == "năm" and clause.words[end + 1] not in vocabulary().every
        return is_five_years or (is_counted and clause.follows(at, "before counts"))
    return clause.follows(at, "numbered") or (is_counted and word != "hai" and clause.words[at - 1] != "thứ")
