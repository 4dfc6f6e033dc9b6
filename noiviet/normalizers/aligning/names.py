"""Whether words can be a name, an abbreviation or a code's letters, said in a way that no grammar lists."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from rapidfuzz.distance import Indel

from noiviet.normalizers.aligning.units import Unit
from noiviet.normalizers.reading import Speaker, sample
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.characters import as_in_address
from noiviet.normalizers.text.letters import alphabet, is_spelled
from noiviet.normalizers.text.syllables import split_tone

ALIKE = 0.5  # the least likeness at which words pass for a name
_DICE = (0.0, 0.45, 0.7, 0.85, 0.97)  # which pick a few of a name's readings
_SAME_SOUNDS = {"ph": "f", "gi": "d", "ch": "t", "tr": "t"} | dict(zip("cqxzjyw", "kksddiu", strict=True))
_SOUND = re.compile("|".join(_SAME_SOUNDS))


class Name:
    def __init__(self, unit: Unit) -> None:
        self._has_digits = any(map(str.isdigit, unit.bare))
        self._letters = "".join(filter(str.isalpha, unit.bare))
        self._spelling = _spelling(unit.bare)
        self._initials = as_in_address(self._letters.lower()) if not unit.bare.islower() else ""
        self.vocabulary = unit.vocabulary()
        readings = {sample(unit.reading, Speaker.CASUAL_NORTH, dice) for dice in _DICE}
        self._sounds = {_sound(" ".join(self._unnumbered(it.split()))) for it in readings if it}
        self._sounds.add(_sound(self._letters.lower()))

    def likeness(self, words: Sequence[str]) -> float:
        """From 0 to 1. Digits, and the words for them, are left to the number parser."""
        words = self._unnumbered(words)
        said = " ".join(words)
        if self._spelling.fullmatch(f"{said} ".lstrip()) or self._is_in_full(words):
            return 1
        if is_spelled(said) and not self._letters.istitle() and not self._letters.islower():
            return 0  # with other letters, however alike they sound
        return max(Indel.normalized_similarity(_sound(said), sound) for sound in self._sounds)

    def _unnumbered(self, words: Sequence[str]) -> Sequence[str]:
        return [word for word in words if word not in known.EVERY] if self._has_digits else words

    def _is_in_full(self, words: Sequence[str]) -> bool:
        """KTX is `ký túc xá`, and may skip a word inside, as KHCN does in `khoa học và công nghệ`."""
        ours, theirs = self._initials, as_in_address("".join(word[0] for word in words))
        if len(ours) < 2 or (ours[0], ours[-1]) != (theirs[:1], theirs[-1:]):
            return False
        return Indel.distance(ours, theirs) == len(theirs) - len(ours) <= len(ours) // 4


def spelled_length(written: str, words: Sequence[str]) -> int:
    """How many of the first words spell it; 0 if they do not."""
    spelled = _spelling(written).match(" ".join([*words, ""]))
    return spelled[0].count(" ") if spelled else 0


@lru_cache(maxsize=1 << 14)
def _sound(words: str) -> str:
    return _SOUND.sub(lambda letters: _SAME_SOUNDS[letters[0]], as_in_address(words))


@lru_cache(maxsize=1 << 12)
def _spelling(written: str) -> re.Pattern[str]:
    """Each letter by any of its names, and each sign by its name or unsaid."""
    return re.compile("".join(map(_named, split_tone(written.upper())[0])))


@cache
def _named(character: str) -> str:
    if character.isalpha():
        names = [character.lower(), *"|".join(alphabet().get(character, ())).split("|")]
    else:
        names = [*lexicon.wordings("symbols").get(character, ()), *(["trên"] if character == "/" else [])]
    choices = "|".join(map(re.escape, sorted(set(names) - {""}, reverse=True)))
    return f"(?:(?:{choices}) ){'' if character.isalpha() else '?'}" if choices else ""
