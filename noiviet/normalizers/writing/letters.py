"""Letters by their spoken names."""

from collections.abc import Sequence
from functools import cache
from string import ascii_lowercase

from noiviet.normalizers.text import lexicon
from noiviet.normalizers.writing.clause import Match
from noiviet.normalizers.writing.phrases import Phrases, listed

MOST_LETTERS = 24


def letters_from(words: Sequence[str], at: int) -> list[Match]:
    """The letters spelled from a word on, in capitals."""
    found: list[Match] = []
    while len(found) < MOST_LETTERS and (letter := letter_names().starting(words, at)):
        found.append(Match(at, *letter))
        at = letter[0]
    return found


def letters_before(words: Sequence[str], end: int, first: int = 0) -> list[Match]:
    """The letters spelled up to a word, none of them before `first`."""
    found: list[Match] = []
    while len(found) < MOST_LETTERS and (letter := letter_names().ending(words, end)) and letter[0] >= first:
        found.insert(0, Match(letter[0], end, letter[1]))
        end = letter[0]
    return found


def spelled(letters: Sequence[Match]) -> str:
    return "".join(letter.text for letter in letters)


@cache
def by_letters(name: str) -> dict[str, str]:
    """A list's entries by how they are spelled, which tells neither Đ from D, nor case, nor hyphens."""
    return {written.upper().replace("Đ", "D").replace("-", ""): written for written in listed(name)}


@cache
def letter_names() -> Phrases[str]:
    # Vietnamese names come first, so `i` is I and not the English E.
    rows = [row for row in lexicon.rows("letters") if row[0].isascii()]
    named = [(row[column], row[0]) for column in (1, 2, 3) for row in rows if row[column]]
    heard = [
        (said, letter)
        for letter, sayings in lexicon.rows("writing/letter_names")
        for said in sayings.split("|")
    ]
    return Phrases([*named, *heard, *((letter, letter.upper()) for letter in ascii_lowercase)])
