"""How lines are to be compared."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from noiviet.errors import NoivietError
from noiviet.scoring.wer.user_lists import Listed, WordList, read_forms, read_terms

LEVELS = ("numbers", "full", "basic", "none")

_SPACES = re.compile(r"\s\s+| ")


@dataclass(frozen=True, slots=True)
class ScoreSettings:
    lang: str = "vi"
    normalize: str = "numbers"
    workers: int | None = None
    terms: tuple[Listed, ...] = ()
    ignore: tuple[Listed, ...] = ()
    synonyms: tuple[Listed, ...] = ()

    def __post_init__(self) -> None:
        if self.normalize not in LEVELS:
            raise NoivietError(f"normalize is {self.normalize!r}; choose from {', '.join(LEVELS)}")
        if self.normalize == "none" and (self.ignore or self.synonyms):
            raise NoivietError("normalize is 'none', which compares literal words: it can ignore no others")

    @classmethod
    def load(
        cls,
        lang: str,
        normalize: str,
        workers: int | None,
        terms: WordList | None,
        ignore: WordList | None,
        synonyms: WordList | None,
    ) -> "ScoreSettings":
        lists = read_terms(terms), read_forms(ignore, "ignore"), read_forms(synonyms, "synonyms")
        return cls(lang, normalize, workers, *lists)

    @property
    def reads_numbers(self) -> bool:
        return self.normalize in ("numbers", "full")

    @property
    def split(self) -> Callable[[str], list[str]]:
        return _literal_words if self.normalize == "none" else str.split

    def wordings(self, phrase: str) -> set[str]:
        """What a listed phrase can become in a normalized line."""
        if self.normalize == "none":
            return {phrase}
        from noiviet.scoring.wer.lattices.transcript import normalizer

        reader = normalizer(self.lang)
        if not self.reads_numbers:
            return {reader.basic(phrase)} - {""}
        # A word such as `tư` is read as a number only at a line's start.
        first, later = (reader.transcript(before + phrase).normalized for before in ("", "zz "))
        return {first, later.removeprefix("zz").strip()} - {""}


def _literal_words(line: str) -> list[str]:
    """As in jiwer, a lone tab or no-break space does not part words."""
    return line.split() if line.isprintable() else _SPACES.split(line)
