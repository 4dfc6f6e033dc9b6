"""Finding phrases: the lists in `lexicons/writing/`, and the readings in the other lexicons."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from noiviet.normalizers.text import lexicon
from noiviet.schemas.kinds import Kind


class Match(NamedTuple):
    """What to write for the words from `start` up to `end`."""

    start: int
    end: int
    text: str
    kind: Kind = Kind.PLAIN  # the search gives it its grammar's first kind, unless it has another of them

    def overlaps(self, other: "Match") -> bool:
        return self.start < other.end and other.start < self.end


class Phrases:
    """Phrases and what to write for each, found by their first or last word. The first entry counts."""

    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        self._texts: dict[tuple[str, ...], str] = {}
        for phrase, text in entries:
            self._texts.setdefault(tuple(phrase.split()), text)
        self._lengths_from, self._lengths_to = self._lengths_by_word(0), self._lengths_by_word(-1)
        self.first_words, self.last_words = self._lengths_from.keys(), self._lengths_to.keys()
        self.words = frozenset(word for phrase in self._texts for word in phrase)

    def starting(self, words: Sequence[str], at: int) -> Match | None:
        """The longest phrase that starts at a word."""
        for length in self._lengths_from.get(words[at], ()):
            if (phrase := tuple(words[at : at + length])) in self._texts:
                return Match(at, at + length, self._texts[phrase])
        return None

    def ending(self, words: Sequence[str], end: int) -> Match | None:
        """The longest phrase that ends just before a word."""
        for length in self._lengths_to.get(words[end - 1], ()):
            if length <= end and (phrase := tuple(words[end - length : end])) in self._texts:
                return Match(end - length, end, self._texts[phrase])
        return None

    def _lengths_by_word(self, place: int) -> dict[str, list[int]]:
        lengths: dict[str, set[int]] = {}
        for phrase in self._texts:
            lengths.setdefault(phrase[place], set()).add(len(phrase))
        return {word: sorted(found, reverse=True) for word, found in lengths.items()}


def listed(name: str) -> list[str]:
    return lexicon.lists(
        "writing/cues", "writing/ordinary", "writing/names", "writing/idioms", "writing/dictation"
    )[name]


@cache
def cue(name: str) -> Phrases:
    return Phrases((phrase, phrase) for phrase in listed(name))


@cache
def spellings(name: str) -> Phrases:
    """One of the lexicons that `speak` reads, the other way round."""
    return Phrases((said, written) for written, names in lexicon.wordings(name).items() for said in names)
