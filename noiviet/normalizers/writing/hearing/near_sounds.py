"""Number words that are off by one sound, where the number words beside them leave no doubt."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from noiviet.normalizers.numerals import Manner, numerals_at
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.syllables import TONES, is_syllable, place_tone, split_tone
from noiviet.normalizers.writing.clause import EDGE, Clause
from noiviet.normalizers.writing.phrases import listed

# Spellings that are heard or typed for one another.
_ONSETS = ("tr ch", "tr t", "s x", "l n", "ng ngh", "r d gi", "ph f")
_VOWELS = ("a ă â", "o ô ơ", "u ư", "e ê", "i y")
_ENDINGS = ("n ng", "m n", "t c", "i y")
_SYLLABLE = re.compile("([^aăâeêioôơuưy]*)(.+?)(n[gh]?|[cmtiy]|)$")
_MISHEARD = known.EVERY - known.MINUS - known.POINT - known.WHOLE_TENS.keys()
_TENS = known.TENS | known.TEN
LONGEST_CHECKED = 8  # words before the doubtful one


class _Doubtful(NamedTuple):
    meant: tuple[str, ...]  # the number words that it is near
    is_everyday: bool


def respelled(words: Sequence[str]) -> Sequence[str]:
    doubtful = _doubtful_words()
    if doubtful.keys().isdisjoint(words):
        return words
    standard = [*words, *EDGE]
    for at in [at for at, word in enumerate(words) if word in doubtful]:
        suspect = doubtful[words[at]]
        if standard[at - 1] in known.EVERY or (not suspect.is_everyday and standard[at + 1] in known.EVERY):
            standard[at] = _meant(standard, at, suspect) or words[at]
    return standard[: len(words)]


def may_be_a_last_digit(clause: Clause, at: int) -> bool:
    """Whether a word after tens may be their digit misheard, though not surely enough to respell it."""
    word = clause.words[at]
    doubtful = _doubtful_words().get(word)
    if (
        not doubtful
        or clause.words[at - 1] not in _TENS
        or known.AFTER_TENS.keys().isdisjoint(doubtful.meant)
    ):
        return False
    needs_an_amount = clause.is_measured(at + 1) or clause.words[at + 1] == "tuổi"
    return needs_an_amount or word not in listed("like digits")


def _meant(words: Sequence[str], at: int, doubtful: _Doubtful) -> str | None:
    start = max(at - LONGEST_CHECKED, 0)
    around, at = Clause(words[start : at + 4]), at - start
    if doubtful.is_everyday and not _is_missed(around, at, doubtful):
        return None
    fitting = [word for word in doubtful.meant if _fits(around, at, word)]
    is_plain = len(fitting) == 1 or known.COMMA.issuperset(fitting) or known.HALF.issuperset(fitting)
    return fitting[0] if fitting and is_plain else None


def _is_missed(clause: Clause, at: int, doubtful: _Doubtful) -> bool:
    """Whether the number words on both sides make no sense without one between them."""
    earlier, before, _, after, later = (clause.words[place] for place in range(at - 2, at + 3))
    if before in known.NO_TENS:
        return earlier in known.POWERS and not clause.is_ordinary(at - 1)
    if before not in known.EVERY or clause.is_ordinary(at + 1):
        return False
    if before in _TENS and _ends_an_amount(clause, at, doubtful):
        return True
    if after in known.SCALES:  # ba trục tỷ đô
        return before in known.TENS or known.HUNDRED.issuperset(doubtful.meant)
    is_stranded = after in known.PLACES or after in ("lăm", "mốt") or (after, later) == ("không", "trăm")
    return is_stranded or (before in known.TENS and (after, later) == ("phần", "trăm"))


def _ends_an_amount(clause: Clause, at: int, doubtful: _Doubtful) -> bool:
    """ba mươi lắm độ; từ ba mươi lắm đến bốn mươi"""
    if known.AFTER_TENS.keys().isdisjoint(doubtful.meant) or clause.words[at] in listed("like digits"):
        return False
    is_counted = clause.is_counted(at + 1) and not clause.precedes(at + 1, "not counted")
    return is_counted or clause.precedes(at + 1, "range links")


def _fits(clause: Clause, at: int, word: str) -> bool:
    """Whether the word makes one number with the words beside it. A last `năm` or `một` may be left out."""
    words = (*clause.words[:at], word, *clause.words[at + 1 :])
    takes_next = clause.is_numeric(at + 1) and words[at + 1] not in ("không", "một", "năm")
    starts = range(at) if words[at - 1] in known.EVERY else [at]
    return any(
        numeral.length > 1 and start + numeral.length > at + takes_next and numeral.style is not Manner.DIGITS
        for start in starts
        for numeral in numerals_at(words, start)
    )


@cache
def _doubtful_words() -> dict[str, _Doubtful]:
    near: dict[str, list[str]] = {}
    for word in sorted(_MISHEARD):
        for other in set(_one_sound_off(word)) - known.EVERY:
            near.setdefault(other, []).append(word)
    return {other: _Doubtful(tuple(meant), _is_everyday(other, meant)) for other, meant in near.items()}


def _is_everyday(word: str, meant: list[str]) -> bool:
    """Most syllables near a digit are words. Few of those near a place are, and they are listed."""
    if (known.PLACES | known.TEN).issuperset(meant):
        return word in listed("like places")
    return is_syllable(word)


def _one_sound_off(word: str) -> Iterator[str]:
    toneless, tone = split_tone(word)
    onset, vowels, ending = _SYLLABLE.findall(toneless)[0]
    for other in ("", *TONES):
        yield _spelled(onset, vowels, ending, other)
    for other in _likes(onset, _ONSETS):
        yield _spelled(other, vowels, ending, tone)
    for at, vowel in enumerate(vowels):
        for other in _likes(vowel, _VOWELS):
            yield _spelled(onset, vowels[:at] + other + vowels[at + 1 :], ending, tone)
    for other in _likes(ending, _ENDINGS):
        yield _spelled(onset, vowels, other, tone)


def _likes(sound: str, groups: Sequence[str]) -> list[str]:
    return [other for group in groups if sound in group.split() for other in group.split()]


def _spelled(onset: str, vowels: str, ending: str, tone: str) -> str:
    """Whether or not it is a legal syllable."""
    bearer = len(vowels) - vowels.endswith(("au", "êu"))
    return place_tone(unicodedata.normalize("NFC", onset + vowels[:bearer] + tone + vowels[bearer:] + ending))
