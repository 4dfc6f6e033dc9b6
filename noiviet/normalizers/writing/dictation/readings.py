"""The strings of digits that words can be: one by one, in groups, or with repeats such as `ba số tám`."""

import re
from collections.abc import Sequence

from noiviet.normalizers.numerals import Manner, numerals_at
from noiviet.normalizers.numerals.parser import LONGEST
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.phrases import Match, cue

PHONE = re.compile(r"0(?:2\d|[35789])\d{8}|1[89]00(?:\d{4}|\d{6})")


def strings_at(words: Sequence[str], at: int) -> list[Match]:
    """Each string of two groups or more that starts at a word, the longest first. Words end in blanks."""
    plain = (one for one in numerals_at(words, at) if one.style is Manner.DIGITS and one.digits.isdecimal())
    found = [*_parsed(words, at, at, []), *(Match(at, at + one.length, one.digits) for one in plain)]
    if prefix := cue("hotline starts").starting(words, at):
        hundreds = words[prefix.end - 2]
        hotlines = _parsed(words, at, prefix.end, ["một", hundreds, "không", "không"])
        found = [string for string in hotlines if PHONE.fullmatch(string.text)] + found
    return sorted(dict.fromkeys(found), key=lambda string: -string.end)


def repeats_at(words: Sequence[str], at: int) -> int:
    """How often a digit is repeated: 3 at `ba số tám`, and else 0."""
    count = known.DIGITS.get(words[at], 0)
    is_repeat = count > 1 and words[at + 1] == "số" and words[at + 2] in known.DIGITS
    return count if is_repeat and words[at + 3] not in known.MULTIPLIERS else 0


def _parsed(words: Sequence[str], start: int, at: int, head: list[str]) -> list[Match]:
    """Spells out what the parser does not know, and keeps where each word ends in the given ones."""
    said, ends = [*head], {}
    while words[at] in known.EVERY and len(said) < LONGEST:
        if count := repeats_at(words, at):
            said, at = said + [words[at + 2]] * count, at + 3
        else:
            said, at = [*said, "lăm" if said and _is_a_flat_five(words, at) else words[at]], at + 1
        ends[len(said)] = at
    return [
        Match(start, ends[numeral.length], numeral.digits)
        for numeral in numerals_at(said)
        if numeral.style is Manner.DIGITS and numeral.digits.isdecimal() and numeral.length in ends
    ]


def _is_a_flat_five(words: Sequence[str], at: int) -> bool:
    """Among dictated pairs, `ba mươi năm` is 35."""
    return words[at] == "năm" and words[at - 1] == "mươi" and words[at + 1] not in known.MULTIPLIERS
