"""What verification needs to know of a word, worked out once for each distinct one."""

import re
import unicodedata
from enum import IntFlag, auto
from functools import lru_cache

from noiviet.normalizers.syllables import is_syllable, place_tone
from noiviet.schemas.kinds import MARKS

# The inner marks belong to names and abbreviations themselves: TP.HCM, TN&MT, O'Neil, Jong-un.
_NAME = re.compile(rf"\w+(?:[-.&'/+]+\w+)*[.+]*[{MARKS}]?")
_TOKEN = re.compile(rf"""[^"“”‘’«»()\[\]{{}}…]*[^"“”‘’«»()\[\]{{}}…:;{MARKS}]\.?[{MARKS}]?""")


class Trait(IntFlag):
    WORD = auto()  # printable NFC
    TONE_PLACED = auto()
    SPOKEN = auto()  # lower-case letters
    HEARD = auto()  # lower-case letters and digits
    SYLLABLE = auto()
    NAME = auto()  # may stand in a span that is not semiotic
    TOKEN = auto()  # may stand in a semiotic span
    DIGIT = auto()


@lru_cache(maxsize=1 << 18)
def traits(word: str) -> int:
    bare = word.rstrip(MARKS)
    is_lower = word == word.lower()
    is_spoken = is_lower and word.isalpha()
    holds = {
        Trait.WORD: word and word.isprintable() and unicodedata.is_normalized("NFC", word),
        Trait.TONE_PLACED: place_tone(bare) == bare,
        Trait.SPOKEN: is_spoken,
        Trait.HEARD: is_lower and word.isalnum(),
        Trait.SYLLABLE: is_spoken and is_syllable(word),
        Trait.NAME: _NAME.fullmatch(word),
        Trait.TOKEN: _TOKEN.fullmatch(word),
        Trait.DIGIT: any(map(str.isdecimal, word)),
    }
    return sum(trait for trait, held in holds.items() if held)
