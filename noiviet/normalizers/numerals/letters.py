"""The number words that letters and symbols account for: XXI, `ba` in Obama, `trăm` in %."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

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
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text import romans
from noiviet.normalizers.text.figures import ENGLISH_SCALES, SHORT_SCALES
from noiviet.normalizers.text.lexicon import units, wordings
from noiviet.normalizers.text.syllables import is_syllable

_SCALES = SHORT_SCALES | ENGLISH_SCALES | {"TR": 10**6, "trđ": 10**6}
MOST_HOMONYMS = 4  # in one run of letters
# Number words that an unlisted name can be respelled with, and the spellings that can sound so.
_SPELLED_LIKE = {
    "ba": "[bv]h?[aeiou]", "hai": "[hj][aeiy]", "năm": "n[aou]m", "lăm": "l[aou]m", "nhăm": "n[hy]?[aiu]",
    "linh": "l[iy]n", "trăm": "tr[au]m", "mốt": "m[aou]", "âm": "[aeou]m", "chấm": "ch[au]m",
    "không": "kh?o", "tư": "t[uw]", "một": "mot", "hăm": "h[aou]m", "băm": "b[aou]m",
}  # fmt: skip


@lru_cache(maxsize=1 << 12)
def letters(run: str) -> Pattern:
    lower = run.lower()
    if lower in known.SCALES:
        return _scale(known.SCALES[lower])
    if lower in known.EVERY:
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
        return optional(word(*known.COMMA))
    return _within(wordings("symbols").get(character, []))


def _as_numbers(run: str) -> Iterator[Pattern]:
    if run in _SCALES:
        yield _scale(_SCALES[run])
    for said in wordings("beside_figures").get(run, ()):
        if held := [name for name in said.split() if name in known.EVERY]:  # the năm of 5Y
            yield series(*map(word, held))
    # A quarter or a class may be joined to its numeral: QIII, IIA.
    value = romans.value(re.sub("^Q(?=I)", "", run.upper()).rstrip("AB"))
    if value and (run[:2].isupper() or set(run) <= set("ivx")):
        yield one_of(number(str(value)), word(*known.names_of(value, known.ORDINALS)))


def _scale(value: int) -> Pattern:
    return word(*known.names_of(value, known.SCALES))


def _homonyms(run: str) -> Pattern:
    """Number words that are none: those in a unit's name, or that an abbreviation or a name can hold."""
    as_unit = _within(units()[run].names) if run in units() else nothing
    if len(run) == 1 or (not run.isupper() and (run in units() or is_syllable(run.lower()))):
        return as_unit
    bare = unicodedata.normalize("NFD", run.lower())
    possible = {name for name, spelling in _SPELLED_LIKE.items() if re.search(spelling, bare)}
    possible |= {name for name in known.EVERY if name in run.lower()}
    possible |= _in_lexicons().get(run.lower(), set())
    return one_of(as_unit, up_to(min(len(run) // 2, MOST_HOMONYMS), possible))


@cache
def _in_lexicons() -> dict[str, set[str]]:
    """The number words in listed readings, by each run of letters in what they read: đầu tư in KH&ĐT."""
    found: dict[str, set[str]] = {}
    for written, said in (*wordings("abbreviations").items(), *wordings("foreign").items()):
        if names := known.EVERY.intersection(" ".join(said).split()):
            for run in re.findall(r"[^\W\d_]+", written.lower()):
                found.setdefault(run, set()).update(names)
    return found


def _within(names: Iterable[str]) -> Pattern:
    held = {tuple(said for said in name.split() if said in known.EVERY) for name in names}
    return one_of(nothing, *(series(*map(word, words)) for words in held if words))
