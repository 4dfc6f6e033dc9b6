"""Checks what the decoder wrote against what was heard."""

import re
from collections.abc import Sequence
from functools import cache

from noiviet.model.words import Word
from noiviet.normalizers import lexicon
from noiviet.normalizers.numerals import agrees, vocabulary
from noiviet.normalizers.reading import every_reading
from noiviet.normalizers.syllables import is_syllable
from noiviet.normalizers.writing.clause import Clause
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS, Kind
from noiviet.schemas.pair import Tag

AMOUNTS = (Kind.CARDINAL, Kind.DECIMAL, Kind.PERCENT, Kind.MONEY, Kind.MEASURE)
_UNIT = r"°?[^\W\d_]+[23$]?|[^\w\s]"


def is_faithful(written: str, heard: Sequence[str], kind: Kind) -> bool:
    """Whether the text has just the numbers and units that were said, and each word that came spelled."""
    lowered = written.lower()
    if any(not is_syllable(word) and word not in lowered for word in heard):
        return False
    if kind in SEMIOTIC_KINDS or any(map(str.isdigit, written)):
        said = " ".join(heard)
        return (
            bool(written)
            and agrees(written, said)
            and (kind not in AMOUNTS or _units_were_said(written, said))
            and ("/" in written or not _says_a_rate(heard))
        )
    if kind is Kind.PLAIN:  # a correction may not add, change or drop a number word
        every = vocabulary().every
        corrected = [word.rstrip(MARKS) for word in lowered.split()]
        return [word for word in corrected if word in every] == [word for word in heard if word in every]
    return bool(written)


def keep_amounts_whole(words: Sequence[Word]) -> None:
    """Extends a span that stops at a smaller scale word: `hai tỷ ba trăm | triệu` is one amount."""
    scales, largest = vocabulary().scales, 0
    for word in words:
        scale = scales.get(word.key, 0)
        if word.tag != Tag.INSIDE and 0 < scale < largest:
            word.tag = Tag.INSIDE
        elif word.tag != Tag.INSIDE:
            largest = 0
        largest = max(largest, scale) if word.tag != Tag.OUTSIDE and not word.ending else 0


def _says_a_rate(heard: Sequence[str]) -> bool:
    """`mười lăm triệu một mét vuông` is never 15,1 triệu."""
    return any(map(Clause(heard).is_per, range(len(heard))))


def _units_were_said(written: str, said: str) -> bool:
    names = _unit_names()
    units = (unit for unit in re.findall(_UNIT, written) if unit in names)
    return all(any(f" {name} " in f" {said} " for name in names[unit]) for unit in units)


@cache
def _unit_names() -> dict[str, list[str]]:
    readings = {symbol: unit.reading for symbol, unit in lexicon.units().items()}
    readings["%"] = lexicon.readings("symbols")["%"]
    return {symbol: [symbol.lower(), *every_reading(reading)] for symbol, reading in readings.items()}
