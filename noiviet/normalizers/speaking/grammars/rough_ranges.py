"""Ranges as people say them in talk: sáu bảy trăm, ba mươi ba mươi lăm, mười đến mười lăm nghìn."""

from noiviet.normalizers.reading import Option, Reading, either, parse, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.notation import WrittenNumber
from noiviet.normalizers.speaking.grammars.number_words import SCALES, below_100, cardinal, word

_PLACES = {10: parse("chục|mươi:0.5"), 100: word(100)}
_SET_PAIRS = {(5, 7), (5, 10), (7, 10), (8, 10), (9, 10)}


def range_in_talk(usual: Reading, low: WrittenNumber, high: WrittenNumber, context: Context) -> Reading:
    """The usual reading of a range's two numbers, and the conversational speakers' others."""
    if low.fraction or high.fraction:
        dotted = (low.say_with(word("point")), word("to"), high.say_with(word("point")))
        return either((usual, weight(1)), (dotted, weight(0.1, "conversational")))
    if not 0 < low.whole < high.whole:
        return usual
    scale = next((scale for scale in SCALES if low.whole % scale == high.whole % scale == 0), 1)
    first, last = low.whole // scale, high.whole // scale
    if last > 999:
        return usual
    shared = word(scale) if scale > 1 else ""
    others: list[Option] = []
    if shared:
        others.append(((cardinal(first), word("to"), cardinal(last), shared), weight(0.5, "conversational")))
    for form, weights in _WITHOUT_TO:
        if (pair := form(first, last)) and not context.has_any("after từ", "after numbered thing"):
            others.append(((pair, shared), weights))
    return either((usual, weight(1)), *others) if others else usual


def _side_by_side(first: int, last: int) -> Reading | None:
    """With no `đến`, the ends must be close, and must not run into one number."""
    for place, name in _PLACES.items():
        if first % place == 0 and last == first + place < 10 * place and first // place not in (1, 4):
            return (word(first // place), word(last // place), name)
    if (first, last) in _SET_PAIRS:
        return (cardinal(first), cardinal(last))
    if 10 <= first < last < 100 and (last == first + 1 or (last == first + 5 and first % 5 == 0)):
        return (below_100(first, may_shorten=False), below_100(last, may_shorten=False))
    return None


def _both_in_full(first: int, last: int) -> Reading | None:
    """`bảy mươi chín mươi`, `sáu trăm bảy trăm`. Round ends of one length cannot be heard as one number."""
    is_round = first % 10 == last % 10 == 0 and len(str(first)) == len(str(last))
    return (cardinal(first), cardinal(last)) if is_round and last <= 2 * first else None


_WITHOUT_TO = ((_side_by_side, weight(0.5, "conversational")), (_both_in_full, weight(0.1, "conversational")))
