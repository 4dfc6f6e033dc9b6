"""Finding the stretches of a line that have numbers, from one letter for each chunk between spaces."""

import re
from typing import Any

from noiviet.scoring.wer.lattices.language import Language
from noiviet.scoring.wer.lattices.phrases import DIGITS, WORD, PhraseTable

NUMBER = "N"  # digits, a number word or a symbol
NUMBER_OR_UNIT = "U"  # one that can also begin a unit's name: cent, second
HALF = "H"  # 2,5, whose half can be said after any next word
LEADER = "l"  # can come before or after a number as part of it: a month, point
ARTICLE = "a"  # a leader that is itself a number before a unit
FOLLOWER = "f"  # can come after one: a unit, and
UNIT_PART = "p"  # a later word of a unit's name
PLAIN = "."

LONGEST_CHUNK = 200  # characters; a longer one is compared as basic words
STRETCH = re.compile(r"(?=[^.])(?:lf|[la])?(?:N(?:[laf][lafp]{0,5})?|(?:U|af|H[lafp.]?)[lafp]{0,5}){1,200}")

_ROMAN = r"(?<!\w)(?:[IVX][IVXLC]*|[MDCL][MDCLXVI]+|[ivx]+)"


class Roles:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._roman = re.compile(rf"{_ROMAN}(?:{language.ordinal_suffix.pattern})?(?!\w)")
        units = _words(language.units.spoken, language.units.written_in_any_case)
        leaders = _words(language.articles, language.fillers, language.repeats, language.point, language.half)
        joiners = _words(language.joiner, language.and_half, language.fraction_joiner, language.scales)
        followers = (
            units + joiners + [[word] for words in _words(language.units.short_forms) for word in words]
        )
        followers += [[wording[0][0]] for wording in language.symbols["range"]]
        self._roles = {word: UNIT_PART for words in leaders + followers for word in words[1:]}
        self._roles |= dict.fromkeys([*(words[0] for words in followers), *language.neighbours], FOLLOWER)
        self._roles |= dict.fromkeys([*(words[0] for words in leaders), *language.forms.openers], LEADER)
        self._roles |= dict.fromkeys(language.articles.meanings, ARTICLE)
        self._unit_starts = {words[0] for words in units if len(words) > 1}
        marks = (language.symbols.keys() | language.units.written.meanings) - set(".,:-")
        self._symbols = {mark for mark in marks if len(mark) == 1 and not mark.isalpha()}

    def of(self, chunk: str) -> str:
        if len(chunk) > LONGEST_CHUNK:
            return PLAIN
        if DIGITS.search(chunk):
            return HALF if chunk.endswith((",5", ".5")) else NUMBER
        words = WORD.findall(chunk.lower())
        first = words[0] if words else ""
        if self._has_number(chunk, words):
            return NUMBER_OR_UNIT if first in self._unit_starts and chunk.isalpha() else NUMBER
        return FOLLOWER if chunk in ("-", '"') else self._roles.get(first, PLAIN)

    def _has_number(self, chunk: str, words: list[str]) -> bool:
        language = self._language
        if not self._symbols.isdisjoint(chunk) or self._roman.search(chunk):
            return True
        if len(words) == 1 and len(words[0]) > 1:
            if words[0] in language.scales.meanings:
                return True
            for end, _ in language.units.written.at(chunk.lower(), 0) + language.units.written.at(chunk, 0):
                if chunk[:end].lower() not in language.ambiguous:
                    return True
        return any(map(language.is_number.__getitem__, words))


def _words(*tables: PhraseTable[Any]) -> list[list[str]]:
    return [words for table in tables for phrase in table.meanings if (words := WORD.findall(phrase))]
