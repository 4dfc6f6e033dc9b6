"""The number words that letters and symbols account for: XXI, `ba` in Obama, `trăm` in %."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from noiviet.normalizers.numerals.figures import SHORT_SCALES
from noiviet.normalizers.numerals.number_words import vocabulary
from noiviet.normalizers.numerals.patterns import (
    Pattern,
    nothing,
    number,
    one_of,
    optional,
    other_word,
    series,
    up_to,
    word,
)
from noiviet.normalizers.reading import Reading, every_reading
from noiviet.normalizers.text.lexicon import readings, rows, units
from noiviet.normalizers.text.syllables import is_syllable

_ROMAN = re.compile(r"M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_SCALES = SHORT_SCALES | {"K": 10**3, "Tr": 10**6, "TR": 10**6, "trđ": 10**6, "M": 10**6, "B": 10**9}
MOST_HOMONYMS = 4  # in one run of letters
# Number words that an unlisted name can be respelled with, and the spellings that can sound so.
_SPELLED_LIKE = {
    "ba": "[bv]h?[aeiou]", "hai": "[hj][aeiy]", "năm": "n[aou]m", "lăm": "l[aou]m", "nhăm": "n[hy]?[aiu]",
    "linh": "l[iy]n", "trăm": "tr[au]m", "mốt": "m[aou]", "âm": "[aeou]m", "chấm": "ch[au]m",
    "không": "kh?o", "tư": "t[uw]", "một": "mot",
}  # fmt: skip


@lru_cache(maxsize=1 << 12)
def letters(run: str) -> Pattern:
    known, lower = vocabulary(), run.lower()
    if lower in known.scales:
        return _scale(known.scales[lower])
    if lower in known.every:
        return one_of(word(lower), other_word) if run.isupper() else word(lower)  # TƯ is trung ương
    if as_numbers := list(_as_numbers(run)):
        # Read as letters they still take a word, so a numeral cannot go unsaid.
        spelled = series(_homonyms(run), other_word, _homonyms(run))
        return one_of(*as_numbers, spelled, *([nothing] if run in units() else []))
    return _homonyms(run)


def symbol(character: str, after: str) -> Pattern:
    if character == "/":  # đồng một lít
        return optional(word("một")) if re.match(r" ?[^\W\d]", after) else nothing
    if character == "-":
        return optional(word("trừ"))
    if character == ",":
        return optional(word(*vocabulary().comma))
    return _within(readings("symbols").get(character, ""))


def roman_value(text: str) -> int:
    """The value of a Roman numeral in capitals, or 0 if it is none."""
    digits = [_ROMAN_DIGITS[letter] for letter in text] if _ROMAN.fullmatch(text) else []
    return sum(-digit if digit < following else digit for digit, following in pairwise([*digits, 0]))


def _as_numbers(run: str) -> Iterator[Pattern]:
    if run in _SCALES:
        yield _scale(_SCALES[run])
    if run == "Y":  # a term of years
        yield word("năm")
    # A quarter or a class may be joined to its numeral: QIII, IIA.
    value = roman_value(re.sub("^Q(?=I)", "", run.upper()).rstrip("AB"))
    if value and (run[:2].isupper() or set(run) <= set("ivx")):
        ordinals = [name for name, rank in vocabulary().ordinals.items() if rank == value]
        yield one_of(number(str(value)), word(*ordinals))


def _scale(value: int) -> Pattern:
    return word(*(name for name, scale in vocabulary().scales.items() if scale == value))


def _homonyms(run: str) -> Pattern:
    """Number words that are none: those in a unit's name, or that an abbreviation or a name can hold."""
    as_unit = _within(units()[run].reading) if run in units() else nothing
    if len(run) == 1 or (not run.isupper() and (run in units() or is_syllable(run.lower()))):
        return as_unit
    bare = unicodedata.normalize("NFD", run.lower())
    possible = {name for name, spelling in _SPELLED_LIKE.items() if re.search(spelling, bare)}
    possible |= {name for name in vocabulary().every if name in run.lower()}
    possible |= _in_lexicons().get(run.lower(), set())
    return one_of(as_unit, up_to(min(len(run) // 2, MOST_HOMONYMS), possible))


@cache
def _in_lexicons() -> dict[str, set[str]]:
    """The number words in listed readings, by each run of letters in what they read: đầu tư in KH&ĐT."""
    found: dict[str, set[str]] = {}
    for written, *fields in rows("abbreviations") + rows("foreign"):
        if names := vocabulary().every.intersection(re.findall(r"\w+", " ".join(fields[:2]))):
            for run in re.findall(r"[^\W\d_]+", written.lower()):
                found.setdefault(run, set()).update(names)
    return found


def _within(reading: Reading) -> Pattern:
    every = vocabulary().every
    wordings = {tuple(said for said in text.split() if said in every) for text in every_reading(reading)}
    return one_of(nothing, *(series(*map(word, wording)) for wording in wordings if wording))
