"""A unit said in place of the decimal comma: ba ký hai, ba mươi tám độ năm, một phút rưỡi."""

from noiviet.normalizers.reading import Reading, either, parse, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.notation import WrittenNumber
from noiviet.normalizers.speaking.grammars.number_words import cardinal, next_place, word
from noiviet.normalizers.text.lexicon import word_list

_WITH_TENTHS = {"kg": parse("cân:north|ký:south|kí:south:0.2"), "m": "mét", "°C": "độ", "°": "độ"}
_WITH_HALVES = _WITH_TENTHS | {"km": "cây số", "l": "lít", "L": "lít", "cm": "phân", "ha": "héc ta"}
_HALF_DEGREE = parse("rưỡi|năm:1")


def with_unit_inside(usual: Reading, number: WrittenNumber, symbol: str, context: Context) -> Reading:
    """The usual reading of a decimal and its unit, and the conversational speakers' other."""
    names = _WITH_HALVES if number.fraction == "5" else _WITH_TENTHS
    is_small = 0 < number.whole < (3 if symbol == "m" else 100)  # `năm mét hai` may be 5 m2
    if symbol not in names or not is_small or len(number.fraction) > 1 or number.fraction == "0":
        return usual
    if not context.has("amount ends"):
        return usual
    half = _HALF_DEGREE if names[symbol] == "độ" else word("half")
    tenths = half if number.fraction == "5" else next_place(int(number.fraction))
    return either(
        (usual, weight(1)), ((cardinal(number.whole), names[symbol], tenths), weight(1, "conversational"))
    )


def with_word_inside(number: WrittenNumber, name: str, context: Context) -> Reading | None:
    """The same for a unit or a scale that is written as a word: một tháng rưỡi, hai triệu ba."""
    if name in word_list("with tenths"):
        is_settled = context.has("amount ends")
    else:
        is_settled = name in word_list("with halves") and number.fraction == "5" and context.has("unit ends")
    if not is_settled or context.has("after number"):
        return None
    return (
        cardinal(number.whole),
        name,
        word("half") if number.fraction == "5" else next_place(int(number.fraction)),
    )
