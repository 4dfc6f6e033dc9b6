"""One unbroken word, by the first layer that knows it: the lexicon, CMUdict, then its spelling."""

from __future__ import annotations

import re
from functools import cache

from noiviet.normalizers.foreign import vietnamese
from noiviet.normalizers.foreign.english import english_sounds, phones_of
from noiviet.normalizers.foreign.sounds import say
from noiviet.normalizers.foreign.spelling import ANY_ORIGIN, origin_of, spelled_sounds
from noiviet.normalizers.lexicon import rows
from noiviet.normalizers.reading import Reading, parse
from noiviet.normalizers.syllables import is_syllable

_ENGLISH_ORIGINS = (ANY_ORIGIN, "english")
_SHORTEST_HALF = 4  # CMUdict has too many three-letter names for a shorter match to mean anything

_LATIN_WORD = re.compile("[b-df-hj-np-tv-xz]*[aeêiouy][a-zê]*")
_UNSAYABLE = re.compile(r"[b-df-hj-np-tv-xz]{6}|([a-z])\1\1")
_VIETNAMESE_LETTER = re.compile("[ăđơưĩũạ-ỹ]")
_MOSTLY_VIETNAMESE_LETTER = re.compile("[àâãêìòôù]")
_BORROWED_CONSONANT = re.compile("[fjz]|^[^aeiouy]+[lr]")
_PLAIN_LETTERS = str.maketrans(
    {"ç": "s", "č": "ch", "ć": "ch", "š": "sh", "ş": "sh", "ș": "sh", "ž": "zh", "ñ": "nh", "ß": "ss"}
    | {"ø": "o", "æ": "e", "œ": "e", "ł": "l", "ı": "i", "ð": "d", "þ": "th"}
)


@cache
def lexicon() -> dict[str, str]:
    """Readings by lower-case word, left unparsed until they are used."""
    return {word: notation for word, notation, *_ in rows("foreign")}


def is_listed(word: str) -> bool:
    return word in lexicon() or phones_of(word) is not None


def read_word(word: str, *, is_name: bool) -> Reading | None:
    """A lower-case run of letters. A name may stray further from Vietnamese spelling without being a slip."""
    if word in lexicon():
        return parse(lexicon()[word])
    if not word.isascii():
        return _accented(word, is_name=is_name)
    if word in vietnamese.unaccented_words():
        return vietnamese.unaccented_words()[word] if is_name or len(word) > 5 else read_english(word)
    if not is_name and vietnamese.is_slip(word):
        return read_english(word)
    return by_rule(word)


def by_rule(word: str) -> Reading | None:
    """The second and third layers, for a word in the letters a to z."""
    if not _LATIN_WORD.fullmatch(word):
        return None
    origin = origin_of(word)
    if origin in _ENGLISH_ORIGINS and (said := read_english(word)):
        return said
    if halves := _halves(word, origin):
        first, second = (half if is_syllable(half) else read_word(half, is_name=True) for half in halves)
        if first and second:
            return first, second
    if origin == "vietnamese" and ((said := vietnamese.run_together(word)) or vietnamese.is_slip(word)):
        return said
    return _as_spelled(word, origin)


def read_english(word: str) -> str | None:
    phones = phones_of(word)
    return phones and say(english_sounds(word, phones))


def _as_spelled(word: str, origin: str) -> str | None:
    return None if _UNSAYABLE.search(word) else say(spelled_sounds(word, origin)) or None


def _halves(word: str, origin: str) -> tuple[str, str] | None:
    """The two words that a compound is made of: `seabank`, `photobook`, `baodautu`."""
    parts = _compound_parts()
    for cut in range(2, len(word) - 2):
        first, second = word[:cut], word[cut:]
        if second in parts or first in parts:
            return first, second
    if origin in _ENGLISH_ORIGINS:
        for cut in range(len(word) - _SHORTEST_HALF, _SHORTEST_HALF - 1, -1):
            if word[cut] not in "aeiouy" and is_listed(word[cut:]) and is_listed(word[:cut]):
                return word[:cut], word[cut:]
    return None


@cache
def _compound_parts() -> frozenset[str]:
    english = [part for (line,) in rows("compound_parts") for part in line.split()]
    return frozenset(english + [word for word in vietnamese.unaccented_words() if len(word) > 4])


def _accented(word: str, *, is_name: bool) -> Reading | None:
    is_vietnamese = _VIETNAMESE_LETTER.search(word)
    if is_vietnamese or not is_name or _MOSTLY_VIETNAMESE_LETTER.search(word):
        if said := vietnamese.run_together(word):
            return said
        if (is_name or _BORROWED_CONSONANT.search(word)) and (said := vietnamese.borrowed(word)):
            return said
    if is_vietnamese or vietnamese.is_slip(word) or (not is_name and re.search("[àáâãêìíòóôùúý]", word)):
        return None
    if (bare := vietnamese.without_marks(word)) in lexicon():
        return parse(lexicon()[bare])
    # An é is always heard, so it must not pass for a silent e.
    letters = "ê".join([vietnamese.without_marks(part) for part in word.translate(_PLAIN_LETTERS).split("é")])
    return _as_spelled(letters, origin_of(bare)) if _LATIN_WORD.fullmatch(letters) else None
