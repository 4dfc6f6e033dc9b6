"""Foreign sounds, fitted into legal Vietnamese syllables.

A word's sounds are a string with one character each:

- consonants `b d f g h j k l m n p r s t v z` as in English, and `C` ch, `S` sh, `T` th, `K` kh, `N` ng,
  `Y` ny; `R` is an r that closes its syllable as in French loans, where it becomes c;
- glides `w` and `y` before a vowel, `U` and `I` after one;
- vowels `a ă ê i o ơ u ư` as in Vietnamese, except that `o` is ô; `E` and `O` for e and o; `e` and `ɔ` for
  ê and ô that open to e and o before a final consonant; `ə` for a weak ending, said with a falling tone.
"""

import re
from functools import lru_cache

from noiviet.normalizers.text.syllables import ACUTE, GRAVE, STOPS, with_tone

_VOWEL = "[aăeêEioɔOơəuư]"
_CONSONANT = "[bCdfghjkKlmnNprRsStTvYzwy]"
# Between two vowels, the later one takes these. An s that cannot close the earlier one is said apart.
_ONSET = f"(?:(?<!{_VOWEL})(?<!I)s)?(?:[bdfgkptTv]r|[bfgkp]l|[CghkK]w(?!u)|{_CONSONANT}y|{_CONSONANT})?"
_SYLLABLE = re.compile(f"{_CONSONANT}*{_VOWEL}[IU]?{_CONSONANT}*?(?={_ONSET}{_VOWEL}|$)")
_PARTS = re.compile(f"(.*?)([wy]?)({_VOWEL}[IU]?)(.*)")

_ONSETS = {
    "C": "ch", "d": "đ", "f": "ph", "j": "gi", "k": "c", "K": "kh", "N": "ng", "R": "r", "s": "x", "S": "s",
    "T": "th", "w": "u", "y": "i", "Y": "nh", "z": "d",
}  # fmt: skip
_CLOSED_BY = {"c": "gkKR", "m": "m", "n": "lnY", "ng": "N", "p": "bfpv", "t": "CdjsStTz"}
_CLOSERS = {sound: closer for closer, sounds in _CLOSED_BY.items() for sound in sounds}
_OPEN_VOWELS = {"ă": "ơ", "e": "ê", "E": "e", "o": "ô", "ɔ": "ô", "O": "o", "ə": "ơ"}
_CLOSED_VOWELS = {"E": "e", "o": "ô", "ɔ": "o", "O": "o", "ə": "ư"}
# Rhymes that are not simply a vowel and its closer, by the vowel and the first consonants after it.
_RHYMES = {
    # A glide closes the syllable, so one of the two must go.
    "aI": "ai", "aU": "ao", "eI": "ây", "eU": "êu", "EU": "eo", "iU": "iu", "oI": "ôi", "OI": "oi",
    "oU": "âu", "uI": "ui", "ơI": "ơi",
    "eIk": "êch", "eIl": "êu", "eIm": "êm", "eIn": "ên", "eIp": "êp", "eIt": "êt", "iUn": "un",
    # An r colours its vowel, and a plural s after it is not heard.
    "er": "e", "ir": "ia", "or": "o", "ɔr": "o", "ur": "ua",
    "ord": "ot", "ork": "ooc", "Ork": "ooc", "orn": "on", "ors": "ot", "ort": "ot",
    "arz": "a", "Erz": "e", "irz": "ia", "Orz": "o", "ơrz": "ơ", "urz": "ua",
    # The rest are customary.
    "aY": "anh", "eg": "êch", "ek": "êch", "El": "eo", "əl": "ô", "iC": "ich",
}  # fmt: skip
_NEAREST_LEGAL = {"êc": "êch", "êng": "ênh", "ic": "ich", "ing": "inh", "ơc": "âc", "ơng": "âng", "ưp": "ơp"}
_ROUNDED = {"a": "oa", "ă": "oă", "â": "uâ", "e": "oe", "ê": "uê", "i": "uy", "ơ": "uâ"}


def say(sounds: str) -> str:
    """The syllables that a Vietnamese speaker makes of these sounds."""
    return " ".join(map(_say_syllable, _SYLLABLE.findall(sounds)))


def join(onset: str, rhyme: str, tone: str = "") -> str | None:
    """The syllable, its onset spelled to suit the rhyme, or None if no such syllable is legal."""
    rhyme = _NEAREST_LEGAL.get(rhyme, rhyme)
    if onset == "gi":  # giêch and giênh would be taken for g and iê
        rhyme = {"êch": "ec", "ênh": "êng"}.get(rhyme, rhyme)
    if rhyme[0] in "eêiy":
        onset = {"c": "k", "g": "gh", "ng": "ngh", "gi": "g" if rhyme[0] == "i" else "gi"}.get(onset, onset)
    if rhyme.endswith(STOPS) and tone in ("", GRAVE):
        tone = ACUTE
    return with_tone(onset + rhyme, tone)


def alone(onset: str) -> str:
    """A consonant that has no vowel of its own: the `bờ` of `bờ ra din`."""
    return onset if onset in ("u", "i") else f"{onset}ờ"


@lru_cache(maxsize=1 << 15)
def _say_syllable(sounds: str) -> str:
    cluster, glide, vowel, coda = _PARTS.findall(sounds)[0]
    onsets = ["tr" if sound == "tr" else _ONSETS.get(sound, sound) for sound in re.findall("tr|.", cluster)]
    onset = onsets.pop() if onsets and onsets[-1] not in "ui" else ""
    rhyme, tone = _rhyme(vowel, coda), GRAVE if vowel == "ə" else ""
    said = {"w": _after_w, "y": _after_y, "": _plain}[glide](onset, rhyme, tone)
    return " ".join([*map(alone, onsets), said])


def _rhyme(vowel: str, coda: str) -> str:
    coda = coda.replace("h", "")
    if len(coda) > 1 and coda[0] == "r" and vowel + coda[:2] not in _RHYMES:
        coda = coda[1:]
    for sounds in (vowel + coda[:2], vowel + coda[:1], vowel):
        if sounds in _RHYMES:
            return _RHYMES[sounds]
    vowel = vowel[0]
    if coda[:1] not in _CLOSERS:
        return _OPEN_VOWELS.get(vowel, vowel)
    closer = _CLOSERS[coda[1] if coda[:2] in ("lm", "lf") else coda[0]]
    rhyme = _CLOSED_VOWELS.get(vowel, vowel) + closer
    return _NEAREST_LEGAL.get(rhyme, rhyme)


def _plain(onset: str, rhyme: str, tone: str) -> str:
    syllable = join(onset, rhyme, tone)
    assert syllable, (onset, rhyme)
    return syllable


def _after_w(onset: str, rhyme: str, tone: str) -> str:
    """`oa`, `uy` and their like where Vietnamese has them, else `qu` or a syllable for the glide."""
    if not onset and rhyme == "o":
        return "oa"
    if not onset and rhyme[0] in "oô":
        return join("", f"uô{rhyme.lstrip('oô')}", tone) or f"u {_plain('', rhyme, tone)}"
    if rhyme[0] not in _ROUNDED:  # the vowel is round already
        return _plain(onset, rhyme, tone)
    if onset == "c":
        return _plain("qu", "y" + rhyme[1:] if rhyme in ("i", "it", "inh") else rhyme, tone)
    rounded = join(onset, "uơ" if rhyme == "ơ" else _ROUNDED[rhyme[0]] + rhyme[1:], tone)
    return rounded or (f"{onset}u {_plain('', rhyme, tone)}" if onset else _plain("qu", rhyme, tone))


def _after_y(onset: str, rhyme: str, tone: str) -> str:
    if rhyme[0] == "i":
        return _plain(onset, rhyme, tone)
    if rhyme == "u" or (onset and rhyme in ("uc", "up", "ut")):
        return _plain(onset or "d", "iu", tone)
    if not onset:
        return _plain("d", rhyme, tone)
    return f"{_plain(onset, 'i', '')} {_plain('', rhyme, tone)}"
