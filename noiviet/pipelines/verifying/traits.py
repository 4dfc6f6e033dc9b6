"""What verification needs to know of a word, worked out once for each distinct one."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

from noiviet.normalizers.text.syllables import is_syllable, place_tone
from noiviet.schemas.kinds import MARKS

# The inner marks belong to names and abbreviations themselves: TP.HCM, TN&MT, O'Neil, Jong-un.
_NAME = re.compile(rf"\w+(?:[-.&'/+]+\w+)*[.+]*[{MARKS}]?")
_TOKEN = re.compile(rf"""[^"“”‘’«»()\[\]{{}}…]*[^"“”‘’«»()\[\]{{}}…:;{MARKS}]\.?[{MARKS}]?""")
_DIGIT = re.compile(r"\d")


class Trait(IntEnum):
    """One bit each."""

    WORD = 1  # printable NFC
    TONE_PLACED = 2
    SPOKEN = 4  # lower-case letters
    HEARD = 8  # lower-case letters and digits
    SYLLABLE = 16
    NAME = 32  # may stand in a span that is not semiotic
    TOKEN = 64  # may stand in a semiotic span
    DIGIT = 128


@lru_cache(maxsize=1 << 18)
def traits(word: str) -> int:
    bare = word.rstrip(MARKS)
    is_lower = word == word.lower()
    is_spoken = is_lower and word.isalpha()
    return (
        Trait.WORD * (word != "" and word.isprintable() and unicodedata.is_normalized("NFC", word))
        | Trait.TONE_PLACED * (bare.isascii() or is_syllable(bare.lower()) or place_tone(bare) == bare)
        | Trait.SPOKEN * is_spoken
        | Trait.HEARD * (is_lower and word.isalnum())
        | Trait.SYLLABLE * (is_spoken and is_syllable(word))
        | Trait.NAME * bool(_NAME.fullmatch(word))
        | Trait.TOKEN * bool(_TOKEN.fullmatch(word))
        | Trait.DIGIT * bool(_DIGIT.search(word))
    )
