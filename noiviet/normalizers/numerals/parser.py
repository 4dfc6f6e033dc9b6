"""Every number that a run of words can be."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from noiviet.normalizers.numerals.counts import LOOKAHEAD, Count, counts
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.figures import times

LONGEST = 64  # words in one number
LONGEST_GROUP = 7  # words in one group of a digit string
_WITHIN_A_GROUP = known.TENS | known.HUNDRED


class Manner(IntEnum):
    """How a number was said, the least ambiguous first."""

    FULL = 0  # hai mươi ba, hai phẩy năm
    CLIPPED = 1  # hai ba, một triệu hai, hai rưỡi
    DIGITS = 2  # one by one or in groups: một chín chín lăm, hai không mười tám
    LOOSE = 3  # a number only if the sentence says so: hai mươi năm, trăm hai. See `loose.py`


class Numeral(NamedTuple):
    length: int  # in words
    digits: str  # "-1234,50", "0912": no separators but the decimal comma, and no zero dropped
    style: Manner = Manner.FULL


def numerals_at(words: Sequence[str], start: int = 0) -> tuple[Numeral, ...]:
    """Every number that starts at a word, the longest first. Words are lower-case NFC."""
    return _numerals(tuple(takewhile(known.EVERY.__contains__, words[start : start + LONGEST])))


def values(text: str) -> Iterator[tuple[str, ...]]:
    """Every way to read all the words as numbers: `hai ba` gives ("23",), then ("2", "3")."""
    words = text.split()
    steps: dict[int, list[Numeral]] = {len(words): []}  # only those from which the end can be reached
    for start in reversed(range(len(words))):
        if onward := [numeral for numeral in numerals_at(words, start) if start + numeral.length in steps]:
            steps[start] = onward
    pending: list[tuple[int, tuple[str, ...]]] = [(0, ())] if words and 0 in steps else []
    while pending:
        at, read = pending.pop()
        if at == len(words):
            yield read
        pending += [(at + numeral.length, (*read, numeral.digits)) for numeral in reversed(steps[at])]


@lru_cache(maxsize=1 << 16)
def _numerals(run: tuple[str, ...]) -> tuple[Numeral, ...]:
    """Here and below a numeral starts at the run's first word, so its length is where it ends."""
    words = run + LOOKAHEAD
    is_negative = words[0] in known.MINUS
    plainest: dict[tuple[int, str], Numeral] = {}
    for numeral in _unsigned(words, int(is_negative)):
        key = numeral.length, numeral.digits
        plainest[key] = min(numeral, plainest.get(key, numeral))
    found = sorted(plainest.values(), key=lambda numeral: (-numeral.length, numeral.style))
    return tuple([one._replace(digits=f"-{one.digits}") for one in found] if is_negative else found)


def _unsigned(words: Sequence[str], at: int) -> Iterator[Numeral]:
    for whole in _wholes(words, at):
        yield whole
        end, digits = whole.length, whole.digits
        if words[end] in known.DECIMAL_MARKS:
            for part in _fractions(words, end + 1):
                yield from _with_scales(words, Numeral(part.length, f"{digits},{part.digits}", whole.style))
        elif words[end] in known.HALF and whole.style is not Manner.DIGITS and int(digits) % 100:
            yield from _with_scales(words, Numeral(end + 1, f"{digits},5", Manner.CLIPPED))


def _with_scales(words: Sequence[str], amount: Numeral, above: int = 1) -> Iterator[Numeral]:
    """A decimal, and the amounts that it makes with the scales after it: hai phẩy năm nghìn tỷ."""
    yield amount
    if (scale := known.SCALES.get(words[amount.length], 0)) > above:
        scaled = Numeral(amount.length + 1, times(amount.digits, scale), amount.style)
        yield from _with_scales(words, scaled, scale)


def _wholes(words: Sequence[str], at: int) -> Iterator[Numeral]:
    for count in counts(words, at):
        yield Numeral(count.end, str(count.value), Manner.CLIPPED if count.is_clipped else Manner.FULL)
    yield from _digit_strings(words, at)


def _fractions(words: Sequence[str], at: int) -> Iterator[Numeral]:
    """The digits after a decimal comma."""
    if words[at] in known.ORDINALS and words[at] in known.AFTER_TENS:
        yield Numeral(at + 1, str(known.AFTER_TENS[words[at]]))
    yield from _zero_padded(words, at)
    for whole in _wholes(words, at):
        # A scale at the end multiplies the whole decimal.
        is_small = all(known.SCALES.get(word, 0) <= 1000 for word in words[at : whole.length])
        if is_small and words[whole.length - 1] not in known.SCALES:
            yield whole


def _zero_padded(words: Sequence[str], at: int) -> list[Numeral]:
    """`linh năm` is 05."""
    digit = words[at] in known.NO_TENS and known.AFTER_NO_TENS.get(words[at + 1])
    return [Numeral(at + 2, f"0{digit}")] if digit else []


def _digit_strings(words: Sequence[str], at: int) -> Iterator[Numeral]:
    """Two groups or more, joined. Each but the last is as long as it can be, so hai mươi ba is never 203."""
    said, previous = "", ""
    while groups := _groups_after(words, at, previous):
        for group in groups if said else ():
            if len(said + group.digits) > 3 or len(previous) == 1:  # mười hai năm is not 125
                yield Numeral(group.length, said + group.digits, Manner.DIGITS)
        if not (whole := [group for group in groups if words[group.length] not in _WITHIN_A_GROUP]):
            return
        longest = max(whole)
        at, previous, said = longest.length, longest.digits, said + longest.digits


def _groups_after(words: Sequence[str], at: int, previous: str) -> list[Numeral]:
    word = words[at]
    if not word:
        return []
    if len(previous) == 1 and word in known.AFTER_TENS and word not in known.DIGITS:
        return [Numeral(at + 1, str(known.AFTER_TENS[word]))]
    if previous and (padded := _zero_padded(words, at)):
        return padded
    follows_round = len(previous) > 1 and words[at - 1] not in known.LONE_DIGITS
    groups = _groups(tuple(words[at : at + LONGEST_GROUP]))
    kept = [group for group in groups if not 0 < group.value < 10] if follows_round else groups
    return [Numeral(at + group.end, str(group.value)) for group in kept]


@lru_cache(maxsize=1 << 14)
def _groups(run: tuple[str, ...]) -> list[Count]:
    return [count for count in counts(run + LOOKAHEAD, 0) if _is_group(run[0], count)]


def _is_group(first: str, count: Count) -> bool:
    is_clipped_within = count.value > 100 and count.value % 10 and first in known.DIGITS
    return count.value < 10_000 and (not count.is_clipped or bool(is_clipped_within))
