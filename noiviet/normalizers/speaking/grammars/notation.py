"""Numbers as they are written: 1.234,5 in Vietnamese notation and 1,234.5 in English."""

import re
from dataclasses import dataclass

from noiviet.normalizers.reading import Reading, either, parse, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.number_words import (
    amount,
    cardinal,
    digit_by_digit,
    or_flat_five,
    word,
)
from noiviet.normalizers.speaking.grammars.rules import UnreadableError
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text.figures import value_in
from noiviet.normalizers.text.lexicon import word_list

NUMBER = r"\d{1,19}(?:[.,]\d{1,12}){0,6}"
SIGN = "[-+±]?"
_FOUR_TENTHS = parse("bốn|tư:conversational:0.2")


@dataclass(frozen=True, slots=True)
class WrittenNumber:
    whole: int
    fraction: str = ""
    point: str = ""

    @property
    def value(self) -> float:
        return float(f"{self.whole}.{self.fraction}0")

    def say(self, *, measures: bool = False, has_unit: bool = False) -> Reading:
        """`measures` when it may end in `rưỡi`, and `has_unit` when any unit is said with it."""
        if not self.fraction:
            return amount(self.whole) if measures else cardinal(self.whole)
        point = word("comma")
        if self.point == ".":
            point = either((point, weight(1)), (word("point"), weight(0.1)))
        elif has_unit:  # or `một chấm năm` would be a version
            point = either((point, weight(1)), (word("point"), weight(0.1, "conversational")))
        return self.say_with(point)

    def say_with(self, point: Reading) -> Reading:
        """With this word for any decimal mark."""
        if not self.fraction:
            return cardinal(self.whole)
        return (or_flat_five(cardinal(self.whole), self.whole), point, _fraction_digits(self.fraction))


def parse_number(text: str, context: Context, unit: str = "") -> WrittenNumber:
    """The number that `text` is here. `unit` is what is written against it, if anything."""
    if text.isdigit() and text[0] != "0":
        return WrittenNumber(int(text))
    values = {mark: value for mark in ",." if (value := value_in(text, mark))}  # by their decimal mark
    if not values or re.match(r"0\d.|00", text):
        raise UnreadableError(Refusal.UNKNOWN_NUMBER)
    point = next(iter(values))
    if len(set(values.values())) > 1:
        point = ",.".replace(text[-4], "") if _is_grouping(text, unit, context) else text[-4]
    whole, _, fraction = values[point].partition(",")
    return WrittenNumber(int(whole), fraction, point)


def say_sign(sign: str) -> Reading:
    return {"": "", "-": word("minus"), "+": "cộng", "±": "cộng trừ"}[sign]


def _is_grouping(text: str, unit: str, context: Context) -> bool:
    """Whether the one mark in 1.234 or 1,234 parts the thousands."""
    whole, mark, digits = text[:-4], text[-4], text[-3:]
    if mark == ".":
        is_rate = unit.startswith("%") and not digits.endswith("0")
        return not (is_rate and context.has("english notation"))
    if unit.startswith("%"):
        return False
    if context.has("before millions"):
        return digits == "000"
    if unit.startswith(("USD/", "$/")) and len(whole) == 1:  # an ounce of gold; a tonne of fuel has decimals
        return True
    if digits.endswith("00") or context.has("before whole things") or unit in word_list("whole units"):
        return True
    if context.has("vietnamese notation") != context.has("english notation"):
        return context.has("english notation")
    if context.has("index level"):
        return not context.has("after change")
    is_price = context.has("before scale") and not context.has("about accounts")
    if not (unit or is_price or context.has("before fine measure")) and context.has("before word"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)
    return False


def _fraction_digits(digits: str) -> Reading:
    """No zero is lost: 05 is `không năm`, and 20 is `hai mươi` or `hai không`."""
    if digits == "4":
        return _FOUR_TENTHS
    significant = digits.lstrip("0")
    if not 1 < len(significant) < 4:
        return digit_by_digit(digits)
    as_number = (digit_by_digit(digits.removesuffix(significant)), cardinal(int(significant)))
    if len(digits) == 2:
        return either((as_number, weight(1)), (digit_by_digit(digits), weight(0.25)))
    return either((digit_by_digit(digits), weight(1)), (as_number, weight(0.7)))
