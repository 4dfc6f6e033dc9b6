"""Lines as normalized words. Most words need one look-up; only stretches with numbers are parsed."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from noiviet.normalizers.multilingual.language import Language, language
from noiviet.normalizers.multilingual.lattice import lattice
from noiviet.normalizers.multilingual.memo import Memo
from noiviet.normalizers.multilingual.phrases import LETTER
from noiviet.normalizers.multilingual.stretches import STRETCH, Roles
from noiviet.normalizers.syllables import place_tone

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_LOOK_ALIKES = str.maketrans(
    {"—": " - ", "⁄": "/", "Ð": "Đ", "ð": "đ", "İ": "I", "˚": "°"}
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("’‘ʼ`´", "'")
    | dict.fromkeys(_INVISIBLE, "")
)
_RAISED_OR_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞²³¹⁰⁴-⁹])")
_LETTERS = re.compile(f"{LETTER}+")


@dataclass(slots=True)
class Transcript:
    """A line in pieces: each is a chunk between spaces, or a whole stretch with numbers."""

    pieces: list[str]  # normalized; each holds any number of words
    sources: list[str]  # the same pieces as they were written
    numeric: list[int]  # which pieces have numbers
    normalized: str
    basic: str  # with its numbers as they were written


class Normalizer:
    def __init__(self, language: Language) -> None:
        self.language = language
        marks = r"[^\W_]|[\u0300-\u036f]"
        joiner = "'" if language.apostrophe_joins else "(?!)"
        self._word = re.compile(rf"(?:{marks})+(?:{joiner}(?:{marks})+)*")
        self._plain = Memo(self._plain_chunk)
        roles = Roles(language)
        self._roles = Memo(lambda chunk: roles.of(self._folded[chunk]))
        self._folded = Memo(self._fold)
        self._stretches = Memo(lambda text: " ".join(lattice(self.fold(text), language).tokens))

    def basic(self, line: str) -> str:
        """Lower-case words without punctuation, in one Unicode form and with tone marks in one place."""
        return joined(map(self._plain.__getitem__, line.split()))

    def transcript(self, line: str) -> Transcript:
        sources = line.split()
        pieces = list(map(self._plain.__getitem__, sources))
        roles = "".join(map(self._roles.__getitem__, sources))
        basic, numeric, shift = joined(pieces), [], 0
        for stretch in STRETCH.finditer(roles):
            start, end = stretch.start() - shift, stretch.end() - shift
            text = " ".join(sources[start:end])
            sources[start:end], pieces[start:end] = [text], [self._stretches[text]]
            numeric.append(start)
            shift += end - start - 1
        return Transcript(pieces, sources, numeric, joined(pieces) if numeric else basic, basic)

    def fold(self, text: str) -> str:
        return joined(map(self._folded.__getitem__, text.split()))

    def _fold(self, chunk: str) -> str:
        if chunk.isascii():
            return chunk
        chunk = _RAISED_OR_FRACTION.sub(" ", chunk.translate(_LOOK_ALIKES))
        chunk = " ".join(unicodedata.normalize("NFKC", chunk).translate(_LOOK_ALIKES).split())
        return _LETTERS.sub(lambda word: place_tone(word[0]), chunk) if self.language.code == "vi" else chunk

    def _plain_chunk(self, chunk: str) -> str:
        return " ".join(self._word.findall(self._folded[chunk].lower()))


def joined(pieces: Iterable[str]) -> str:
    return " ".join(filter(None, pieces))


@cache
def normalizer(code: str) -> Normalizer:
    return Normalizer(language(code))
