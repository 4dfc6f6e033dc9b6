"""The hybrid system: the tagger finds each span and its kind, and the rules write it."""

import re
from collections.abc import Iterator, Sequence

from noiviet.model.labels import CASES, ENDINGS
from noiviet.model.streaming.backlog import Backlog
from noiviet.model.streaming.guard.fallback import is_faithful
from noiviet.model.streaming.heard_words import BRACKETS, Piece, Unit, Word, is_span, kind_of_unit, spoken
from noiviet.model.streaming.writers import Writer
from noiviet.model.targets import Target, TrainingSentence
from noiviet.normalizers.style import DEFAULT
from noiviet.normalizers.text.characters import place_tones
from noiviet.normalizers.writing import write_line, write_span
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS, Kind

_IN_A_STAMP = re.compile(r"\[\d+:[\d:.,]+\]?|-->|\d+:[\d:.,]+\]")  # [00:03.000 --> 00:05.500]


class RuleWriter(Writer):
    """Another system that takes each span by itself need replace only `targets` and `write_spans`."""

    span_by_span = True

    @staticmethod
    def targets(sentence: TrainingSentence) -> list[Target]:
        return []

    def write(self, ready: dict[Backlog, list[Unit]]) -> None:
        spans = [unit for units in ready.values() for unit in units if is_span(unit) and not unit[0].spelling]
        texts = iter(self.write_spans(spans))
        for backlog, units in ready.items():
            backlog.written += (self._piece(self._text(unit, texts), unit) for unit in spoken(units))

    def write_spans(self, spans: Sequence[Unit]) -> list[str]:
        return list(map(self.by_rules, spans))

    def by_rules(self, span: Unit) -> str:
        """The rules' text, or else the words as heard."""
        kind, case, heard = span[0].kind, CASES[span[0].case], " ".join(word.text for word in span)
        text = write_span(place_tones(heard), kind)
        if self.settings.guard and not is_faithful(text, span):
            text = write_line(heard, self.style) if kind in SEMIOTIC_KINDS else heard
        elif self.style != DEFAULT:
            text = write_span(place_tones(heard), kind, self.style, span[0].previous_key)
        if place_tones(text.lower()) == place_tones(heard.lower()):
            return case(heard)
        return case(text) if kind is Kind.FOREIGN else text

    def as_heard(self, word: Word) -> str:
        return CASES[word.case](word.text)

    def _piece(self, text: str, unit: Unit) -> Piece:
        knows_kind = self.model.system.heads or unit[0].spelling or not is_span(unit)
        return Piece(
            unit[0].opening + _with_mark(text, unit[-1]), unit, kind_of_unit(unit) if knows_kind else None
        )

    def _text(self, unit: Unit, span_texts: Iterator[str]) -> str:
        first = unit[0]
        if not is_span(unit):
            return self.as_heard(first)
        if first.spelling:
            return first.spelling
        return self.word_list.respell(next(span_texts)) if self.word_list else next(span_texts)


def _with_mark(text: str, last: Word) -> str:
    """A mark that came with the word stands in place of the network's."""
    text = text.removesuffix(last.ending) + last.ending
    has_one = last.ending.strip(BRACKETS) or text[-1:] in MARKS
    return text if has_one or _IN_A_STAMP.fullmatch(text) else text + ENDINGS[last.mark]
