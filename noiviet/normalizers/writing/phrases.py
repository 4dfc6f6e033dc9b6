"""Finding phrases: the lists in `lexicons/writing/`, and the readings in the other lexicons."""

from collections.abc import Iterable, Iterator, KeysView, Sequence
from functools import cache
from typing import Generic, TypeVar

from noiviet.normalizers.reading import every_reading
from noiviet.normalizers.text import lexicon

Meaning = TypeVar("Meaning")


class Phrases(Generic[Meaning]):
    """Phrases with a meaning each, found by their first or last word. A phrase's first meaning counts."""

    def __init__(self, entries: Iterable[tuple[str, Meaning]]) -> None:
        self._meanings: dict[tuple[str, ...], Meaning] = {}
        for phrase, meaning in entries:
            self._meanings.setdefault(tuple(phrase.split()), meaning)
        self._lengths_from: dict[str, list[int]] = {}
        self._lengths_to: dict[str, list[int]] = {}
        for words in sorted(self._meanings, key=len, reverse=True):
            for lengths in (
                self._lengths_from.setdefault(words[0], []),
                self._lengths_to.setdefault(words[-1], []),
            ):
                if len(words) not in lengths:
                    lengths.append(len(words))

    @property
    def first_words(self) -> KeysView[str]:
        return self._lengths_from.keys()

    @property
    def last_words(self) -> KeysView[str]:
        return self._lengths_to.keys()

    def starting(self, words: Sequence[str], at: int) -> tuple[int, Meaning] | None:
        """The end and the meaning of the longest phrase that starts at a word."""
        for length in self._lengths_from.get(words[at], ()):
            if (phrase := tuple(words[at : at + length])) in self._meanings:
                return at + length, self._meanings[phrase]
        return None

    def ending(self, words: Sequence[str], end: int) -> tuple[int, Meaning] | None:
        """The start and the meaning of the longest phrase that ends just before a word."""
        for length in self._lengths_to.get(words[end - 1], ()):
            if length <= end and (phrase := tuple(words[end - length : end])) in self._meanings:
                return end - length, self._meanings[phrase]
        return None


def listed(name: str) -> Iterator[str]:
    for list_name, phrases in _rows():
        if list_name == name:
            yield from phrases.split(", ")


@cache
def cue(name: str) -> Phrases[str]:
    return Phrases((phrase, phrase) for phrase in listed(name))


@cache
def spellings(name: str) -> Phrases[str]:
    """One of the lexicons that `speak` reads, the other way round."""
    readings = lexicon.readings(name)
    return Phrases(
        (said, written) for written, reading in readings.items() for said in every_reading(reading)
    )


@cache
def _rows() -> list[list[str]]:
    return [
        row for name in ("cues", "ordinary", "names", "idioms") for row in lexicon.rows(f"writing/{name}")
    ]
