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


class Style(IntEnum):
    """How a number was said, the least ambiguous first."""

    FULL = 0  # hai mươi ba, hai phẩy năm
    CLIPPED = 1  # hai ba, một triệu hai, hai rưỡi
    DIGITS = 2  # one by one or in groups: một chín chín lăm, hai không mười tám


class Numeral(NamedTuple):
    length: int  # in words
    digits: str  # "-1234,50", "0912": no separators but the decimal comma, and no zero dropped
    style: Style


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
    words = run + LOOKAHEAD
    is_negative = words[0] in known.MINUS
    styles: dict[tuple[int, str], Style] = {}
    for end, digits, style in _unsigned(words, int(is_negative)):
        styles[end, digits] = min(style, styles.get((end, digits), style))
    found = [Numeral(end, "-" * is_negative + digits, style) for (end, digits), style in styles.items()]
    return tuple(sorted(found, key=lambda numeral: (-numeral.length, numeral.style)))


def _unsigned(words: Sequence[str], at: int) -> Iterator[tuple[int, str, Style]]:
    for end, whole, style in _wholes(words, at):
        yield end, whole, style
        if words[end] in known.DECIMAL_MARKS:
            for last, fraction in _fractions(words, end + 1):
                yield from _with_scales(words, last, f"{whole},{fraction}", style)
        elif words[end] in known.HALF and style is not Style.DIGITS and int(whole) % 100:
            yield from _with_scales(words, end + 1, f"{whole},5", Style.CLIPPED)


def _with_scales(
    words: Sequence[str], at: int, digits: str, style: Style
) -> Iterator[tuple[int, str, Style]]:
    """A decimal, and the amounts that it makes with the scales after it: hai phẩy năm nghìn tỷ."""
    yield at, digits, style
    previous = 1
    while (scale := known.SCALES.get(words[at], 0)) > previous:
        at, digits, previous = at + 1, times(digits, scale), scale
        yield at, digits, style


def _wholes(words: Sequence[str], at: int) -> Iterator[tuple[int, str, Style]]:
    for count in counts(words, at):
        yield count.end, str(count.value), Style.CLIPPED if count.is_clipped else Style.FULL
    for end, digits in _digit_strings(words, at):
        yield end, digits, Style.DIGITS


def _fractions(words: Sequence[str], at: int) -> Iterator[tuple[int, str]]:
    """The digits after a decimal comma."""
    if words[at] in known.ORDINALS and words[at] in known.AFTER_TENS:
        yield at + 1, str(known.AFTER_TENS[words[at]])
    if words[at] in known.NO_TENS and words[at + 1] in known.AFTER_NO_TENS:
        yield at + 2, f"0{known.AFTER_NO_TENS[words[at + 1]]}"
    for end, digits, _ in _wholes(words, at):
        # A scale at the end multiplies the whole decimal.
        is_small = all(known.SCALES.get(word, 0) <= 1000 for word in words[at:end])
        if is_small and words[end - 1] not in known.SCALES:
            yield end, digits


def _digit_strings(words: Sequence[str], at: int) -> Iterator[tuple[int, str]]:
    """Two groups or more, joined. Each but the last is as long as it can be, so hai mươi ba is never 203."""
    said, previous = "", ""
    while groups := _groups_after(words, at, previous):
        for end, digits in groups if said else ():
            if len(said + digits) > 3 or len(previous) == 1:  # mười hai năm is not 125
                yield end, said + digits
        whole = [(end, digits) for end, digits in groups if words[end] not in known.TENS | known.HUNDRED]
        if not whole:
            return
        at, previous = max(whole)
        said += previous


def _groups_after(words: Sequence[str], at: int, previous: str) -> list[tuple[int, str]]:
    word = words[at]
    if not word:
        return []
    if len(previous) == 1 and word in known.AFTER_TENS and word not in known.DIGITS:
        return [(at + 1, str(known.AFTER_TENS[word]))]
    if previous and word in known.NO_TENS and words[at + 1] in known.AFTER_NO_TENS:
        return [(at + 2, f"0{known.AFTER_NO_TENS[words[at + 1]]}")]
    follows_round = len(previous) > 1 and words[at - 1] not in known.AFTER_NO_TENS
    return [
        (at + length, digits)
        for length, digits in _groups(tuple(words[at : at + LONGEST_GROUP]))
        if not (follows_round and len(digits) == 1 and digits != "0")
    ]


@lru_cache(maxsize=1 << 14)
def _groups(run: tuple[str, ...]) -> list[tuple[int, str]]:
    found = counts(run + LOOKAHEAD, 0)
    return [(count.end, str(count.value)) for count in found if _is_group(run[0], count)]


def _is_group(first: str, count: Count) -> bool:
    is_clipped_within = count.value > 100 and count.value % 10 and first in known.DIGITS
    return count.value < 10_000 and (not count.is_clipped or bool(is_clipped_within))
