"""Whole numbers said with place words: `hai trăm linh tư`, `một nghìn tỷ`, `triệu rưỡi`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from noiviet.normalizers.text import number_words as known

BILLION = 10**9
LOOKAHEAD = ("", "", "")  # ends every run of words, so that no rule needs a bounds check


class Count(NamedTuple):
    end: int
    value: int
    is_clipped: bool = False  # a place word is left out


def counts(words: Sequence[str], at: int) -> Iterator[Count]:
    """Every whole number that starts at `at`. The words end in `LOOKAHEAD`."""
    if known.DIGITS.get(words[at]) == 0:
        yield Count(at + 1, 0)
    for group in _groups(words, at):
        yield from _with_scales(words, group, largest=1, room=1)
    if words[at + 1] in known.HALF and (unit := known.POWERS.get(words[at])):
        yield from _with_scales(words, Count(at + 2, unit * 3 // 2, True), largest=unit, room=1)


def _with_scales(words: Sequence[str], count: Count, largest: int, room: int) -> Iterator[Count]:
    """A number, and what it becomes if a larger scale follows. `room` is the scale that it ends in."""
    yield count
    scale = known.SCALES.get(words[count.end], 0)
    if scale > largest or scale == room == BILLION:
        scaled = Count(count.end + 1, count.value * scale, count.is_clipped)
        yield from _with_rest(words, scaled, scale, room * scale)


def _with_rest(words: Sequence[str], head: Count, largest: int, room: int) -> Iterator[Count]:
    """A number that ends in a scale, and each way that smaller places can follow it."""
    yield from _with_scales(words, head, largest, room)
    at = head.end
    if digit := known.NEXT_PLACE.get(words[at]):
        yield from _with_scales(words, Count(at + 1, head.value + digit * room // 10, True), largest, 1)
    for end, value, is_clipped in _later_groups(words, at):
        whole = Count(end, head.value + value, head.is_clipped or is_clipped)
        scale = known.SCALES.get(words[end], room)
        if scale < room and value * scale < room:
            scaled = whole._replace(end=end + 1, value=head.value + value * scale)
            yield from _with_rest(words, scaled, largest, scale)
        if (value and end > at + 1) or value == 10:
            yield from _with_scales(words, whole, largest, 1)
        if room >= 10**6 and known.DIGITS.get(words[at]) and (value >= 100 or is_clipped):
            # Prices drop their last scale: một triệu hai trăm, một triệu hai lăm.
            yield Count(end, head.value + value * room // (1000 if value >= 100 else 100), True)


def _groups(words: Sequence[str], at: int) -> Iterator[Count]:
    """1 to 999."""
    if digit := known.DIGITS.get(words[at]):
        yield Count(at + 1, digit)
        if words[at + 1] in known.HUNDRED:
            yield from _hundreds(words, at + 2, digit * 100)
    yield from _tens(words, at)


def _later_groups(words: Sequence[str], at: int) -> Iterator[Count]:
    """0 to 999 after a scale, where empty places may be named."""
    yield from _groups(words, at)
    yield from _after_gap(words, at)
    if known.DIGITS.get(words[at]) == 0:
        yield Count(at + 1, 0)
        if words[at + 1] in known.HUNDRED:
            yield from _hundreds(words, at + 2, 0)
        if known.SCALES.get(words[at - 1]) == 1000:  # hai nghìn không mười sáu
            yield from (tens._replace(is_clipped=True) for tens in _tens(words, at + 1))


def _hundreds(words: Sequence[str], at: int, hundreds: int) -> Iterator[Count]:
    yield Count(at, hundreds)
    if hundreds and (digit := known.NEXT_PLACE.get(words[at])):
        yield Count(at + 1, hundreds + digit * 10, True)
    for end, value, is_clipped in (*_tens(words, at), *_after_gap(words, at)):
        yield Count(end, hundreds + value, is_clipped)


def _after_gap(words: Sequence[str], at: int) -> Iterator[Count]:
    """linh năm. Some say it before tens too: hai nghìn lẻ mười hai. But `lẻ hai ba` may be 2 and then 3."""
    if words[at] not in known.NO_TENS:
        return
    if digit := known.AFTER_NO_TENS.get(words[at + 1]):
        yield Count(at + 2, digit)
    if not (words[at + 1] in known.DIGITS and words[at + 2] in known.DIGITS):
        yield from (Count(tens.end, tens.value) for tens in _tens(words, at + 1))


def _tens(words: Sequence[str], at: int) -> Iterator[Count]:
    """10 to 99."""
    first, second, third = words[at : at + 3]
    digit = known.DIGITS.get(first, 0)
    if first in known.TEN:
        yield Count(at + 1, 10)
        if second in known.AFTER_TEN:
            yield Count(at + 2, 10 + known.AFTER_TEN[second])
    elif first in known.WHOLE_TENS and second in known.AFTER_TENS and known.DIGITS.get(second) != 1:
        yield Count(at + 2, known.WHOLE_TENS[first] + known.AFTER_TENS[second])
    elif second in known.TENS and (digit > 1 or (digit and second == "chục")):
        yield Count(at + 2, digit * 10)
        if third in known.AFTER_TENS and second != "chục":
            yield Count(at + 3, digit * 10 + known.AFTER_TENS[third])
    elif digit > 1 and second in known.AFTER_TENS and known.DIGITS.get(second) != 1:
        yield Count(at + 2, digit * 10 + known.AFTER_TENS[second], True)
