"""Patterns over spoken words. Other words pass freely, but each number word must be accounted for."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TypeAlias

from noiviet.normalizers.numerals.loose import loose_numerals_at
from noiviet.normalizers.numerals.parser import Manner, numerals_at
from noiviet.normalizers.text import number_words as known

# From the words and a position, to each position where the pattern can end.
Pattern: TypeAlias = Callable[[Sequence[str], int], Iterable[int]]


def matches(pattern: Pattern, words: Sequence[str]) -> bool:
    return any(known.EVERY.isdisjoint(words[end:]) for end in pattern(words, 0))


def number(digits: str, *, allows_digits: bool = True) -> Pattern:
    return lambda words, at: [
        start + numeral.length
        for start in _reachable(words, at)
        for numeral in numerals_at(words, start) + loose_numerals_at(words, start)
        if numeral.digits == digits and (allows_digits or numeral.style is not Manner.DIGITS)
    ]


def one_by_one(digits: str) -> Pattern:
    said, are_digits = number(digits), known.LONE_DIGITS.issuperset
    return lambda words, at: [end for end in said(words, at) if are_digits(words[:end][-len(digits) :])]


def word(*choices: str) -> Pattern:
    return lambda words, at: [start + 1 for start in _reachable(words, at) if words[start] in choices]


def other_word(words: Sequence[str], at: int) -> list[int]:
    """One word that is no part of a number."""
    return [at + 1] if at < len(words) and words[at] not in known.EVERY else []


def nothing(words: Sequence[str], at: int) -> list[int]:
    return [at]


def up_to(most: int, choices: Collection[str]) -> Pattern:
    """A few of these words, which are no numbers here, or none."""
    return series(*[optional(word(*choices))] * most) if choices else nothing


def optional(pattern: Pattern) -> Pattern:
    return one_of(pattern, nothing)


def one_of(*patterns: Pattern) -> Pattern:
    if len(patterns) == 1:
        return patterns[0]
    return lambda words, at: {end for pattern in patterns for end in pattern(words, at)}


def series(*patterns: Pattern) -> Pattern:
    def ends(words: Sequence[str], at: int) -> set[int]:
        reached = {at}
        for pattern in patterns:
            reached = {end for start in reached for end in pattern(words, start)}
        return reached

    return patterns[0] if len(patterns) == 1 else ends


def _reachable(words: Sequence[str], at: int) -> Iterator[int]:
    """The positions up to and including the next number word."""
    for position in range(at, len(words)):
        yield position
        if words[position] in known.EVERY:
            return
