"""What follows a number: %, km/h, đ/cân, k, tr/người/tháng."""

from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.number_words import word
from noiviet.normalizers.speaking.grammars.rates import say_per
from noiviet.normalizers.speaking.grammars.rules import Said
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.figures import ENGLISH_SCALES, SHORT_SCALES
from noiviet.schemas.kinds import Kind

_TERMS = {"Y": "năm", "M": "tháng", "W": "tuần"}  # of a bond or a deposit
_BITS = {"Kb": "Kbps", "Mb": "Mbps", "Gb": "Gbps"}  # a speed is in bits, though a size so written is in bytes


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
