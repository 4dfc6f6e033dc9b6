"""The default system: a span is written only as a candidate that holds most of the chance."""

from collections.abc import Iterator, Sequence

from noiviet.model.labels import CASES, kinds_by_label
from noiviet.model.streaming.backlog import Backlog
from noiviet.model.streaming.guard.evidence import is_warranted
from noiviet.model.streaming.heard_words import Chosen, Unit, Word, is_span
from noiviet.model.streaming.weighing import Writing, weigh
from noiviet.model.streaming.writers.rules import RuleWriter, with_mark
from noiviet.normalizers.style import styled
from noiviet.schemas.kinds import SEMIOTIC_KINDS, SENTENCE_ENDS, Kind
from noiviet.schemas.pair import Tag

SURE = 0.98  # a word that is this likely to be O, or to begin a span, parts those before it from those after
MOST_OF_THE_CHANCE, FOR_A_FIGURE = 0.5, 0.7


class Chooser(RuleWriter):
    def settle(self, words: Sequence[Word]) -> int:
        start = 0
        for at, word in enumerate(words):
            tags = word.chances.tags[word.chances_row] if word.chances else None
            if not tags or tags[Tag.OUTSIDE] > SURE:
                if at > start:
                    self._choose(words[start:at])
                word.chances, start = None, at + 1
            elif at > start and (
                tags[Tag.BEGIN] > SURE or words[at - 1].ending or self._is_full(at - start, word)
            ):
                self._choose(words[start:at])
                start = at
        return start

    def write(self, ready: dict[Backlog, list[Unit]]) -> None:
        for backlog, units in ready.items():
            for unit in units:
                text = self._text(unit, iter(()) if unit[0].spelling else self._span_texts(unit))
                if not backlog.is_mid_sentence and _takes_a_capital(text, unit):
                    text = CASES[1](text)
                backlog.texts.append(text := with_mark(text, unit[-1]))
                backlog.is_mid_sentence = bool(text) and not text.endswith(SENTENCE_ENDS)

    def _is_full(self, words: int, following: Word) -> bool:
        return words >= self.window * (2 if following.tag == Tag.INSIDE else 1)

    def _choose(self, words: Sequence[Word]) -> None:
        found = weigh(words, self.model.candidates, kinds_by_label(self.model.kinds))
        for word in words:
            word.tag, word.chances = Tag.OUTSIDE, None
        for writing in found:
            if self._is_sure(writing, span := words[writing.start : writing.end]):
                for word in span:
                    word.tag, word.kind = Tag.INSIDE, writing.kind
                span[0].tag, span[0].chosen = Tag.BEGIN, Chosen(writing.text, len(span))

    def _is_sure(self, writing: Writing, span: Sequence[Word]) -> bool:
        if not self.settings.guard:
            return writing.chance > MOST_OF_THE_CHANCE
        needed = FOR_A_FIGURE if writing.kind in SEMIOTIC_KINDS else MOST_OF_THE_CHANCE
        return writing.chance > needed and is_warranted(writing.text, span)

    def _span_texts(self, span: Unit) -> Iterator[str]:
        """A name on the user's list may have taken some of the words that were chosen for."""
        first, spoken = span[0], " ".join([word.key for word in span])
        if first.chosen and first.chosen.words == len(span):
            yield styled(first.chosen.text, first.kind, self.style, spoken, first.previous_key)
        else:
            yield self.by_rules(span)

    def as_heard(self, word: Word) -> str:
        usual = word.text == word.key and self.model.candidates.usual_case(word.key)
        return usual or super().as_heard(word)


def _takes_a_capital(text: str, unit: Unit) -> bool:
    """iPhone and an address keep their own case."""
    first = text.partition(" ")[0]
    return first.isalpha() and first.islower() and not (is_span(unit) and unit[0].kind is Kind.ELECTRONIC)
