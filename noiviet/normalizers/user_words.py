"""A user's own lexicon, and the vocabulary of their recognizer."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Self

from noiviet.errors import NoivietError, expecting_utf8
from noiviet.normalizers.characters import fold, place_tones
from noiviet.normalizers.reading import every_reading, parse
from noiviet.normalizers.syllables import is_syllable


@dataclass(frozen=True)
class UserWords:
    """`lexicon` pairs a written word with its readings; `vocabulary` holds words to leave as they are."""

    lexicon: frozenset[tuple[str, str]] = frozenset()
    vocabulary: frozenset[str] = frozenset()

    @classmethod
    def load(
        cls, lexicon: str | PathLike[str] | None = None, vocabulary: str | PathLike[str] | None = None
    ) -> Self:
        """Read `word<TAB>reading|reading` lines, and a file whose lines each start with a word."""
        known = frozenset(line.split()[0].lstrip("▁").lower() for _, line in _lines(vocabulary))
        entries: dict[str, list[str]] = {}
        for place, line in _lines(lexicon):
            word, notation = _entry(line, place, known)
            entries.setdefault(word, []).append(notation)
        return cls(frozenset((word, "|".join(notations)) for word, notations in entries.items()), known)

    @property
    def fingerprint(self) -> str:
        return sha256(repr((sorted(self.lexicon), sorted(self.vocabulary))).encode()).hexdigest()[:16]

    def __bool__(self) -> bool:
        return bool(self.lexicon or self.vocabulary)


def _lines(path: str | PathLike[str] | None) -> Iterator[tuple[str, str]]:
    """Each line that says something, after its place for error messages."""
    with expecting_utf8(path):
        text = Path(path).read_text(encoding="utf-8-sig") if path else ""
    for number, line in enumerate(text.splitlines(), 1):
        line = "|".join(
            place_tones("\t".join(map(fold, part.split("\t")))) for part in line.split("|")
        ).strip()
        if line and not line.startswith("# "):
            yield f"{path}, line {number}", line


def _entry(line: str, place: str, vocabulary: frozenset[str]) -> tuple[str, str]:
    word, _, readings = (field.strip() for field in line.partition("\t"))
    options = [" ".join(option.lower().split()) for option in readings.split("|")]
    if " " in word or not all(options) or ":" in readings or "\t" in readings:
        raise NoivietError(f"{place}: expected one word, a tab, and its readings parted by |")
    notation = "|".join(options)
    for syllable in " ".join(every_reading(parse(notation))).split():
        if not is_syllable(syllable) and not (syllable.isalpha() and syllable in vocabulary):
            raise NoivietError(f"{place}: '{syllable}' is not a Vietnamese syllable")
    return word, notation
