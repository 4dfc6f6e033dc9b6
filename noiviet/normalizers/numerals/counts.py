"""Whole numbers said with place words: `hai trăm linh tư`, `một nghìn tỷ`, `triệu rưỡi`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from noiviet.normalizers.numerals.number_words import vocabulary

BILLION = 10**9
LOOKAHEAD = ("", "", "")  # ends every run of words, so that no rule needs a bounds check


class Count(NamedTuple):
    end: int
    value: int
    is_clipped: bool = False  # a place word is left out


def counts(words: Sequence[str], at: int) -> Iterator[Count]:
    """Every whole number that starts at `at`. The words end in `LOOKAHEAD`."""
    known = vocabulary()
    if known.digits.get(words[at]) == 0:
        yield Count(at + 1, 0)
    for group in _groups(words, at):
        yield from _with_scales(words, group, largest=1, room=1)
    if words[at + 1] in known.half and (words[at] in known.scales or words[at] in known.hundred):
        unit = known.scales.get(words[at], 100)
        yield from _with_scales(words, Count(at + 2, unit * 3 // 2, True), largest=unit, room=1)


def _with_scales(words: Sequence[str], count: Count, largest: int, room: int) -> Iterator[Count]:
    """A number, and what it becomes if a larger scale follows. `room` is the scale that it ends in."""
    yield count
    scale = vocabulary().scales.get(words[count.end], 0)
    if scale > largest or scale == room == BILLION:
        scaled = Count(count.end + 1, count.value * scale, count.is_clipped)
        yield from _with_rest(words, scaled, scale, room * scale)


def _with_rest(words: Sequence[str], head: Count, largest: int, room: int) -> Iterator[Count]:
    """A number that ends in a scale, and each way that smaller places can follow it."""
    known = vocabulary()
    yield from _with_scales(words, head, largest, room)
    at = head.end
    if digit := known.next_place.get(words[at]):
        yield from _with_scales(words, Count(at + 1, head.value + digit * room // 10, True), largest, 1)
    for end, value, is_clipped in _later_groups(words, at):
        whole = Count(end, head.value + value, head.is_clipped or is_clipped)
        scale = known.scales.get(words[end], room)
        if scale < room and value * scale < room:
            scaled = whole._replace(end=end + 1, value=head.value + value * scale)
            yield from _with_rest(words, scaled, largest, scale)
        if (value and end > at + 1) or value == 10:
            yield from _with_scales(words, whole, largest, 1)
        if room >= 10**6 and known.digits.get(words[at]) and (value >= 100 or is_clipped):
            # Prices drop their last scale: một triệu hai trăm, một triệu hai lăm.
            yield Count(end, head.value + value * room // (1000 if value >= 100 else 100), True)


def _groups(words: Sequence[str], at: int) -> Iterator[Count]:
    """1 to 999."""
    known = vocabulary()
    if digit := known.digits.get(words[at]):
        yield Count(at + 1, digit)
        if words[at + 1] in known.hundred:
            yield from _hundreds(words, at + 2, digit * 100)
    yield from _tens(words, at)


def _later_groups(words: Sequence[str], at: int) -> Iterator[Count]:
    """0 to 999 after a scale, where empty places may be named."""
    known = vocabulary()
    yield from _groups(words, at)
    yield from _units_alone(words, at)
    if known.digits.get(words[at]) == 0:
        yield Count(at + 1, 0)
        if words[at + 1] in known.hundred:
            yield from _hundreds(words, at + 2, 0)
        if known.scales.get(words[at - 1]) == 1000:  # hai nghìn không mười sáu
            yield from (tens._replace(is_clipped=True) for tens in _tens(words, at + 1))


def _hundreds(words: Sequence[str], at: int, hundreds: int) -> Iterator[Count]:
    yield Count(at, hundreds)
    if hundreds and (digit := vocabulary().next_place.get(words[at])):
        yield Count(at + 1, hundreds + digit * 10, True)
    for end, value, is_clipped in (*_tens(words, at), *_units_alone(words, at)):
        yield Count(end, hundreds + value, is_clipped)


def _units_alone(words: Sequence[str], at: int) -> Iterator[Count]:
    known = vocabulary()
    if words[at] in known.no_tens and (digit := known.after_no_tens.get(words[at + 1])):
        yield Count(at + 2, digit)


def _tens(words: Sequence[str], at: int) -> Iterator[Count]:
    """10 to 99."""
    known = vocabulary()
    first, second, third = words[at : at + 3]
    digit = known.digits.get(first, 0)
    if first in known.ten:
        yield Count(at + 1, 10)
        if second in known.after_ten:
            yield Count(at + 2, 10 + known.after_ten[second])
    elif second in known.tens and (digit > 1 or (digit and second == "chục")):
        yield Count(at + 2, digit * 10)
        if third in known.after_tens and second != "chục":
            yield Count(at + 3, digit * 10 + known.after_tens[third])
    elif digit > 1 and second in known.after_tens and known.digits.get(second) != 1:
        yield Count(at + 2, digit * 10 + known.after_tens[second], True)
