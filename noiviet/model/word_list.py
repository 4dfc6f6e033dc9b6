"""The user's names and products, which fix how those words are spelled."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self

from noiviet.errors import NoivietError, expecting_utf8
from noiviet.model.labels import kind_of
from noiviet.model.words import Word, key_of, split_words
from noiviet.normalizers.speaking import speak
from noiviet.normalizers.syllables import is_syllable
from noiviet.schemas.kinds import SEMIOTIC_KINDS
from noiviet.schemas.pair import Tag

Phrase = tuple[str, ...]
SPEAKERS = (None, *range(15))  # seeds; each draws its own readings


@dataclass(frozen=True, slots=True)
class WordList:
    spellings: dict[Phrase, str]  # by what is heard
    beginnings: frozenset[Phrase]  # of those phrases, the whole ones included

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        with expecting_utf8(path):
            lines = Path(path).read_text(encoding="utf-8-sig").splitlines()
        try:
            return cls.of(lines)
        except NoivietError as error:
            raise NoivietError(f"{path}: {error}") from None

    @classmethod
    def of(cls, entries: Iterable[str]) -> Self:
        """Each entry is a spelling, then if need be a tab and ways to say it, parted by `|`."""
        fields = [entry.strip().partition("\t") for entry in entries if not entry.startswith("# ")]
        listed = [(" ".join(words), said) for text, _, said in fields if (words := split_words(text))]
        texts = [text for text, _ in listed]
        own = [[text, *said.replace("\t", "|").split("|")] for text, said in listed]
        guessed = list(zip(*(speak(texts, seed) for seed in SPEAKERS), strict=True))
        for (text, said), readings in zip(listed, guessed, strict=True):
            if not said and not any(readings):
                raise NoivietError(f"cannot tell how {text!r:.60} is said: add a tab and its reading")
        spellings: dict[Phrase, str] = {}
        # Where two entries sound alike, the user's own readings win, and then the earlier entry.
        for source in (own, guessed):
            for text, sayings in zip(texts, source, strict=True):
                for phrase in filter(None, map(_phrase, sayings)):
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
                if words[end - 1].ending:
                    break
            if longest > start:
                _spell(words[start:longest], words[longest], self.spellings[phrase[: longest - start]])
            start = max(longest, start + 1)
        return len(words)


def _phrase(text: str) -> Phrase:
    return tuple(filter(None, map(key_of, split_words(text))))


def _is_a_name(phrase: Sequence[Word], following: Word) -> bool:
    """Not if it would cut a number in two; and one syllable only where the model, too, hears a name."""
    if any(word.tag == Tag.INSIDE and _is_semiotic(word) for word in (phrase[0], following)):
        return False
    first = phrase[0]
    if len(phrase) > 1 or not is_syllable(first.key):
        return True
    if first.tag == Tag.OUTSIDE:
        return first.case > 0
    return first.tag == Tag.BEGIN and following.tag != Tag.INSIDE and not _is_semiotic(first)


def _is_semiotic(word: Word) -> bool:
    return kind_of(word.kind) in SEMIOTIC_KINDS


def _spell(phrase: Sequence[Word], following: Word, spelling: str) -> None:
    for word in phrase:
        word.tag, word.spelling = Tag.INSIDE, spelling
    phrase[0].tag = Tag.BEGIN
    if following.tag == Tag.INSIDE:
        following.tag = Tag.BEGIN
