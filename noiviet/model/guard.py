"""Checks what the decoder wrote against what was heard."""

import re
from collections.abc import Sequence
from functools import cache

from noiviet.model.labels import kind_of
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


def keep_amounts_whole(words: Sequence[Word]) -> int:
    """Extends each span that stops inside a number. Says how many words no later one can affect."""
    scales = vocabulary().scales
    span: list[str] = []  # its words so far, while it may go on
    for at, word in enumerate(words):
        if span and word.tag != Tag.INSIDE and not _is_name(word):
            following = words[at + 1].key if at + 1 < len(words) else None
            if span[-1] in scales and word.key == "không" and following is None:
                return at
            if _goes_on(span, word.key, following):
                word.tag = Tag.INSIDE
        if word.tag != Tag.INSIDE:
            span = []
        span = [] if word.tag == Tag.OUTSIDE or word.ending or _is_name(word) else [*span, word.key]
    return len(words)


def _is_name(word: Word) -> bool:
    """`trăm` is also Trump."""
    is_foreign = word.tag != Tag.OUTSIDE and kind_of(word.kind) in (Kind.FOREIGN, Kind.ABBREVIATION)
    return is_foreign or bool(word.spelling)


def _goes_on(span: list[str], word: str, following: str | None) -> bool:
    """Whether a word can only be more of the number: `hai tỷ ba trăm | triệu`, `năm | mươi`."""
    known, last = vocabulary(), span[-1]
    if word in known.scales:
        return any(known.scales.get(said, 0) > known.scales[word] for said in span)
    if word in known.tens or word in known.hundred:
        return last in known.digits and span[-2:-1] != ["tháng"]
    if last in known.scales:
        return word == "không" and following in known.hundred
    is_unfinished = last in known.no_tens or last in known.comma or span[-2:] == ["không", "trăm"]
    if is_unfinished and len(span) > 1 and span[-2] in known.every:
        return word in known.digits or word in known.ten or word in known.no_tens
    return (word == "lăm" and last in known.ten) or (word in ("lăm", "nhăm", "mốt") and last in known.tens)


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
