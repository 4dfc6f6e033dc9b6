"""A user's own lexicon, and the vocabulary of their recognizer."""

from dataclasses import dataclass
from hashlib import sha256
from os import PathLike
from typing import Self

from noiviet.errors import NoivietError
from noiviet.io.word_tables import Entry, read_entries
from noiviet.normalizers.reading import every_reading, parse
from noiviet.normalizers.text.characters import fold, place_tones
from noiviet.normalizers.text.syllables import is_syllable

WORD_STARTS = "▁Ġ"  # how SentencePiece and byte-level tokenizers mark a token that starts a word


@dataclass(frozen=True)
class UserWords:
    """`lexicon` pairs a written word with its readings; `vocabulary` holds words to leave as they are."""

    lexicon: frozenset[tuple[str, str]] = frozenset()
    vocabulary: frozenset[str] = frozenset()

    @classmethod
    def load(
        cls, lexicon: str | PathLike[str] | None = None, vocabulary: str | PathLike[str] | None = None
    ) -> Self:
        """Read a table of words and their readings, and one of words alone."""
        known = _vocabulary(vocabulary) if vocabulary else frozenset()
        entries: dict[str, list[str]] = {}
        for entry in read_entries(lexicon) if lexicon else ():
            entries.setdefault(_clean(entry.word), []).append(_notation(entry, known))
        return cls(frozenset((word, "|".join(notations)) for word, notations in entries.items()), known)

    @property
    def fingerprint(self) -> str:
        return sha256(repr((sorted(self.lexicon), sorted(self.vocabulary))).encode()).hexdigest()[:16]

    def __bool__(self) -> bool:
        return bool(self.lexicon or self.vocabulary)


def _clean(text: str) -> str:
    return place_tones(fold(text)).strip()


def _vocabulary(path: str | PathLike[str]) -> frozenset[str]:
    entries = read_entries(path)
    firsts = [word for entry in entries for word in entry.word.split()[:1]]
    beside = [word for entry in entries for cell in entry.beside for word in cell.split("|")]
    is_numbered = 2 * sum(map(str.isdigit, firsts)) >= len(firsts) and any(map(str.isalpha, beside))
    if is_numbered or sum(word.isalpha() and len(word) > 3 for word in beside) > len(firsts):
        raise NoivietError(f"{path} has its words beside the first column: put one word first on each line")
    words = frozenset(_clean(word.lstrip(WORD_STARTS)).lower() for word in firsts)
    whole = sum(word.isalpha() and len(word) > 1 for word in words)
    if entries and whole <= sum("," in word or ";" in word for word in words if word[:1].isalpha()):
        raise NoivietError(
            f"{path} does not start its lines with whole words: a CSV file's name must end in .csv,"
            " and a vocabulary of single letters changes nothing"
        )
    return words


def _notation(entry: Entry, vocabulary: frozenset[str]) -> str:
    options = [_clean(option).lower() for option in entry.readings()]
    notation = "|".join(options)
    if len(_clean(entry.word).split()) != 1 or not options or not all(options) or ":" in notation:
        raise entry.refused(
            "expected one word, a tab (or in a .csv file a comma), and its readings parted by |"
        )
    for syllable in " ".join(every_reading(parse(notation))).split():
        if not is_syllable(syllable) and not (syllable.isalpha() and syllable in vocabulary):
            raise entry.refused(f"'{syllable}' is not a Vietnamese syllable")
    return notation
