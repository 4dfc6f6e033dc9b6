"""Words in parts, which hyphens, apostrophes or changes of case set apart."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from noiviet.normalizers.foreign.english import phones_of
from noiviet.normalizers.foreign.sounds import alone
from noiviet.normalizers.foreign.words import is_listed, lexicon, read_english, read_word
from noiviet.normalizers.lexicon import rows
from noiviet.normalizers.reading import Reading, either, weight
from noiviet.normalizers.syllables import is_syllable, place_tone

_LONGEST_SPELLED_RUN = 7
_SHORTEST_WORD_IN_CAPITALS = 4
_RARER_NAMES_WEIGHT = 0.3
_PREFIXES = {"mc": "mắc", "st": "xanh"}

_CASE_RUN = re.compile("A*a+|A+")  # over a word's shape: A for a capital, a for any other letter
_CONSONANTS = re.compile("[b-df-hj-np-tv-xzđ]+")
_ELISION = re.compile("(?i)^([dl])'(?=h?[aeéèiouy])")
_WORD_START = re.compile("[aeiouy]|.[aeiouy]|[bcdfgkpt]r|[bcfgkps]l|[cgkpstw]h|s[ckmnptw]|tw|n[gh]")


def read_parts(word: str) -> Reading | None:
    """`Jong-un`, `O'Neill`, `FPTShop`. One unreadable part makes the whole unreadable."""
    said = [_read_piece(piece, word) for piece in word.split("-")]
    readings = tuple(filter(None, said))
    return readings if len(readings) == len(said) else None


def _read_piece(piece: str, word: str) -> Reading | None:
    if "'" in piece:
        return _with_apostrophe(piece, word)
    if not piece.isalpha():
        return None
    if piece.lower() in lexicon() and not piece.isupper() and not is_syllable(piece.lower()):
        return read_word(piece.lower(), is_name=True)
    parts = _split_by_case(piece)
    if len(parts) > 1 and len(parts[0]) == 1 and parts[0].islower() and piece.isascii():
        parts[0] = parts[0].upper()  # iPhone, eBay
    said = [_read_part(part, word) for part in parts]
    readings = tuple(filter(None, said))
    return readings if len(readings) == len(said) else None


def _with_apostrophe(piece: str, word: str) -> Reading | None:
    head, _, rest = piece.partition("'")
    lower = piece.lower()
    if lower in lexicon():
        return read_word(lower, is_name=True)
    if rest.lower() == "s" and len(head) > 2:  # a possessive adds nothing that a Vietnamese speaker says
        return _read_piece(head, word)
    if head.lower() != "o" and phones_of(lower):
        return read_english(lower)
    if _ELISION.match(piece) and rest.isalpha():
        return read_word(lower.replace("'", ""), is_name=True)
    if len(head) == 1 and _CONSONANTS.fullmatch(head.lower()):  # H'Mông, N'Golo
        first: Reading | None = alone(_HIGHLAND_ONSETS.get(head.lower(), head.lower()))
    else:
        first = "ô" if head.lower() == "o" else _read_piece(head, word)
    second = _read_piece(rest, word)
    return (first, second) if first and second else None


_HIGHLAND_ONSETS = {"k": "c", "d": "đ", "f": "ph", "j": "gi", "z": "d", "q": "qu", "w": "u"}


def _split_by_case(piece: str) -> list[str]:
    if piece.istitle() or piece.islower():
        return [piece]
    shape = "".join(["A" if letter.isupper() else "a" for letter in piece])
    parts = []
    for run in _CASE_RUN.finditer(shape):
        letters, capitals = piece[run.start() : run.end()], run[0].count("A")
        if not 1 < capitals < len(letters):
            parts.append(letters)
        elif letters[capitals:] == "s":  # a plural: SDGs
            parts.append(letters[:capitals])
        else:
            cut = capitals - _takes_last_capital(letters[capitals - 1 :].lower())
            parts += [letters[:cut], letters[cut:]]
    return parts


def _takes_last_capital(tail: str) -> bool:
    """Whether the word after a run of capitals starts with the last of them: `FPTShop`, but `VTVcab`."""
    if is_syllable(tail) or is_listed(tail):
        return True
    is_word_without = len(tail) > 3 and (is_syllable(tail[1:]) or is_listed(tail[1:]))
    return not is_word_without and _WORD_START.match(tail) is not None


def _read_part(part: str, word: str) -> Reading | None:
    lower = place_tone(part.lower())
    is_capitals = part.isupper() and (len(part) == 1 or not word.isupper() or len(part) < 3)
    if is_syllable(lower) and not (is_capitals and len(part) < 3 and part.isascii()):
        return lower
    if lower in _PREFIXES and part.istitle() and not word.endswith(part):
        return _PREFIXES[lower]
    if is_capitals and not (len(part) >= _SHORTEST_WORD_IN_CAPITALS and is_listed(lower)):
        # One letter in a foreign name is English (K-pop); a run is more often Vietnamese (FPTShop).
        return _spell(part, is_english_first=len(part) == 1 and word.isascii())
    if _CONSONANTS.fullmatch(lower) and lower not in lexicon():
        is_tag = len(part) < 4 and word.isascii() and not _CONSONANTS.fullmatch(word.lower().replace("-", ""))
        return _spell(part.upper(), is_english_first=False) if is_tag else None
    return read_word(lower, is_name=not word.islower() or "-" in word)


@lru_cache(maxsize=1 << 12)
def _spell(letters: str, *, is_english_first: bool) -> Reading | None:
    names = _letter_names()
    if len(letters) > _LONGEST_SPELLED_RUN or not all(letter in names for letter in letters):
        return None
    vietnamese, english = zip(*[names[letter] for letter in letters], strict=True)
    if not all(english) or english == vietnamese:
        return " ".join(vietnamese)
    first, second = (english, vietnamese) if is_english_first else (vietnamese, english)
    return either((" ".join(first), weight(1)), (" ".join(second), weight(_RARER_NAMES_WEIGHT)))


@cache
def _letter_names() -> dict[str, tuple[str, str]]:
    return {letter: (vietnamese, english) for letter, vietnamese, _, english in rows("letters")}
