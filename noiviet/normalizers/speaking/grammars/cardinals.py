"""Whole numbers: 25, 1.400, -3, 1 250 000."""

from noiviet.normalizers.reading import either, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.notation import NUMBER, SIGN, parse_number, say_sign
from noiviet.normalizers.speaking.grammars.number_words import (
    after_hundreds,
    amount,
    cardinal,
    digit_by_digit,
    label,
    word,
)
from noiviet.normalizers.speaking.grammars.rules import Match, Said, UnreadableError, rule
from noiviet.normalizers.speaking.grammars.talk import in_talk
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.schemas.kinds import Kind


@rule(r"0\d")
def padded(match: Match, context: Context) -> Said:
    """`02 người` are two people, but `Nghị quyết 02` is named with its zero."""
    bare, whole = cardinal(int(match[0])), digit_by_digit(match[0])
    if context.has("before unit") or (context.has("before word") and not context.has("after label")):
        return Said(Kind.CARDINAL, either((bare, weight(1)), (whole, weight(0.1))))
    return Said(Kind.CARDINAL, whole)


@rule(r"0\d\d")
def inner_group(match: Match, _: Context) -> Said:
    """The middle of `126 tỷ 090 triệu`."""
    return Said(Kind.CARDINAL, (word(0), word(100), after_hundreds(int(match[0]))))


@rule(r"[1-9]\d{2,3}")
def name(match: Match, context: Context) -> Said | None:
    if not context.has("after label") or context.has("before unit"):
        return None
    is_spelled = context.has("after maker") and not match[0].endswith("00")
    return Said(Kind.CARDINAL, digit_by_digit(match[0]) if is_spelled else label(match[0]))


@rule(r"([1-9]\d?),([1-9]\d?)")
def two_in_a_list(match: Match, context: Context) -> Said | None:
    """`lớp 10,11` are two grades."""
    first, second = map(int, match.groups())
    are_days = first < second <= 31 and context.has("after: các ngày, hai ngày, 2 ngày, những ngày, vào ngày")
    is_list = are_days or (0 < second - first < 4 and context.has("after list label"))
    if is_list and not context.has("before measure"):
        return Said(Kind.CARDINAL, (cardinal(first), "và", cardinal(second)))
    return None


@rule(r"([1-9]\d{1,2})K")
def thousands_in_capitals(match: Match, context: Context) -> Said | None:
    """`50K` is a price, unless it is a purity of gold or part of a name."""
    if int(match[1]) <= 24 or context.has_any("after label", "after brand", "near plate"):
        return None
    return Said(Kind.CARDINAL, cardinal(1000 * int(match[1])))


@rule(r"(\d0|\d{3}0)s")
def decade(match: Match, context: Context) -> Said | None:
    return Said(Kind.CARDINAL, cardinal(int(match[1]))) if context.has("after decade") else None


@rule(r"[1-9]\d{0,2}(?: \d{3})+")
def spaced_thousands(match: Match, context: Context) -> Said | None:
    """`1 250 000` is one number, but `tháng 5 200 người` has two."""
    is_plainly_one = " 0" in match[0]
    if is_plainly_one or (context.has("before unit") and not context.has("after numbered thing")):
        return Said(Kind.CARDINAL, cardinal(int(match[0].replace(" ", ""))))
    return None


@rule(rf"({SIGN})({NUMBER})")
def whole_number(match: Match, context: Context) -> Said | None:
    if match[1] == "-" and context.has("after brand") and not context.has("before unit"):
        return None  # a stray hyphen, as in `Su -30`
    number = parse_number(match[2], context)
    if number.fraction:
        return None
    if match[2].count(",") > 1 and not match[2].endswith("00") and _stands_alone(context):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)  # 270,260,330 may be a list
    words = cardinal(number.whole)
    if amount(number.whole) != words and _may_end_in_half(match[2], context):
        words = amount(number.whole)
    if match[1]:
        return Said(Kind.CARDINAL, (say_sign(match[1]), words))
    return Said(Kind.CARDINAL, in_talk(words, number.whole, context))


def _may_end_in_half(digits: str, context: Context) -> bool:
    return not context.has("before scale") and (not digits.isdigit() or context.has("before unit"))


def _stands_alone(context: Context) -> bool:
    return context.has("before: <edge>, và") and not context.has_any("after value", "after count")
