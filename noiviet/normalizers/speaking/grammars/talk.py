"""Amounts as people say them in talk: ba chục, trăm hai, một triệu hai trăm, sáu bảy trăm.

Most of these could be heard as something else, so each is offered only where the sentence settles its value.
A form looks at its number before it asks about the context, since each question slows every later use.
"""

from collections.abc import Callable
from dataclasses import dataclass

from noiviet.normalizers.reading import Reading, Weights, either, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.number_words import (
    SCALES,
    after_hundreds,
    below_100,
    cardinal,
    digit_by_digit,
    flat_five,
    next_place,
    without_places,
    word,
)

_PLACES = (*SCALES, 100)


@dataclass(frozen=True, slots=True)
class _Amount:
    number: int
    context: Context
    has_unit: bool  # in its own span

    @property
    def is_counted(self) -> bool:
        return self.has_unit or self.context.has("before unit")

    @property
    def is_last(self) -> bool:
        """Whether nothing follows that its last word could count, as in `ba nghìn hai người`."""
        if self.has_unit or not self.context.has("amount ends"):
            return False
        return not self.context.has_any("after numbered thing", "after name")

    @property
    def is_led(self) -> bool:
        """Whether the word before calls for an amount."""
        return self.context.has("may drop một")

    @property
    def follows_a_number(self) -> bool:
        return self.context.has_any("after number", "after amount", "after numbered thing")

    @property
    def place(self) -> int:
        """The largest that is named."""
        return next((place for place in _PLACES if self.number >= place), 1)

    @property
    def last_scale(self) -> int:
        return next((scale for scale in SCALES if self.number % scale == 0), 1)

    @property
    def ending(self) -> int:
        """The 50 of 1.750.000."""
        return self.number // self.last_scale % 100

    def ending_in(self, *words: Reading) -> Reading | None:
        scale = self.last_scale
        hundreds = self.number // scale % 1000 - self.ending
        larger = self.number - (hundreds + self.ending) * scale
        if larger and not hundreds:
            return None
        said = [cardinal(part) for part in (larger, hundreds) if part]
        return (*said, *words, word(scale) if scale > 1 else "")


def in_talk(usual: Reading, number: int, context: Context, *, has_unit: bool = False) -> Reading:
    """The usual reading of a whole number, and the conversational speakers' others."""
    if not 15 <= number < 10**12:
        return usual
    amount = _Amount(number, context, has_unit)
    others = [(said, weights) for form, weights in _FORMS if (said := form(amount))]
    return either((usual, weight(1)), *others) if others else usual


def _in_tens(amount: _Amount) -> Reading | None:
    """ba chục, một trăm năm chục ngàn"""
    tens, unit = divmod(amount.ending, 10)
    if unit or tens < 2:
        return None
    is_amount = amount.last_scale > 1 or amount.is_counted or (amount.is_last and amount.is_led)
    return amount.ending_in(word(tens), "chục") if is_amount else None


def _with_flat_five(amount: _Amount) -> Reading | None:
    """`hai mươi năm` is twenty years, unless what follows needs an amount."""
    if amount.ending % 10 != 5 or amount.ending == 5:
        return None
    is_settled = amount.last_scale > 1 or amount.has_unit or _needs_an_amount(amount.context)
    return amount.ending_in(below_100(amount.ending - 5), word(5)) if is_settled else None


def _with_flat_five_first(amount: _Amount) -> Reading | None:
    """hai mươi năm nghìn sáu trăm"""
    head, rest = divmod(amount.number, amount.place)
    flat = flat_five(head) if amount.place > 100 and rest * 10 >= amount.place else None
    return (flat, word(amount.place), cardinal(rest)) if flat else None


def _needs_an_amount(context: Context) -> bool:
    """A tree or a wine can be `hai mươi năm tuổi`, and be twenty. `năm mười năm tuổi` sounds like 55."""
    if context.has("never after years"):
        return True
    return context.has("before: tuổi") and context.has("near person") and not context.has("after: năm")


def _clipped(amount: _Amount) -> Reading | None:
    """ba nghìn hai, một triệu mốt"""
    head, rest = divmod(amount.number, amount.place)
    digit, smaller = divmod(rest * 10, amount.place)
    if smaller or digit in (0, 5) or head > 99 or not amount.is_last:
        return None
    return (cardinal(head), word(amount.place), next_place(digit))


def _without_thousands(amount: _Amount) -> Reading | None:
    """`một triệu hai trăm` is 1.200.000 only as money."""
    thousands, rest = divmod(amount.number % 10**6, 1000)
    if amount.place != 10**6 or rest or thousands < 100 or not amount.is_last:
        return None
    millions = cardinal(amount.number - 1000 * thousands)
    return (millions, cardinal(thousands)) if amount.context.has("about money") else None


def _without_one(amount: _Amount) -> Reading | None:
    """hơn trăm người, được ngàn hai, trăm rưỡi"""
    head, rest = divmod(amount.number, amount.place)
    digit, smaller = divmod(rest * 10, amount.place)
    if head != 1 or smaller:
        return None
    if not amount.is_led:
        is_plain = digit == 5 and amount.context.has("after pause") and not amount.follows_a_number
        if not is_plain:
            return None
    if not digit:
        is_rough = amount.is_counted and amount.context.has("after: hơn, gần, khoảng, tầm, cỡ")
        return word(amount.place) if is_rough else None
    if digit == 5 and not amount.context.has("before scale"):
        return (word(amount.place), next_place(5))
    if amount.is_last:
        return (word(amount.place), next_place(digit))
    return (word(100), below_100(rest)) if amount.place == 100 and digit > 1 else None


def _without_one_hundred(amount: _Amount) -> Reading | None:
    """trăm triệu, trăm hai mươi nghìn"""
    count = amount.number // amount.last_scale
    if count != 100 and not 120 <= count < 200:
        return None
    is_scaled = amount.last_scale > 1 or (not amount.has_unit and amount.context.has("before scale"))
    if not is_scaled or amount.follows_a_number:
        return None
    scale = word(amount.last_scale) if amount.last_scale > 1 else ""
    return (word(100), below_100(count - 100, may_shorten=False) if count > 100 else "", scale)


def _in_ten_thousands(amount: _Amount) -> Reading | None:
    """tám vạn"""
    count, rest = divmod(amount.number, 10**4)
    if rest or count > 20 or amount.has_unit or amount.context.has("before scale"):
        return None
    return (cardinal(count), word(10**4))


def _without_hundred(amount: _Amount) -> Reading | None:
    """A blood pressure of `một ba mươi`."""
    if not 120 <= amount.number < 200 or not amount.context.has("near pressure"):
        return None
    return (word(1), after_hundreds(amount.number - 100, may_shorten=False))


def _by_digit(amount: _Amount) -> Reading | None:
    """Only a number that names something, and counts nothing: lỗi bốn không ba, Produce một không một."""
    digits, context = str(amount.number), amount.context
    if amount.has_unit or len(digits) > 4 or digits.endswith("00"):
        return None
    if len(digits) == 2:  # the others are said so already: số bốn chín
        is_named = digits[1] in "015" and context.has("after short label") and not amount.is_counted
        return digit_by_digit(digits) if is_named else None
    if amount.is_counted:
        return (
            without_places(digits)
            if context.has("before: ngày, năm") and context.has("after document")
            else None
        )
    is_named = context.has("after named by number") and context.has("name ends")
    return without_places(digits) if is_named else None


# How often each is said for one use of the usual form; docs/grammars.md has the counts.
_FORMS: tuple[tuple[Callable[[_Amount], Reading | None], Weights], ...] = (
    (_in_tens, weight(0.1, "conversational")),
    (_with_flat_five, weight(0.1, "conversational")),
    (_with_flat_five_first, weight(0.1, "conversational")),
    (_clipped, weight(1, "conversational")),
    (_without_thousands, weight(0.3, "conversational")),
    (_without_one, weight(0.3, "conversational")),
    (_without_one_hundred, weight(0.1, "conversational")),
    (_in_ten_thousands, weight(0.1, "conversational", "north")),
    (_without_hundred, weight(0.5, "conversational")),
    (_by_digit, weight(0.05, "conversational")),
)
