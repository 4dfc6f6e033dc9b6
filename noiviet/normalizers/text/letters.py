"""Spelling out, in Vietnamese or English letter names."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from noiviet.normalizers.reading import Reading, either, weight
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.syllables import split_tone

LONGEST_ACRONYM = 9
SOMETIMES, MOSTLY = 0.3, 3  # weights of the English names, against 1 for the Vietnamese ones


class Letter(NamedTuple):
    """A letter's names."""

    formal: str = ""
    everyday: str = ""
    english: str = ""
    heard: str = ""  # any others, parted by `|`


@cache
def alphabet() -> dict[str, Letter]:
    return {letter: Letter(*names) for letter, *names in lexicon.rows("letters")}


def _spelled(text: str, name_of: Callable[[Letter], str]) -> str | None:
    known = alphabet()
    names = [name_of(known[one]) if one in known else "" for one in split_tone(text.upper())[0]]
    return " ".join(names) if all(names) else None


@lru_cache(maxsize=1 << 12)
def in_vietnamese(text: str) -> Reading | None:
    """By the alphabet's names (giê đê pê) or the everyday ones (gờ đê pê), never a mix."""
    formal, everyday = (
        _spelled(text, lambda names: names.formal),
        _spelled(text, lambda names: names.everyday),
    )
    if not formal or not everyday or formal == everyday:
        return formal
    return either((formal, weight(1)), (everyday, weight(0.8)))


def in_english(text: str) -> Reading | None:
    return _spelled(text, lambda names: names.english) if text.isascii() else None


def spell(text: str, *, english: float = 0) -> Reading | None:
    """In Vietnamese letter names, or with the weight `english` in English ones."""
    if len(text) > LONGEST_ACRONYM:
        return None
    ours, theirs = in_vietnamese(text), in_english(text) if english else None
    if not ours or not theirs:
        return ours
    options = [(ours, weight(1)), (theirs, weight(english))]
    return either(*(options[::-1] if english > 1 else options))


def is_spelled(words: str) -> bool:
    """Whether some words are all names of letters, and more than one: u ét đê."""
    return " " in words and _words_of_names().issuperset(words.split())


@cache
def _words_of_names() -> frozenset[str]:
    return frozenset(
        " ".join(name for letter in alphabet().values() for name in letter).replace("|", " ").split()
    )
