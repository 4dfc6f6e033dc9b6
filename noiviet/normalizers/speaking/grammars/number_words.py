"""Whole numbers in words."""

from functools import cache, lru_cache

from noiviet.normalizers.reading import Reading, commonest, compact, either, weight
from noiviet.normalizers.text import lexicon

SCALES = (10**9, 10**6, 10**3)


def word(role: str | int) -> Reading:
    return lexicon.readings("number_words")[str(role)]


def digit_by_digit(digits: str) -> str:
    return " ".join([commonest(word(digit)) for digit in digits])


@lru_cache(maxsize=1 << 14)
def cardinal(number: int) -> Reading:
    return compact(_groups(number, is_inner=False))


def amount(number: int) -> Reading:
    """A cardinal that measures something, and so may end in `rưỡi`."""
    for scale in (*SCALES, 100):
        if scale < number < 10 * scale and number % scale == scale // 2:
            half = (word(number // scale), word(scale), next_place(5))
            return either((cardinal(number), weight(1)), (half, weight(0.6, "casual")))
    return cardinal(number)


def flat_five(number: int) -> Reading | None:
    """`hai mươi năm` for 25. It is twenty years too, so the next word must be one that needs a number."""
    return (cardinal(number - 5), word(5)) if number % 10 == 5 and number % 100 > 5 else None


def or_flat_five(usual: Reading, number: int, then: str = "") -> Reading:
    """`then` is a word that only the flat form cannot do without."""
    flat = flat_five(number)
    return either((usual, weight(1)), ((flat, then), weight(0.1, "conversational"))) if flat else usual


def next_place(digit: int) -> Reading:
    """The last word of `hai triệu mốt` and `trăm rưỡi`."""
    return word("half of a place") if digit == 5 else unit_after_tens(digit)


def label(digits: str) -> Reading:
    """A number that names something: a room, a model, a decree."""
    if digits[0] == "0" or len(digits) > 4:
        return digit_by_digit(digits)
    if len(digits) < 3:
        return below_100(int(digits))
    if digits.endswith("00"):
        return cardinal(int(digits))
    return either((cardinal(int(digits)), weight(1)), (without_places(digits), weight(0.5)))


def without_places(digits: str) -> Reading:
    """một ba năm, or in talk một ba lăm and chín hai mươi"""
    front, tens, unit = digit_by_digit(digits[:-2]), int(digits[-2]), int(digits[-1])
    if tens < 2 or unit not in (0, 1, 4, 5) or (not unit and len(digits) > 3):
        return digit_by_digit(digits)
    ending = unit_after_tens(unit) if unit else word("tens")
    return either(
        (digit_by_digit(digits), weight(1)), ((front, word(tens), ending), weight(0.5, "conversational"))
    )


@cache
def below_100(number: int, *, may_shorten: bool = True) -> Reading:
    tens, unit = divmod(number, 10)
    if not tens:
        return word(unit)
    if tens == 1:
        return (word("ten"), word("5 after ten" if unit == 5 else unit)) if unit else word("ten")
    if not unit:
        return (word(tens), word("tens"))
    head = (word(tens), _optional_tens() if may_shorten else word("tens"))
    if tens == 2:
        return (either((head, weight(1)), (word(20), weight(0.02, "conversational"))), unit_after_tens(unit))
    return (head, unit_after_tens(unit))


def unit_after_tens(unit: int) -> Reading:
    return word(f"{unit} after tens" if unit in (1, 4, 5) else unit)


def after_hundreds(number: int, *, may_shorten: bool = True) -> Reading:
    if number < 10:
        return (word("no tens"), word("4 after no tens" if number == 4 else number))
    return below_100(number, may_shorten=may_shorten)


@cache
def _optional_tens() -> Reading:
    return either((word("tens"), weight(1)), ("", weight(0.6, "casual")))


def _groups(number: int, is_inner: bool) -> Reading:
    """`is_inner` once a larger group has been said, after which empty hundreds and tens are named."""
    for scale in SCALES:
        if number >= scale:
            head, rest = divmod(number, scale)
            said = (_groups(head, is_inner), word(scale))
            if is_inner and head < 10:  # `một triệu năm nghìn` is plain enough
                said = (either((said[0], weight(1)), (word(head), weight(0.15))), word(scale))
            return (*said, _groups(rest, is_inner=True)) if rest else said
    return _below_1000(number, is_inner)


@cache
def _below_1000(number: int, is_inner: bool) -> Reading:
    hundreds, rest = divmod(number, 100)
    if not hundreds and not is_inner:  # `hai ba người` would be heard as two or three
        return below_100(rest, may_shorten=rest % 10 != rest // 10 + 1 or rest == 45)
    head = (word(hundreds), word(100))
    if not rest:
        return head
    whole = (head, after_hundreds(rest))
    if hundreds:
        return whole
    bare = after_hundreds(rest, may_shorten=False)  # `một nghìn hai tư` could be 1.240
    return either((whole, weight(1)), (bare, weight(0.25)))
