"""The numbers that start at each place in a text, however they are written."""

import re
from collections.abc import Iterator
from functools import partial

from noiviet.scoring.wer.lattices.edge import Edge, Number, only
from noiviet.scoring.wer.lattices.figures import figures
from noiviet.scoring.wer.lattices.language import Language
from noiviet.scoring.wer.lattices.phrases import DIGITS, LETTER, WORD, after_gap, ends_inside_word
from noiviet.scoring.wer.lattices.romans import romans
from noiviet.scoring.wer.lattices.scales import with_scales
from noiviet.scoring.wer.lattices.spoken import LONGEST_STRING, SpokenNumbers

LINE_START = "^"  # a cue like any other: alone on its line, `tư` can be 4
SHORTEST_PHONE_NUMBER = 7

_WORD_BEFORE = re.compile(rf"({LETTER}+|\^)(?:\.? |(?<=[ivx]), |(?<=[ivx]) ?[-/] ?)$")
_LONGEST_WORD = 20
# Groups of a phone number are parted by dots only if there are several, or it starts with zero.
_DECIMAL = re.compile(r"\d+,\d|(?<!\.)[1-9]\d*\.\d+(?![.\d])|(?<!\.)0\.\d")
_DIGIT = re.compile(r"\d")
_NEXT_FIGURE = re.compile(r"(?<=\d) \d")
_ENDS_CODE = re.compile(rf"(?:(?<![\d.,])[0+][\d ]+|{LETTER}\d+)$")  # a phone number's group, or i10
_WRITTEN_PAUSE = re.compile(r"\.(?=\d)|\)? ?-? ?\(?")
_SPOKEN_PAUSE = re.compile(r",? ?-? ?")


class NumberFinder:
    def __init__(self, cased: str, text: str, language: Language) -> None:
        self._cased = cased
        self._text = text
        self._language = language
        self._spoken = SpokenNumbers(text, language)
        self._found: dict[int, list[Number]] = {}

    def at(self, start: int) -> list[Number]:
        if start not in self._found:
            self._found[start] = self._find(start)
        return self._found[start]

    def usual(self, start: int) -> Edge | None:
        """The longest of the usual readings."""
        longest = self._longest_usual(start)
        return self._edge(longest) if longest else None

    def edges(self, start: int) -> Iterator[Edge]:
        found = self.at(start)
        whole = self._longest_usual(start)
        for number in found:
            edge = self._edge(number)
            if whole and number.end < whole.end:
                edge.is_cut = partial(self._cuts, number, whole)
            yield edge
        if found and _DIGIT.search(self._text, start):
            yield from map(self._edge, self._mixed_decimals(found))
        if found and len(self._text) - start > SHORTEST_PHONE_NUMBER:
            yield from self._phone_numbers(start)
        if word := WORD.match(self._text, start):
            if self._language.begins_number[word[0]]:
                yield from self._spoken.fractions(start)
            for roman in found:
                if roman.is_written and roman.is_ordinal == (self._language.code != "vi"):
                    for lead in self._language.symbols["roman"]:
                        yield Edge(roman.end, (*lead, (roman.token(""),)), is_written=True)

    def _edge(self, number: Number) -> Edge:
        token = number.token(self._language.decimal_mark)
        edge = Edge(number.end, ((token,),), number.is_written, number.is_loose)
        if number.is_written and _NEXT_FIGURE.match(self._text, number.end):
            edge.is_unparted = not _ENDS_CODE.search(self._text, max(edge.end - LONGEST_STRING, 0), edge.end)
        return edge

    def _mixed_decimals(self, heads: list[Number]) -> Iterator[Number]:
        """Digits on either side of a decimal mark in words: 4 point 7."""
        text, language = self._text, self._language
        for head in heads:
            for end in language.point.ends(text, after_gap(text, head.end)):
                start = after_gap(text, end)
                figure = DIGITS.match(text, start)
                for tail in [Number(figure.end(), figure[0])] if figure else self.at(start):
                    is_whole = (head.digits + tail.digits).isdecimal() and not (
                        head.is_ordinal or tail.is_ordinal
                    )
                    if is_whole and (figure or head.is_written):
                        decimal = Number(tail.end, f"{head.digits},{tail.digits}")
                        yield from (decimal, *with_scales(text, decimal, language))

    def _longest_usual(self, start: int) -> Number | None:
        longest = None
        for number in self.at(start):
            if number.is_usual and (not longest or number.end > longest.end):
                longest = number
        return longest

    def _cuts(self, head: Number, whole: Number) -> bool:
        """Whether what follows the head only completes the whole, and not as the next digits of a string."""
        start = after_gap(self._text, head.end)
        if (rest := self._longest_usual(start)) and rest.end > whole.end:  # one hundred two hundred
            return False
        return not any(whole.digits.startswith(head.digits + number.digits) for number in self.at(start))

    def _find(self, at: int) -> list[Number]:
        first = self._text[at : at + 1]
        if first.isdecimal():
            return _written(figures(self._text, at, self._language))
        if not (word := WORD.match(self._text, at)):
            return []
        if self._language.begins_number[word[0]] and (found := self._in_words(at)):
            return found
        if not word[0].lstrip("ivxlcdm")[4:] and first in "ivxlcdm":
            return _written(romans(self._cased, self._text, at, self._language, self._word_before(at)))
        return []

    def _in_words(self, at: int) -> list[Number]:
        text, language = self._text, self._language
        found = self._spoken.numbers(at)
        for end in language.fillers.ends(text, at):
            if not language.fillers.at(text, start := after_gap(text, end)):
                days = (day for day in self.at(start) if len(day.digits) < 3)
                found += [Number(day.end, day.digits, is_written=day.is_written) for day in days]
        for end, value in language.cued.at(text, at):
            if self._word_before(at) in language.cues:
                found.append(Number(end, str(value), is_usual=False))
        return found

    def _word_before(self, at: int) -> str:
        before = _WORD_BEFORE.search(self._text, max(at - _LONGEST_WORD, 0), at)
        return before[1] if before else ""

    def _phone_numbers(self, start: int) -> Iterator[Edge]:
        """Long numbers, however they are grouped."""
        is_written = self._text[start].isdecimal()
        digits, at = "", start
        while len(digits) < LONGEST_STRING and (group := self._group(at, is_written)):
            digits += group.digits
            if at > start and len(digits) >= SHORTEST_PHONE_NUMBER:
                yield Edge(group.end, only(digits), is_written)
            pause = (_WRITTEN_PAUSE if is_written else _SPOKEN_PAUSE).match(self._text, group.end)
            at = pause.end() if pause else group.end

    def _group(self, at: int, is_written: bool) -> Number | None:
        if is_written:
            group = None if _DECIMAL.match(self._text, at) else DIGITS.match(self._text, at)
            return group and Number(group.end(), group[0])
        found = [one for one in self.at(at) if not (one.is_written or ends_inside_word(self._text, one.end))]
        longest = max(found, key=lambda number: number.end, default=None)
        is_group = longest and longest.digits.isdecimal() and not longest.is_ordinal
        return longest if longest and is_group and not longest.digits.endswith("0000") else None


def _written(numbers: Iterator[Number]) -> list[Number]:
    found = list(numbers)
    for number in found:
        number.is_written = True
    return found
