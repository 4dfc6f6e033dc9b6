"""One number in digits, as every grammar writes it."""

from decimal import Decimal
from functools import lru_cache
from math import prod

from noiviet.normalizers.numerals import Manner, Numeral, numerals_at
from noiviet.normalizers.style.amounts import grouped
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.splitting import is_year

LONGEST_BARE = 4  # digits of a year or a label, which take no separator


@lru_cache(maxsize=8)  # several grammars ask about the same word in turn
def amounts(clause: Clause, at: int) -> tuple[Match, ...]:
    """The number at a word, with its sign, whether or not it is worth writing alone."""
    is_signed = clause.words[at] in known.MINUS
    start = at + is_signed
    is_named = clause.follows(at, "named by digits") or clause.precedes(at, "sizes of memory")
    numerals = clause.label(start) if is_named else clause.likeliest(start)
    return tuple(
        Match(at, start + numeral.length, "-" * is_signed + figure(clause, start, numeral))
        for numeral in numerals
        if not is_signed or _is_sign(clause, at, start + numeral.length)
    )


def figure(clause: Clause, at: int, numeral: Numeral) -> str:
    """A number as news writes it: dots between thousands, and a last `triệu` or `tỷ` kept as a word."""
    words = clause.words[at : at + numeral.length]
    is_decimal = not known.DECIMAL_MARKS.isdisjoint(words)
    if is_decimal and words[-1] in known.SCALES:  # hai phẩy năm nghìn tỷ
        length = max(position for position, word in enumerate(words) if word not in known.SCALES) + 1
        return " ".join([grouped(numerals_at(words[:length])[0].digits), *words[length:]])
    if scales := () if is_decimal else _kept_scales(words):
        value = Decimal(numeral.digits.replace(",", ".")) / prod(known.SCALES[word] for word in scales)
        return " ".join([grouped(f"{value.normalize():f}".replace(".", ",")), *scales])
    if "," in numeral.digits:
        is_version = "chấm" in words and not clause.unit(at + numeral.length)
        return numeral.digits.replace(",", ".") if is_version else grouped(numeral.digits)
    is_bare = numeral.style is Manner.DIGITS or _is_label(clause, at, numeral)
    return numeral.digits if is_bare else grouped(numeral.digits)


def _kept_scales(words: tuple[str, ...]) -> tuple[str, ...]:
    """The number's largest scales above a thousand, if at most a tenth follows: ba triệu tỷ, hai tỷ rưỡi."""
    end = len(words) - (words[-1] in known.NEXT_PLACE)
    start = end
    while start and known.SCALES.get(words[start - 1], 0) > 1000:
        start -= 1
    kept = words[start:end]
    is_largest = kept and all(known.SCALES.get(word, 0) < known.SCALES[kept[0]] for word in words[:start])
    return kept if is_largest else ()


def _is_label(clause: Clause, at: int, numeral: Numeral) -> bool:
    end = at + numeral.length
    if len(numeral.digits) != LONGEST_BARE:
        return False
    if clause.follows(at, "before years") and not clause.follows(at, "yearly"):
        return is_year(numeral) or not clause.unit(end)
    opens_a_count = at == 0 and clause.precedes(end, "counted")
    if clause.unit(end) or clause.follows(at, "before counts") or opens_a_count:
        return False
    is_round = numeral.digits in ("1800", "1900", "2000")
    return clause.follows(at, "labels") or (is_year(numeral) and not is_round)


def _is_sign(clause: Clause, at: int, end: int) -> bool:
    unit = clause.unit(end)
    ends = [unit.end if unit else end]
    if clause.words[end] in ("phần", "trên"):
        ends += [end + 1 + divisor.length for divisor in clause.likeliest(end + 1)]
    if any(clause.is_all(at, last) for last in ends):
        return True
    if clause.words[at] == "trừ":  # nearly always the verb
        return clause.follows(at, "before minus") and bool(unit and unit.symbol.startswith("°"))
    is_balance = known.SCALES.get(clause.words[end - 1], 0) > 1000  # news writes âm 200 tỷ
    return not is_balance and not clause.follows(at + 1, "ordinary ends")
