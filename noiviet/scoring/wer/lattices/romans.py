"""Roman numerals, which acronyms, sizes and plain letters can look like: DC, XL, X."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from noiviet.normalizers.text.romans import ANY, value
from noiviet.scoring.wer.lattices.edge import Number
from noiviet.scoring.wer.lattices.language import Language
from noiviet.scoring.wer.lattices.phrases import WORD

LONGEST_ACRONYM = 3

_ROMAN = re.compile(ANY.lower())


class Use(Enum):
    NO_NUMBER = auto()
    RANK = auto()  # the fortieth, but not forty
    ANY = auto()


def romans(cased: str, text: str, at: int, language: Language, before: str) -> Iterator[Number]:
    """The numbers that the letters here can be, after the word `before`."""
    if not (roman := _ROMAN.match(text, at)) or not roman[0] or text[at - 1 : at].isalpha():
        return
    spelled, suffix = cased[at : roman.end()], language.ordinal_suffix.match(text, roman.end())
    if WORD.match(text, roman.end()) and not suffix:
        return
    use, digits = _use(spelled, before, language), str(value(spelled))
    is_usual = _is_small(spelled) and spelled.isupper() and len(spelled) > 1
    end = suffix.end() if suffix else roman.end()
    if use is Use.ANY and not suffix:
        yield Number(end, digits, is_usual)
    if use is not Use.NO_NUMBER:
        # Bare digits can be ordinals in Polish, yet the size XL is not 40.
        is_loose = use is Use.RANK and not suffix and not _is_small(spelled)
        yield Number(end, digits, is_usual, is_ordinal=True, is_loose=is_loose)


def _use(spelled: str, before: str, language: Language) -> Use:
    if spelled.upper() in ("C", "D", "M"):  # part C, section D
        return Use.NO_NUMBER
    ends_a_range = len(before) > 1 and _is_small(before) and spelled.isupper()  # IV-V
    if ends_a_range or before in language.long_series:
        return Use.ANY
    if not _is_small(spelled):
        if not spelled.isupper() or spelled == "L":
            return Use.NO_NUMBER
        if len(spelled) > LONGEST_ACRONYM:
            return Use.ANY
        return Use.NO_NUMBER if spelled.strip("IVXL") else Use.RANK
    if before in language.cues and (before.isalpha() or spelled.isupper()):
        return Use.ANY
    if spelled in language.doubtful_romans or spelled in ("i", "v", "x"):
        return Use.NO_NUMBER
    return Use.RANK if spelled in ("V", "X") else Use.ANY


def _is_small(word: str) -> bool:
    return bool(word) and not word.lower().strip("ivx")
