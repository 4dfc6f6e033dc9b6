"""Finding listed words and phrases at a place in a text."""

import re
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Generic, TypeVar

Meaning = TypeVar("Meaning")

LETTER = r"[^\W\d_]"
WORD = re.compile(f"{LETTER}+")
DIGITS = re.compile(r"\d+")
_BETWEEN_ENTRIES = re.compile(r", (?![^{}]*\})")
_ATOM = re.compile(rf"[ -]?(?:{LETTER}+|\d+|[^ -])")


def forms_of(notation: str) -> list[str]:
    """Read the data files' lists: `metr{,y}, kilo` gives metr, metry and kilo."""
    return [
        "".join(parts)
        for entry in filter(None, _BETWEEN_ENTRIES.split(notation))
        for parts in product(*(part.split(",") for part in re.split("[{}]", entry)))
    ]


def after_gap(text: str, at: int) -> int:
    """Past the one space or hyphen that may part the words of a number."""
    return at + (text[at : at + 1] in (" ", "-"))


def ends_inside_word(text: str, end: int) -> bool:
    return text[end : end + 1].isalpha()


class PhraseTable(Generic[Meaning]):
    """A table of phrases, in which a hyphen is as good as a space."""

    def __init__(self, meanings: Mapping[str, Meaning], *, in_compounds: bool = False) -> None:
        self.meanings = {phrase.replace("-", " "): meaning for phrase, meaning in meanings.items()}
        self._starts = {phrase[: atom.end()] for phrase in self.meanings for atom in _ATOM.finditer(phrase)}
        self._heads = {start[:2] for start in self._starts}
        self._longest_part = max(map(len, self.meanings), default=0) if in_compounds else 0

    def at(self, text: str, start: int) -> list[tuple[int, Meaning]]:
        """The end and the meaning of each phrase that starts here, the longest first."""
        if text[start : start + 2] not in self._heads and text[start : start + 1] not in self._heads:
            return []
        atom = _ATOM.match(text, start)
        found = self._parts(atom) if atom and self._longest_part else []
        while atom and (phrase := text[start : atom.end()].replace("-", " ")) in self._starts:
            if phrase in self.meanings:
                found.append((atom.end(), self.meanings[phrase]))
            atom = _ATOM.match(text, atom.end())
        return found[::-1]

    def ends(self, text: str, start: int) -> list[int]:
        found = self.at(text, start)
        return [end for end, _ in found] if found else []

    def begins_with(self, word: str) -> bool:
        return word in self._starts or bool(self.at(word, 0))

    def _parts(self, word: re.Match[str]) -> list[tuple[int, Meaning]]:
        """The phrases that a longer word begins with."""
        parts = (word[0][:length] for length in range(3, min(len(word[0]), self._longest_part + 1)))
        return [(word.start() + len(part), self.meanings[part]) for part in parts if part in self.meanings]


def listed(phrases: Iterable[str], *, in_compounds: bool = False) -> PhraseTable[None]:
    return PhraseTable(dict.fromkeys(phrases), in_compounds=in_compounds)
