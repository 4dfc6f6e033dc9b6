"""Finding the stretches of a line that have numbers, from one letter for each chunk between spaces."""

import re
from typing import Any

from noiviet.normalizers.multilingual.language import Language
from noiviet.normalizers.multilingual.phrases import LETTER, Phrases
from noiviet.normalizers.numerals import vocabulary

NUMBER = "N"  # digits, a number word or a symbol
NUMBER_OR_UNIT = "B"  # one that can also begin a unit's name
NEIGHBOUR = "u"  # can stand beside a number as part of it: a unit, a month, and
UNIT_PART = "c"  # a later word of a unit's name
PLAIN = "."

STRETCH = re.compile(r"u?(?:N(?:u[uc]{0,5})?|B[uc]{0,5}){1,200}")

_WORD = re.compile(f"{LETTER}+")
_ROMAN = re.compile(r"(?<!\w)(?:[IVX][IVXLC]*|[MDCL][MDCLXVI]+|[ivx]+)(?:e|er|re|ère|ème|th)?(?!\w)")


class Roles:
    def __init__(self, language: Language) -> None:
        self._language = language
        units = _words(language.units.spoken) + _words(language.units.written_in_any_case)
        parts = (language.joiner, language.articles, language.fillers, language.repeats, language.point)
        parts += (language.half, language.and_half, language.fraction_joiner, language.scales)
        phrases = units + [words for table in parts for words in _words(table)]
        self._unit_starts = {words[0] for words in units if len(words) > 1}
        self._neighbours = {words[0] for words in phrases}.union(
            language.cues, language.neighbours, language.forms.months
        )
        self._unit_parts = {word for words in phrases for word in words[1:]}
        self._symbols = {
            mark for mark in language.symbols.keys() | language.units.written.meanings if len(mark) == 1
        }
        self._symbols = {mark for mark in self._symbols - set(".,:-") if not mark.isalpha()}

    def of(self, chunk: str) -> str:
        words = _WORD.findall(chunk.lower())
        first = words[0] if words else ""
        if self._has_number(chunk, words):
            return NUMBER_OR_UNIT if first in self._unit_starts and chunk.isalpha() else NUMBER
        if chunk == "-" or first in self._neighbours:
            return NEIGHBOUR
        return UNIT_PART if first in self._unit_parts else PLAIN

    def _has_number(self, chunk: str, words: list[str]) -> bool:
        language = self._language
        if any(map(str.isdecimal, chunk)) or not self._symbols.isdisjoint(chunk) or _ROMAN.search(chunk):
            return True
        if len(words) == 1 and len(words[0]) > 1 and words[0] not in language.ambiguous:
            if language.units.written.at(chunk, 0):
                return True
        if language.code == "vi" and not vocabulary().every.isdisjoint(words):
            return True
        tables = (language.numerals, language.half, language.one_and_half, language.cued)
        return any(table.at(word, 0) for table in tables for word in words)


def _words(table: Phrases[Any]) -> list[list[str]]:
    return [words for phrase in table.meanings if (words := _WORD.findall(phrase))]
