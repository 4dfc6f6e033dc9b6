"""Letters by their spoken names."""

from collections.abc import Sequence
from functools import cache

from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.letters import alphabet
from noiviet.normalizers.writing.phrases import Match, Phrases, listed

MOST_LETTERS = 24


def letters_from(words: Sequence[str], at: int) -> list[Match]:
    """The letters spelled from a word on, in capitals."""
    found: list[Match] = []
    while len(found) < MOST_LETTERS and (letter := letter_names().starting(words, at)):
        found.append(letter)
        at = letter.end
    return found


def letters_before(words: Sequence[str], end: int, first: int = 0) -> list[Match]:
    """The letters spelled up to a word, none of them before `first`."""
    found: list[Match] = []
    while len(found) < MOST_LETTERS and (last := letter_names().ending(words, end)) and last.start >= first:
        found.insert(0, last)
        end = last.start
    return found


def spelled(letters: Sequence[Match]) -> str:
    return "".join(letter.text for letter in letters)


@cache
def by_letters(name: str) -> dict[str, str]:
    """A list's entries by how they are spelled, which tells neither Đ from D, nor case, nor hyphens."""
    return {written.upper().replace("Đ", "D").replace("-", ""): written for written in listed(name)}


@cache
def letter_names() -> Phrases:
    letters = {letter: names for letter, names in alphabet().items() if letter.isascii()}
    # Vietnamese names come first, so `i` is I and not the English E.
    ours = [(said, letter) for letter, names in letters.items() for said in (names.formal, names.everyday)]
    others = [(said, letter) for letter in letters for said in lexicon.wordings("letters")[letter]]
    return Phrases([*ours, *others, *((letter.lower(), letter) for letter in letters)])
