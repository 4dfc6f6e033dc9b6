"""Puts loose speech into the standard number words, which are all that the grammars read."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from noiviet.normalizers.numerals import vocabulary
from noiviet.normalizers.writing.clause import EDGE, Clause
from noiviet.normalizers.writing.phrases import cue
from noiviet.normalizers.writing.splitting import LONGEST_YEAR


class Heard(NamedTuple):
    """Two lists, in step. An item of `given` is empty or holds two words where their counts differ."""

    given: Sequence[str]
    standard: Sequence[str]


def hear(given: Sequence[str], lower: Sequence[str]) -> Heard:
    loose = _loose_words()
    if loose.isdisjoint(lower):
        return Heard(given, lower)
    words, given, standard = (*lower, *EDGE), list(given), list(lower)
    for at in reversed([at for at, word in enumerate(lower) if word in loose]):
        if (meant := _meant(words, at)) is not None:
            standard[at : at + 1] = meant
            given[at + 1 : at + 1] = [""] * (len(meant) - 1)
            if not meant:
                given[at - 1] += f" {given.pop(at)}"
    return Heard(given, standard)


@cache
def _loose_words() -> frozenset[str]:
    return vocabulary().no_tens.union(vocabulary().whole_tens, ["năm"])


def _meant(words: Sequence[str], at: int) -> list[str] | None:
    """The standard words for a word, or None if it is standard itself."""
    known, word, before = vocabulary(), words[at], words[at - 1]
    if word == "năm":
        return ["lăm"] if before in ("mươi", "mười") and _is_a_unit_digit(words, at) else None
    if word in known.whole_tens:
        return _in_full(words, at)
    if not _is_tens(words, at + 1):
        return None
    if before in known.scales:  # hai nghìn lẻ mười hai
        return ["không", "trăm"]
    return [] if before in known.hundred else None


def _in_full(words: Sequence[str], at: int) -> list[str] | None:
    """`hăm ba` is `hai mươi ba` run together. `băm` is thirty only in an age, as it also means to chop."""
    known, word, unit = vocabulary(), words[at], words[at + 1]
    if unit not in known.after_tens or unit == "một" or (word == "băm" and words[at + 2] != "tuổi"):
        return None
    return [
        next(name for name, digit in known.digits.items() if digit * 10 == known.whole_tens[word]),
        "mươi",
    ]


def _is_tens(words: Sequence[str], at: int) -> bool:
    """mười, hai mươi, hai lăm; but hai ba may be two numbers."""
    known, second = vocabulary(), words[at + 1]
    goes_on = second in known.tens or (second in known.after_tens and second not in known.digits)
    is_ordinary = cue("ordinary starts").starting(words, at + 1)
    return words[at] in known.ten or (words[at] in known.digits and goes_on and not is_ordinary)


def _is_a_unit_digit(words: Sequence[str], at: int) -> bool:
    """Some say `hai mươi năm` for 25. It is twenty years, unless an amount plainly goes on after it."""
    clause = Clause(words[max(at - LONGEST_YEAR, 0) : at + 4])
    after = min(at, LONGEST_YEAR) + 1
    ends_a_date = any(clause.follows(end, "date starts") for end in range(after))
    return clause.precedes(after, "amount goes on") and not clause.is_ordinary(after) and not ends_a_date
