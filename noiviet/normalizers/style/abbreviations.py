"""Abbreviations that are said in full: the few that stay short, and the capitals of all the others."""

import re
from functools import cache

from noiviet.normalizers.text import lexicon


def _listed(name: str) -> list[str]:
    return lexicon.lists("full_forms")[name]


@cache
def full_forms() -> frozenset[str]:
    """All that an abbreviation is said as, when it is not spelled."""
    rows = (row for row in lexicon.abbreviations() if row.how == "expand")
    return frozenset(words for row in rows for words in row.words.split("|"))


@cache
def common() -> dict[str, str]:
    """The abbreviations that readers expect, by their words."""
    return {lexicon.wordings("abbreviations")[short][0]: short for short in _listed("common")}


@cache
def heads() -> frozenset[str]:
    return frozenset(_listed("heads"))


def is_said_in_full(spoken: str) -> bool:
    """As one abbreviation or several: ủy ban nhân dân thành phố."""
    if spoken in full_forms():
        return True
    cuts = (at for at, letter in enumerate(spoken) if letter == " ")
    return any(spoken[:at] in full_forms() and is_said_in_full(spoken[at + 1 :]) for at in cuts)


def cased(spoken: str, *, is_in_a_name: bool = False) -> str:
    """`ngành giáo dục và đào tạo`, but `Bộ Giáo dục và Đào tạo`."""
    text = _with_capitals(spoken, "names")
    return capitalized(_with_capitals(text, "fields")) if is_in_a_name else text


def capitalized(text: str) -> str:
    return text[0].upper() + text[1:]


def _with_capitals(text: str, name: str) -> str:
    spellings = _spellings(name)
    return _pattern(name).sub(lambda phrase: spellings[phrase[0]], text)


@cache
def _spellings(name: str) -> dict[str, str]:
    return {phrase.lower(): phrase for phrase in _listed(name)}


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(_spellings(name), key=len, reverse=True))})\b")
