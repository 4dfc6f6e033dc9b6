"""What follows a number: %, km/h, đ/cân, k, tr/người/tháng."""

import re

from noiviet.normalizers.reading import Reading, either, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.known_abbreviations import is_listed
from noiviet.normalizers.speaking.grammars.notation import NUMBER, parse_number
from noiviet.normalizers.speaking.grammars.number_words import word
from noiviet.normalizers.speaking.grammars.rules import Said
from noiviet.normalizers.speaking.grammars.words import is_lower_case_acronym, say_word
from noiviet.normalizers.speaking.grammars.years import say_year
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.dates import REPORT_YEAR
from noiviet.normalizers.text.figures import ENGLISH_SCALES, SHORT_SCALES
from noiviet.schemas.kinds import Kind

_TERMS = {"Y": "năm", "M": "tháng", "W": "tuần"}  # of a bond or a deposit
_BITS = {"Kb": "Kbps", "Mb": "Mbps", "Gb": "Gbps"}  # a speed is in bits, though a size so written is in bytes
_COUNTED = re.compile(rf"({NUMBER})(.*)")


def say_unit(text: str, context: Context) -> Said | None:
    """The unit written against a number, or after it and a space; None if it is no unit."""
    head, *divisors = text.lstrip(" -").split("/")
    if not head and divisors[0][:1].isdigit():
        return None
    if head in _BITS and divisors == ["s"]:
        head, divisors = _BITS[head], []
    unit = _simple_unit(head, text.startswith(" "), context) if head else Said(Kind.MEASURE, "")
    if not unit or not divisors:
        return unit
    per = say_per(divisors, unit.kind, context)
    return Said(unit.kind, (unit.reading, per)) if per else None


def say_per(divisors: list[str], kind: Kind, context: Context) -> Reading | None:
    """`/người/tháng`, with one word for all its slashes."""
    if len(divisors) == 1 and re.fullmatch(REPORT_YEAR, divisors[0]):  # 9 tháng/2023
        return ("năm", say_year(divisors[0]))
    said = [_divisor(divisor, context) for divisor in divisors]
    if not all(said):
        return None

    def joined(per: str) -> Reading:
        return tuple((per, part) for part in said if part)

    if divisors == ["mỗi"]:
        return "mỗi"
    is_share = kind is Kind.PERCENT and divisors[0] not in lexicon.word_list("per")
    is_counted = any(divisor[0].isdigit() for divisor in divisors)
    if is_share or is_counted or divisors[0] in ("tổng", "một", "VND", "VNĐ"):
        return joined("trên")
    if kind is Kind.MEASURE and divisors[0] in lexicon.units():
        return either((joined("trên"), weight(1)), (joined("một"), weight(0.3)))
    return either((joined("một"), weight(1)), (joined("trên"), weight(0.6)), (joined("mỗi"), weight(0.3)))


def _simple_unit(symbol: str, is_spaced: bool, context: Context) -> Said | None:
    if share := lexicon.shares().get(symbol):
        return Said(share.kind, share.reading)
    if own := context.own_reading(symbol):
        return Said(lexicon.units()[symbol].kind if symbol in lexicon.units() else Kind.MEASURE, own)
    if symbol in _TERMS and not is_spaced and context.has("near term"):
        return Said(Kind.MEASURE, _TERMS[symbol])
    if symbol in ENGLISH_SCALES and not is_spaced and context.has("before audience"):
        return Said(Kind.CARDINAL, word(ENGLISH_SCALES[symbol]))
    if symbol in SHORT_SCALES and not is_spaced:
        is_grade = symbol in "kK" and _is_karats_or_pixels(symbol, context)
        return None if is_grade else Said(Kind.CARDINAL, word(SHORT_SCALES[symbol]))
    unit = lexicon.units().get(symbol)
    return Said(unit.kind, unit.reading) if unit and _measures(symbol, is_spaced, context) else None


def _is_karats_or_pixels(letter: str, context: Context) -> bool:
    if context.has("after: vàng, vàng tây, vàng ta, vàng trắng, nữ trang, vàng nhẫn, loại"):
        return True
    return (context.has("about karats or pixels") or letter == "K") and not context.has("near price")


def _measures(symbol: str, is_spaced: bool, context: Context) -> bool:
    """Whether a symbol that may also be a letter or a name is a unit here: `220V` is, `lớp 12V` is not."""
    if is_spaced and len(symbol) == 1 and symbol.isupper():
        return context.has("near measure") and not context.has("before name")
    if symbol in lexicon.word_list("also names"):
        return not context.has("after label") and not context.has("after brand")
    return True


def _divisor(text: str, context: Context) -> Reading | None:
    if counted := _COUNTED.fullmatch(text):
        rest = _divisor(counted[2], context) if counted[2] else ""
        return None if rest is None else (parse_number(counted[1], context).say(), rest)
    if own := context.own_reading(text):
        return own
    if text in lexicon.readings("divisors"):
        return lexicon.readings("divisors")[text]
    unit = lexicon.units().get(text)
    if not unit and text.islower() and is_lower_case_acronym(text) and not is_listed(text):
        return None  # a mistyped unit, more likely
    return unit.reading if unit else say_word(text, context)
