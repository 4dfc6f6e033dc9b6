"""Which spellings are Vietnamese syllables, and where their tone mark goes."""

import re
import unicodedata
from functools import lru_cache

GRAVE, ACUTE, TILDE, HOOK, DOT = TONES = "\u0300\u0301\u0303\u0309\u0323"
STOPS = ("c", "ch", "p", "t")  # a syllable that ends in one has the acute or the dot

# Each vowel cluster with the consonants that can close it; "-" is none.
_CLOSERS = {
    "a": "- c ch m n ng nh p t", "ă": "c m n ng p t", "â": "c m n ng p t",
    "e": "- c m n ng p t", "ê": "- ch m n nh p t", "i": "- ch m n nh p t", "y": "-",
    "o": "- c m n ng p t", "oo": "c ng", "ô": "- c m n ng p t", "ơ": "- m n p t",
    "u": "- c m n ng p t", "ư": "- c m n ng t",
    "iê": "c m n ng p t", "yê": "m n ng t", "uô": "c m n ng t", "ươ": "c m n ng p t",
    "oa": "- c ch m n ng nh p t", "oă": "c m n ng t", "oe": "- n p t", "uâ": "n ng t",
    "uê": "- ch n nh t", "uy": "- ch n nh p t", "uyê": "n t", "uơ": "-",
}  # fmt: skip
_OPEN = (
    "ai ao au ay âu ây eo êu ia iu oi ôi ơi ua ui ưa ưi ưu iêu yêu uôi ươi ươu oai oao oay oeo uây uya uyu"
)
RHYMES = frozenset(_OPEN.split()) | {
    vowels + closer.strip("-") for vowels, closers in _CLOSERS.items() for closer in closers.split()
}

_PARTS = re.compile(
    "(ngh|ng|nh|ch|gh|gi(?=[aăâeoôơuư])|kh|ph|qu|th|tr|[bcdđghklmnprstvx]|)([aăâeêioôơuưy]+)(.*)"
)
_TONE = re.compile(f"[{TONES}]")


def split_tone(word: str) -> tuple[str, str]:
    """A word without its tone marks, and those marks."""
    decomposed = unicodedata.normalize("NFD", word)
    return unicodedata.normalize("NFC", _TONE.sub("", decomposed)), "".join(_TONE.findall(decomposed))


def with_tone(toneless: str, tone: str) -> str | None:
    """The lower-case syllable with its tone placed as news has it (hòa, thủy), or None if it is not legal."""
    parts = _PARTS.fullmatch(toneless)
    if not parts or len(tone) > 1:
        return None
    onset, vowels, closer = parts.groups()
    if not _can_join(onset, vowels + closer) or (closer in STOPS and tone not in (ACUTE, DOT)):
        return None
    at = len(onset) + _tone_bearer(vowels, closer) + 1
    return unicodedata.normalize("NFC", toneless[:at] + tone + toneless[at:])


@lru_cache(maxsize=1 << 15)
def is_syllable(word: str) -> bool:
    """Whether a lower-case NFC word is a legal syllable with its tone in place."""
    return with_tone(*((word, "") if word.isascii() else split_tone(word))) == word


@lru_cache(maxsize=1 << 15)
def place_tone(word: str) -> str:
    """Move a syllable's tone mark to its place, keeping the case. Anything else is returned as it is."""
    placed = None if word.isascii() else with_tone(*split_tone(word.lower()))
    if placed is None or len(placed) != len(word):
        return word
    return "".join(new.upper() if old.isupper() else new for old, new in zip(word, placed, strict=True))


def _can_join(onset: str, rhyme: str) -> bool:
    is_front = rhyme[0] in "eêiy"
    if onset == "qu":
        return rhyme in RHYMES or f"u{rhyme}" in RHYMES
    if onset in ("k", "gh", "ngh"):
        return is_front and rhyme in RHYMES
    if onset in ("c", "ng"):
        return not is_front and rhyme in RHYMES
    if onset == "g":
        # gì, gìn and giêng share their i with the onset
        return rhyme[0] not in "eêy" and (rhyme in RHYMES or rhyme == "iê")
    return rhyme in RHYMES and not rhyme.startswith("yê" if onset else "iê")


def _tone_bearer(vowels: str, closer: str) -> int:
    shaped = [position for position, vowel in enumerate(vowels) if vowel in "ăâêôơư"]
    if shaped:
        return shaped[-1]
    return len(vowels) - 1 if closer else max(len(vowels) - 2, 0)
