"""One unbroken word, by the first layer that knows it: the lexicon, CMUdict, then its spelling."""

import re
from functools import cache

from noiviet.normalizers.foreign import vietnamese
from noiviet.normalizers.foreign.english import english_sounds, phones_of
from noiviet.normalizers.foreign.sounds import say
from noiviet.normalizers.foreign.spelling import ANY_ORIGIN, origin_of, spelled_sounds
from noiviet.normalizers.reading import Reading, parse
from noiviet.normalizers.text.characters import without_marks
from noiviet.normalizers.text.letters import SOMETIMES, spell
from noiviet.normalizers.text.lexicon import rows
from noiviet.normalizers.text.syllables import ACUTE, is_syllable, split_tone

MC = "mắc"  # as in McCain

_ENGLISH_ORIGINS = (ANY_ORIGIN, "english")
_SHORT_HALF = 3  # too many words begin or end with three such letters by chance

_CONSONANT = "[b-df-hj-np-tv-xz]"
_LATIN_WORD = re.compile(f"{_CONSONANT}*[aeêiouy][a-zê]*")
_UNSAYABLE = re.compile(rf"{_CONSONANT}{{7}}|([a-z])\1\1|^{_CONSONANT}+[^aeioulrh]y$")  # the last: Cty
_INITIALS = re.compile(f"vn|{_CONSONANT}{{2,4}}(?={_CONSONANT})")

_ONLY_VIETNAMESE = re.compile("[ăđơưĩũạ-ỹ]")
_LIKELY_VIETNAMESE = re.compile("[àâêìòôù]|[áéíóú][ck]$")
_FRENCH_E = re.compile("é(?:$|[bdfgjlmnprstvz][aeéioôu])")
_PLAIN_LETTERS = str.maketrans(
    {"ç": "s", "č": "ch", "ć": "ch", "š": "sh", "ş": "sh", "ș": "sh", "ž": "zh", "ñ": "ny", "ß": "ss"}
    | {"ø": "o", "æ": "e", "œ": "e", "ł": "l", "ı": "i", "ð": "d", "þ": "th"}
)


@cache
def lexicon() -> dict[str, str]:
    """Readings by lower-case word, left unparsed until they are used."""
    return {word: notation for word, notation, *_ in rows("foreign")}


def is_listed(word: str) -> bool:
    return word in lexicon() or phones_of(word) is not None


def in_turn(parts: list[Reading | None]) -> Reading | None:
    """The parts one after another, if each can be read."""
    readings = tuple(filter(None, parts))
    if len(readings) < len(parts):
        return None
    return readings if len(readings) > 1 else readings[0]


def read_word(word: str, *, is_name: bool) -> Reading | None:
    """A lower-case run of letters. A name may stray further from Vietnamese spelling without being a slip."""
    if notation := lexicon().get(word):
        return parse(notation)
    if not word.isascii():
        return _read_accented(word, is_name=is_name)
    if restored := vietnamese.unaccented_words().get(word):
        return restored if is_name or " " in restored else None  # tien may be tiền, tiên or tiến
    if not is_name and vietnamese.is_slip(word):
        return read_english(word) if len(word) > 2 or word[0] in "aeiou" else None  # ko is không
    return read_by_rule(word)


def read_by_rule(word: str) -> Reading | None:
    """The second and third layers, for a word in the letters a to z."""
    if not _LATIN_WORD.fullmatch(word):
        return None
    if word.startswith("mc") and len(word) > len("mc") + _SHORT_HALF:
        return in_turn([MC, _read_half(word.removeprefix("mc"))])
    origin = origin_of(word)
    if origin in _ENGLISH_ORIGINS and (said := read_english(word)):
        return said
    if compound := _read_compound(word, may_be_english=origin in _ENGLISH_ORIGINS):
        return compound
    if origin == "vietnamese":
        said = vietnamese.syllables(word, may_be_borrowed=False)
        if said or vietnamese.is_slip(word):
            return said
    return _read_as_spelled(word, origin)


def read_english(word: str) -> str | None:
    phones = phones_of(word)
    return phones and say(english_sounds(word, phones))


def _read_as_spelled(word: str, origin: str) -> str | None:
    return None if _UNSAYABLE.search(word) else say(spelled_sounds(word, origin)) or None


def _read_accented(word: str, *, is_name: bool) -> Reading | None:
    """Vietnamese shares many of its marks with French, Spanish and Portuguese."""
    is_slip = vietnamese.is_slip(word)
    is_surely_vietnamese = _ONLY_VIETNAMESE.search(word)
    is_french = not is_surely_vietnamese and _FRENCH_E.search(word)
    if not is_french and (is_surely_vietnamese or not is_name or _LIKELY_VIETNAMESE.search(word)):
        is_loan = not is_slip and not split_tone(word)[1].strip(ACUTE)  # crôm, mazút; not lưclượng
        said = vietnamese.syllables(word, may_be_borrowed=is_name or is_loan)
        if said or is_surely_vietnamese or (not is_name and re.search("[àáâãêìíòóôùúý]", word)):
            return said
    if is_slip:
        return None
    bare = without_marks(word)
    if bare in lexicon():
        return parse(lexicon()[bare])
    # An é is always heard, so it must not pass for a silent e.
    letters = "ê".join(map(without_marks, re.split("e?ée?", word.translate(_PLAIN_LETTERS))))
    return _read_as_spelled(letters, origin_of(bare)) if _LATIN_WORD.fullmatch(letters) else None


def _read_compound(word: str, *, may_be_english: bool) -> Reading | None:
    """`seabank`, `photobook`, `baodautu`, `vnmedia`."""
    if initials := _INITIALS.match(word):
        rest = word[initials.end() :]
        if rest in lexicon() or rest in _parts():
            return in_turn([spell(initials[0], english=SOMETIMES), _read_half(rest)])
    cut = _compound_cut(word, may_be_english=may_be_english)
    return in_turn([_read_half(word[:cut]), _read_half(word[cut:])]) if cut else None


def _compound_cut(word: str, *, may_be_english: bool) -> int | None:
    parts = _parts()
    for cut in range(_SHORT_HALF, len(word) - _SHORT_HALF):
        if word[cut:] in parts:
            return cut
    for cut in range(_SHORT_HALF, len(word) - _SHORT_HALF + 1):
        first, second = word[:cut], word[cut:]
        starts_syllable = second[0] not in "aeiouy" and first[-1] + second[0] not in ("ch", "ph", "sh", "th")
        if first in parts:
            if (cut > _SHORT_HALF and starts_syllable) or first == "viet" or _are_words(second):
                return cut
        elif may_be_english and starts_syllable and first[-1] not in "aiou" and _are_words(second, first):
            return cut
    return None


def _are_words(*halves: str) -> bool:
    return all(half in _parts() or (len(half) > _SHORT_HALF and is_listed(half)) for half in halves)


def _read_half(half: str) -> Reading | None:
    return half if is_syllable(half) else read_word(half, is_name=True)


@cache
def _parts() -> frozenset[str]:
    english = [part for (line,) in rows("compound_parts") for part in line.split()]
    return frozenset(english + [bare for bare, word in vietnamese.unaccented_words().items() if " " in word])
