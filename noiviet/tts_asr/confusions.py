"""The legal syllables that a Vietnamese recognizer might write in place of the right one."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache

from noiviet.normalizers.text.syllables import ACUTE, DOT, GRAVE, HOOK, TILDE, split_tone, with_tone

LEVEL = ""
# Sounds in one group are mistaken for each other. The first onsets and finals are the regional mergers.
TONES = (
    (HOOK, TILDE),
    (ACUTE, TILDE),
    (HOOK, DOT),
    (LEVEL, GRAVE),
    (LEVEL, ACUTE),
    (GRAVE, DOT),
    (ACUTE, DOT),
)
MERGED_ONSETS = (("d", "gi", "r"), ("s", "x"), ("ch", "tr"), ("l", "n"))
NEAR_ONSETS = (("v", "d"), ("b", "p", "m"), ("t", "đ", "th"), ("kh", "h"), ("nh", "ng", "ngh"), ("c", "g"))
FINALS = (("n", "ng"), ("t", "c"), ("n", "nh"), ("t", "ch"))
VOWELS = (
    ("a", "ă", "â"), ("o", "ô"), ("e", "ê"), ("i", "iê"), ("u", "uô"), ("ư", "ươ", "ơ"),
    ("ai", "ay", "ây"), ("ao", "au", "âu"), ("oi", "ôi"), ("iu", "ưu", "iêu", "ươu"),
)  # fmt: skip

_SYLLABLE = re.compile("(gi(?=[aăâeoôơuư])|qu|[^aăâeêioôơuưy]*)([aăâeêioôơuưy]*)(.*)")


class Likeness(StrEnum):
    """How a wrong word differs from the right one."""

    TONE = "tone"
    ONE_SOUND = "one_sound"
    MORE = "more"


def likeness(said: str, heard: str) -> Likeness:
    if _toneless(said) == _toneless(heard):
        return Likeness.TONE
    return Likeness.ONE_SOUND if heard in confusions(said) else Likeness.MORE


def rhyme(word: str) -> str:
    """Without its tone."""
    return "".join(_sounds(_toneless(word))[1:])


@lru_cache(maxsize=1 << 14)
def confusions(word: str) -> dict[str, float]:
    """The syllables that are one sound away, with weights. A word that is not Vietnamese may have none."""
    toneless, tone = split_tone(word)
    onset, vowels, final = _sounds(toneless)
    families = (
        (4, [with_tone(toneless, other) for other in _partners(tone, TONES)]),
        (8, [with_tone(other + vowels + final, tone) for other in _partners(onset, MERGED_ONSETS)]),
        (1, [with_tone(other + vowels + final, tone) for other in _partners(onset, NEAR_ONSETS)]),
        (4, [with_tone(onset + vowels + other, tone) for other in _partners(final, FINALS)]),
        (1, [with_tone(onset + other + final, tone) for other in _partners(vowels, VOWELS)]),
    )
    weights: dict[str, float] = {}
    for weight, spellings in families:
        legal = [spelling for spelling in spellings if spelling and spelling != word]
        weights |= {spelling: weight / len(legal) for spelling in legal}
    return weights


@lru_cache(maxsize=1 << 14)
def _toneless(word: str) -> str:
    return split_tone(word)[0]


def _sounds(toneless: str) -> tuple[str, ...]:
    parts = _SYLLABLE.match(toneless)
    assert parts, "every group may be empty"
    return parts.groups()


def _partners(sound: str, groups: tuple[tuple[str, ...], ...]) -> Iterator[str]:
    return (other for group in groups if sound in group for other in group if other != sound)
