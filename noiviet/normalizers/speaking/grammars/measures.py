"""Numbers with units, percentages among them: 15ha, -3°C, 4,8%/năm, 1m75, 30x40cm, đồng/m2."""

import re

from noiviet.normalizers.reading import Reading, either, parse, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.notation import NUMBER, SIGN, parse_number, say_sign
from noiviet.normalizers.speaking.grammars.number_words import cardinal, digit_by_digit, label
from noiviet.normalizers.speaking.grammars.rates import is_long_noun, say_per
from noiviet.normalizers.speaking.grammars.rules import Match, Said, UnreadableError, rule
from noiviet.normalizers.speaking.grammars.talk import in_talk
from noiviet.normalizers.speaking.grammars.unit_fractions import with_unit_inside
from noiviet.normalizers.speaking.grammars.units import say_unit
from noiviet.normalizers.speaking.grammars.words import say_word
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.characters import LOWER, UPPER
from noiviet.normalizers.text.figures import CURRENCY_SIGNS, SHORT_SCALES
from noiviet.schemas.kinds import Kind

UNIT = rf"(?: |-(?=inch))?[{LOWER}{UPPER}%‰°µμ{CURRENCY_SIGNS}/][^- ]*"
_SIDE = rf"(?:\dm\d|{NUMBER}(?: ?[a-z]{{1,2}})??)"
_WHOLLY = parse("một trăm|trăm:conversational")
_ISSUED = re.compile(rf"\d{{1,5}}/([{UPPER}]{{2}}.*)")
_QUANTITY = re.compile(rf"({SIGN})({NUMBER})({UNIT})?")


def say_quantity(
    text: str, context: Context, shared_unit: str = "", *, is_alone: bool = False
) -> Said | None:
    """A number with or without a unit. In a range, `shared_unit` is the one written at its other end.

    Only one that `is_alone` in its span has the forms of talk, which would run into another number.
    """
    parts = _QUANTITY.fullmatch(text)
    if not parts:
        return None
    sign, digits, symbol = parts[1], parts[2], (parts[3] or "").strip()
    unit = say_unit(parts[3], context) if symbol else Said(Kind.CARDINAL, "")
    if not unit:
        return None
    number = parse_number(digits, context, symbol or shared_unit)
    measures = bool(symbol) and unit.kind is Kind.MONEY
    words = number.say(measures=measures, has_unit=bool(symbol))
    if sign or not symbol or not is_alone:
        return Said(unit.kind, (say_sign(sign), words, unit.reading))
    if number.fraction:
        return Said(unit.kind, with_unit_inside((words, unit.reading), number, symbol, context))
    if (number.whole, symbol) == (100, "%"):
        return Said(unit.kind, (_WHOLLY, unit.reading))
    return Said(unit.kind, (in_talk(words, number.whole, context, has_unit=True), unit.reading))


@rule(r"(\d\d?)?(m|kg)(\d\d?)")
def height(match: Match, context: Context) -> Said | None:
    """1m75 and 3kg2, but not the square metres of 5m2."""
    whole, symbol, rest = match.groups()
    is_power = symbol == "m" and rest in ("2", "3")
    if (is_power or not whole) and not (whole in (None, "1", "2") and context.has("near height")):
        return None
    if is_power and not whole and context.has("after amount"):
        return None
    tail = (lexicon.units()[symbol].reading, digit_by_digit(rest) if rest[0] == "0" else cardinal(int(rest)))
    words = (cardinal(int(whole)), tail) if whole else tail
    if (whole, symbol) == ("1", "m"):
        return Said(Kind.MEASURE, either((words, weight(1)), (tail, weight(0.4, "casual"))))
    return Said(Kind.MEASURE, words)


@rule(rf"(?:\d+ ?- ?)?{NUMBER} ?0 ?C")
def zero_for_degree(_: Match, context: Context) -> None:
    """`370C` is 37°C as often as not."""
    if context.has("about heat"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)


@rule(rf"(?:(\d\d?)-)?({NUMBER})o")
def letter_for_degree(match: Match, context: Context) -> Said | None:
    if not context.has_any("about heat", "about angles"):
        return None
    low: Reading = (cardinal(int(match[1])), "đến") if match[1] else ""
    return Said(Kind.MEASURE, (low, parse_number(match[2], context).say(), "độ"))


@rule(r"(360|480|720|900|1\.?080|1\.?440|2\.?160)p")
def resolution(match: Match, _: Context) -> Said:
    """Lines of a picture, and not minutes."""
    lines = cardinal(int(match[1].replace(".", ""))) if "." in match[1] else label(match[1])
    return Said(Kind.CODE, (lines, "pê"))


@rule(rf"{SIGN}{NUMBER}{UNIT}")
def quantity(match: Match, context: Context) -> Said | None:
    is_a_name = re.fullmatch(r"\d{3,}[1-9][A-Z]", match[0]) and not context.has("near measure")  # trạm 2905V
    if is_a_name or _is_a_document(match[0], context):
        return None
    return say_quantity(match[0], context, is_alone=True)


def _is_a_document(text: str, context: Context) -> bool:
    """`215/UBND` names its issuer, and is no rate."""
    issued = _ISSUED.fullmatch(text)
    if not issued:
        return False
    is_divisor = issued[1] in lexicon.units() or issued[1] in lexicon.readings("divisors")
    return not is_divisor or context.has("after document")


@rule(rf"{_SIDE}(?: ?[x×*] ?{_SIDE}){{1,2}}(?:{UNIT})?")
def dimensions(match: Match, context: Context) -> Said | None:
    *sides, last = re.split(r" ?[x×*] ?(?=\d)", match[0])
    said = [_say_side(side, context) for side in sides]
    said.append(say_quantity(last, context) or _say_side(last, context))
    if not all(said):
        return None
    first, *others = (side.reading for side in said if side)
    return Said(Kind.MEASURE, (first, *(("nhân", side) for side in others)))


def _say_side(text: str, context: Context) -> Said | None:
    if length := re.fullmatch(r"(\d)m(\d)", text):
        return Said(Kind.MEASURE, (cardinal(int(length[1])), "mét", cardinal(int(length[2]))))
    return say_quantity(text, context)


@rule(r"([1-7])\*")
def stars(match: Match, _: Context) -> Said:
    return Said(Kind.MEASURE, (cardinal(int(match[1])), "sao"))


@rule(rf"({NUMBER})x")
def multiple(match: Match, context: Context) -> Said | None:
    """`15,1x` is fifteen times, but `9x` is a generation."""
    number = parse_number(match[1], context)
    return Said(Kind.MEASURE, (number.say(), "lần")) if number.fraction else None


@rule(r"([1-9]\d{0,2})°(\d\d?)(?:'(\d\d?))?")
def angle(match: Match, _: Context) -> Said:
    parts = zip(match.groups(), ("độ", "phút", "giây"), strict=True)
    return Said(Kind.MEASURE, tuple((cardinal(int(count)), unit) for count, unit in parts if count))


@rule(r"[Kk][Mm]\.? ?(0?[1-9]|0|[1-9]\d{1,3})(?: ?\+ ?(\d{1,3}))?")
def road_post(match: Match, context: Context) -> Said | None:
    if match[1] in ("2", "3") and not match[2] and not context.has("after: tại, ở"):
        return None
    metres: Reading = ("cộng", label(match[2])) if match[2] else ""
    return Said(Kind.MEASURE, (lexicon.units()["km"].reading, cardinal(int(match[1])), metres))


@rule(rf"([{LOWER}{UPPER}%°µμ{CURRENCY_SIGNS}][^- /]*)((?:/[^ /]+)*)")
def unit_alone(match: Match, context: Context) -> Said | None:
    """A unit that stands apart from its number: `2 triệu m³`, `đồng/lượng`."""
    head, divisors = match[1], match[2].split("/")[1:]
    unit = say_unit(f" {head}", context) if _is_unit_here(head, context) else None
    if not divisors or (not unit and not _divides(head, divisors[-1], context)):
        return unit
    kind = unit.kind if unit else Kind.MONEY if head == "đồng" else Kind.MEASURE
    counted = unit.reading if unit else say_word(head, context)
    if divisors[0].isupper() and divisors[0] in lexicon.units() and kind is Kind.MONEY and unit:
        per = say_unit(divisors[0], context)  # an exchange rate: USD/VND
        return Said(kind, (unit.reading, "trên", per.reading)) if per and len(divisors) == 1 else None
    per_words = say_per(divisors, kind, context)
    return Said(kind, (counted, per_words)) if counted and per_words else None


def _is_unit_here(symbol: str, context: Context) -> bool:
    if symbol in SHORT_SCALES:
        return False
    if (symbol.isalpha() and len(symbol) == 1) or symbol in lexicon.word_list("need a number"):
        return symbol in lexicon.units() and context.has("after amount")
    return True


def _divides(head: str, divisor: str, context: Context) -> bool:
    """`3 lần/tuần` is a rate, and `ông/bà` is not."""
    if f"{head}/{divisor}".lower() in lexicon.word_list("alternatives"):
        return False
    if divisor in lexicon.word_list("per") or divisor in lexicon.units():
        is_acronym = head.isupper() and divisor.isupper()  # TU/TB
        return head.islower() or (context.has("near number") and not is_acronym)
    if head in lexicon.word_list("quantities") or divisor[0].isdigit():
        return context.has("near number")
    if not (context.has("after counted") and head.islower()):
        return False
    if divisor not in lexicon.word_list("often per") and not is_long_noun(divisor):  # 29 ngành/chuyên ngành
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)
    return True
