"""A key that is the same for most ways to say one foreign name in Vietnamese syllables.

Stored models list their names by these keys, so a change needs a new model format.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from noiviet.normalizers.text.syllables import is_syllable, split_tone

_LONE_CONSONANT = re.compile("(?<=^[^aeiouyăâêôơư])ơ$|(?<=^(?:ph|th|ch|kh|tr|gi))ơ$|(?<=^x)i$")  # cờ, phờ, xì
_SAME_SOUNDS = {
    "ngh": "n", "ng": "n", "nh": "n", "gh": "g", "gi": "z", "d": "z", "đ": "d", "ph": "f", "th": "t",
    "tr": "j", "ch": "j", "kh": "k", "c": "k", "qu": "ku", "x": "s", "p": "b",
    "y": "i", "ây": "ê", "âu": "ô", "ơ": "a",
}  # fmt: skip
_SOUND = re.compile("|".join(sorted(_SAME_SOUNDS, key=len, reverse=True)))
_DOUBLED = re.compile(r"(.)\1+")


def sound_of(words: Iterable[str]) -> str:
    """`phây búc`, `phê bút` and `phây bục` sound alike, and so do `mát xcơ va` and `mát xơ cơ va`."""
    return _DOUBLED.sub(r"\1", "".join(map(_sound, words)))


@lru_cache(1 << 14)
def _sound(word: str) -> str:
    if not is_syllable(word):
        return word
    toneless = re.sub("(?<=.)(?:ch|c)$", "t", _LONE_CONSONANT.sub("", split_tone(word)[0]))
    merged = _SOUND.sub(lambda sound: _SAME_SOUNDS[sound[0]], toneless)
    return unicodedata.normalize("NFD", merged).encode("ascii", "ignore").decode()
