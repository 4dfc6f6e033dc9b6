"""Every reading of a stretch of text, as edges between places in it."""

import re
from collections.abc import Iterator

from noiviet.scoring.wer.lattices.edge import Edge, Wording, only
from noiviet.scoring.wer.lattices.language import Language
from noiviet.scoring.wer.lattices.marks import MINUS, SIGNS, mark_edges, sign, starts_range, usual_mark
from noiviet.scoring.wer.lattices.numbers import NumberFinder
from noiviet.scoring.wer.lattices.phrases import DIGITS, after_gap

_IN_CODE = re.compile(r"\d|^\W*[A-ZĐx]\W*$")
_TAG_MARK = re.compile(r"(?<![^\s(])(?<!\d )%[a-z]{2}")  # the % of %HESITATION is no unit


class Lattice:
    """Only the usual path is read at once. Other edges are found when a comparison asks for them."""

    def __init__(self, text: str, language: Language, cue: str = "") -> None:
        """`cue` is the word before the text, where that can change its reading."""
        self._language = language
        self._cased = f"{cue} {language.units.with_currency_last(text)}".rstrip()
        self._text = self._cased.lower()
        self._numbers = NumberFinder(self._cased, self._text, language)
        self._usual: dict[int, Edge] = {}
        self.end = len(self._text)
        self.start = min(len(cue) + 1, self.end)
        self.tokens = self._usual_path()

    def usual(self, at: int) -> Edge:
        """The edge that the normalized form takes from here."""
        if at not in self._usual:
            self._usual[at] = self._spaced(self._choose(at, expects_unit=False))
        return self._usual[at]

    def others(self, at: int) -> list[Edge]:
        """Every edge from here. The usual one may be among them."""
        return list(map(self._spaced, self._every_edge(at)))

    def _usual_path(self) -> list[str]:
        tokens: list[str] = []
        at, expects_unit, text = self.start, False, self._text
        while at < self.end:
            edge = self._usual[at] = self._spaced(self._choose(at, expects_unit))
            tokens += [slot[0] for slot in edge.slots]
            if text[at] != "-":
                expects_unit = text[at] == "/" or text[at].isdecimal() or bool(self._numbers.at(at))
            at = edge.end
        return tokens

    def _spaced(self, edge: Edge) -> Edge:
        edge.end += self._text.startswith(" ", edge.end)
        return edge

    def _choose(self, at: int, expects_unit: bool) -> Edge:
        text, language = self._text, self._language
        if text[at].isdecimal():
            figure = language.forms.usual(text, at) or self._numbers.usual(at)
            assert figure, "digits always have a usual reading"
            return figure
        if not text[at].isalpha():
            if _TAG_MARK.match(text, at):
                return Edge(at + 1, ())
            return self._usual_unit(at) or self._sign(at) or usual_mark(text, at, language)
        return (expects_unit and self._usual_unit(at)) or self._numbers.usual(at) or self._word(at)

    def _sign(self, at: int) -> Edge | None:
        if self._text[at] not in SIGNS:
            return None
        return sign(self._text, at, bool(self._numbers.at(after_gap(self._text, at + 1))))

    def _word(self, at: int) -> Edge:
        word = self._language.word.match(self._text, at)
        assert word, "called only at a letter"
        return Edge(word.end(), ((self._language.respell(word[0]),),))

    def _usual_unit(self, at: int) -> Edge | None:
        """A symbol, or a name of several words. A name of one word stays as it is: dollar is not dollars."""
        text, units = self._text, self._language.units
        for end, tokens in units.spoken.at(text, at)[:1]:
            if " " in text[at:end]:
                return Edge(end, only(tokens[0]))
        for end, tokens in units.written.at(self._cased, at):
            if text[at:end] not in self._language.ambiguous and not text.startswith("'", end):
                return Edge(end, only(tokens[0]), is_written=True)
        return None

    def _every_edge(self, at: int) -> Iterator[Edge]:
        text, language = self._text, self._language
        yield from self._numbers.edges(at)
        if text[at].isdecimal():
            yield from language.forms.edges(text, at)
            return
        if MINUS.match(text, at):
            yield from language.forms.edges(text, at)
        for end, tokens in language.units.written_in_any_case.at(text, at):
            yield Edge(end, (tokens,), is_written=True)
            if starts_range(text, at, end, language):
                yield Edge(end, (), is_written=True)
        for end in language.units.short_forms.ends(text, at):
            for slots in language.units.wordings[text[at:end]] + self._letter_by_letter(text[at:end]):
                yield Edge(end, slots, is_written=True, is_loose=True)
        yield from self._word_edges(at) if text[at].isalpha() else mark_edges(text, at, language)

    def _word_edges(self, at: int) -> Iterator[Edge]:
        text, language = self._text, self._language
        word = self._word(at)
        if text[at : word.end] in language.forms.openers:
            yield from language.forms.edges(text, at)
        yield from self._spelled(at, word.end)
        yield word
        for end, tokens in language.units.spoken.at(text, at):
            yield Edge(end, (tokens,), is_loose=True)
        for end in language.articles.ends(text, at):
            if language.units.spoken.at(text, after_gap(text, end)):
                yield Edge(end, only("1"), is_loose=True)

    def _letter_by_letter(self, symbol: str) -> list[Wording]:
        spelled = self._language.spelled
        slots = [
            (letter, *[name[0][0] for name in spelled[letter] if len(name) == 1])
            for letter in symbol
            if letter.isalpha()
        ]
        return [tuple(slots)] if len(slots) > 1 and not DIGITS.search(symbol) else []

    def _spelled(self, at: int, word_end: int) -> Iterator[Edge]:
        """The letters of a code, said one by one or as the words that they stand for."""
        text, end = self._text, self._text.find(" ", at)
        if _IN_CODE.search(self._cased[text.rfind(" ", 0, at) + 1 : end if end > 0 else None]):
            yield Edge(at + 1, only(text[at]))
            for end in dict.fromkeys((at + 1, word_end)):
                for slots in self._language.spelled[text[at:end]]:
                    yield Edge(end, slots, is_written=True, is_loose=True)
