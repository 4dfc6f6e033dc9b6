"""The user's names and products, which fix how those words are spelled."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Self

from noiviet.io.word_tables import Entry, entries_of, read_entries
from noiviet.model.streaming.heard_words import Word, key_of, split_words
from noiviet.normalizers.speaking.lines import speak
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.schemas.kinds import SEMIOTIC_KINDS
from noiviet.schemas.pair import Tag

Phrase = tuple[str, ...]
SPEAKERS = (None, *range(15))  # seeds; each draws its own readings

_SEPARATOR = re.compile(r"[,;|=→]|: |->|  ")  # what people put in place of a tab
_HEARD_WORDS = re.compile(r"(?![\d. -]*$)[\w' -]+")


@dataclass(frozen=True, slots=True)
class WordList:
    spellings: dict[Phrase, str]  # by what is heard
    beginnings: frozenset[Phrase]  # of those phrases, the whole ones included

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls._from(read_entries(path))

    @classmethod
    def of(cls, entries: Iterable[str]) -> Self:
        """Each entry is a spelling, then if need be a tab and ways to say it, parted by `|`."""
        return cls._from(entries_of(entries))

    @classmethod
    def _from(cls, entries: Sequence[Entry]) -> Self:
        texts = [" ".join(split_words(entry.word)) for entry in entries]
        spellings: dict[Phrase, str] = {}
        for entry, text in zip(entries, texts, strict=True):
            for phrase in filter(None, map(_phrase, [text, *_own_readings(entry)])):
                if (other := spellings.setdefault(phrase, text)) != text:
                    raise entry.refused(
                        f"{' '.join(phrase)!r:.60} cannot be both {other!r:.60} and {text!r:.60}"
                    )
        guessed = zip(*(speak(texts, seed) for seed in SPEAKERS), strict=True)
        for entry, text, readings in zip(entries, texts, guessed, strict=True):
            if not entry.beside and not any(readings):
                raise entry.refused(f"cannot tell how {text!r:.60} is said: add a tab and its reading")
            # Where two entries sound alike, the user's own readings win, and then the earlier entry.
            for phrase in filter(None, map(_phrase, readings)):
                spellings.setdefault(phrase, text)
        return cls(spellings, frozenset(phrase[: n + 1] for phrase in spellings for n in range(len(phrase))))

    def respell(self, text: str) -> str:
        """The list's spelling of text that differs from an entry only by case."""
        listed = self.spellings.get(_phrase(text), text)
        return listed if listed.lower() == text.lower() else text

    def mark(self, words: Sequence[Word]) -> int:
        """Makes each listed phrase a span with its spelling. Says how many words no later one can affect."""
        start = 0
        while start < len(words):
            end = longest = start
            phrase: Phrase = ()
            while (
                end < len(words) and not words[end].spelling and (*phrase, words[end].key) in self.beginnings
            ):
                phrase, end = (*phrase, words[end].key), end + 1
                if end == len(words):
                    return start
                if phrase in self.spellings and _is_a_name(words[start:end], words[end]):
                    longest = end
                if words[end].is_parted_from(words[end - 1]):
                    break
            if longest > start:
                _spell(words[start:longest], words[longest], self.spellings[phrase[: longest - start]])
            start = max(longest, start + 1)
        return len(words)


def _phrase(text: str) -> Phrase:
    return tuple(filter(None, map(key_of, split_words(text))))


def _own_readings(entry: Entry) -> list[str]:
    readings = list(filter(None, entry.readings()))
    if not entry.word:
        raise entry.refused("a reading has no word before it")
    if not readings and _SEPARATOR.search(entry.word):
        raise entry.refused(
            f"{entry.word!r:.60} may be several things: give one name a line, with any readings after a tab"
            " (or after a comma, in a file whose name ends in .csv)"
        )
    for reading in readings:
        has_a_name = any(word != word.lower() and not is_syllable(key_of(word)) for word in reading.split())
        if has_a_name or not _HEARD_WORDS.fullmatch(reading):
            raise entry.refused(
                f"{reading!r:.60} is no reading: give words in lower case, and part readings by |"
            )
    return readings + [reading.replace("-", " ") for reading in readings]


def _is_a_name(phrase: Sequence[Word], following: Word) -> bool:
    """Not if it would cut a number in two; and one syllable only where the model hears a name or a unit."""
    first = phrase[0]
    cuts = any(word.tag == Tag.INSIDE and word.kind in SEMIOTIC_KINDS for word in (first, following))
    if cuts and any(word.key in known.EVERY for word in phrase):
        return False
    if len(phrase) > 1 or not is_syllable(first.key):
        return True
    if first.tag == Tag.OUTSIDE:
        return first.case > 0
    return following.tag != Tag.INSIDE and (first.kind in SEMIOTIC_KINDS) == (first.tag == Tag.INSIDE)


def _spell(phrase: Sequence[Word], following: Word, spelling: str) -> None:
    for word in phrase:
        word.tag, word.spelling = Tag.INSIDE, spelling
    phrase[0].tag = Tag.BEGIN
    if following.tag == Tag.INSIDE:
        following.tag = Tag.BEGIN
