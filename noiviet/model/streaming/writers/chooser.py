"""The default system: a span is written only as one of a few candidates, or stays as it was heard."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from noiviet.model.choosing.second_opinion import SecondOpinion
from noiviet.model.labels import CASES, kinds_by_label
from noiviet.model.streaming.backlog import Backlog
from noiviet.model.streaming.guard.chosen_figures import figures, whole_ones
from noiviet.model.streaming.guard.chosen_names import names
from noiviet.model.streaming.heard_words import Unit, Word, is_span, make_a_span, spoken
from noiviet.model.streaming.weighing import weigh
from noiviet.model.streaming.writers.rules import RuleWriter
from noiviet.normalizers.style import styled
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.phrases import Match
from noiviet.schemas.kinds import SEMIOTIC_KINDS, SENTENCE_ENDS, Kind
from noiviet.schemas.pair import Tag

SURE = 0.98  # a word that is this likely to be O, or to begin a span, parts those before it from those after


class Chooser(RuleWriter):
    def settle(self, backlog: Backlog) -> int:
        words, start = backlog.tagged, 0
        for at, word in enumerate(words):
            if not word.chances or (word.doubt > SURE and word.key not in known.EVERY):
                if at > start:
                    self._choose(backlog, start, at)
                word.chances, start = None, at + 1
            elif at > start and (_parts(words[at - 1], word) or self._is_full(at - start, word)):
                self._choose(backlog, start, at)
                start = at
        return start

    def write(self, ready: dict[Backlog, list[Unit]]) -> None:
        for backlog, units in ready.items():
            for unit in spoken(units):
                text = self._text(unit, iter(()) if unit[0].spelling else self._span_texts(unit))
                if not backlog.is_mid_sentence and _takes_a_capital(text, unit):
                    text = CASES[1](text)
                backlog.written.append(piece := self._piece(text, unit))
                backlog.is_mid_sentence = not piece.text.endswith(SENTENCE_ENDS)
            backlog.is_mid_sentence &= not units[-1][0].is_end

    def _is_full(self, words: int, following: Word) -> bool:
        return words >= self.window * (2 if following.tag == Tag.INSIDE else 1)

    def _choose(self, backlog: Backlog, start: int, end: int) -> None:
        words = backlog.tagged[start:end]
        is_ordinary = len(words) == 1 and words[0].doubt > SURE and not self._changes_small_numbers
        chosen = [] if is_ordinary else self._chosen(backlog, start, words)
        for word in words:
            word.tag, word.chances = Tag.OUTSIDE, None
        for match in chosen:
            make_a_span(words[match.start : match.end], match.text, match.kind)

    def _chosen(self, backlog: Backlog, start: int, words: Sequence[Word]) -> list[Match]:
        found = weigh(words, self.model.candidates, kinds_by_label(self.model.kinds))
        if not self.settings.guard:
            return [it.match for it in found if it.chance > 1 / 2]
        keys = [word.key for word in words]
        if known.EVERY.isdisjoint(keys):
            return list(names(found, words))
        before, after = backlog.around(start, start + len(words), 1 + self.settings.look_ahead)
        opinion = SecondOpinion(before, keys, after, self.style)
        numbers = [it for it in found if _is_a_number(it.match, keys)]
        offers = [*names([it for it in found if it not in numbers], words), *figures(numbers, opinion, words)]
        if self._changes_small_numbers:
            offers = [it for it in offers if not _is_small(it)]
            offers += [it for it in opinion.matches if _is_small(it) and 0 <= it.start < len(words)]
        return whole_ones(_without_overlaps(offers), words)

    @cached_property
    def _changes_small_numbers(self) -> bool:
        """The network knows only its own style's way with them, so the rules then decide alone."""
        return self.style.small_numbers != self.model.style.small_numbers

    def _span_texts(self, span: Unit) -> Iterator[str]:
        """A name on the user's list may have taken some of the words that were chosen for."""
        first, said = span[0], " ".join([word.key for word in span])
        if first.chosen and first.chosen.words == len(span):
            yield styled(first.chosen.text, first.kind, self.style, said, first.previous_key)
        else:
            yield self.by_rules(span)

    def as_heard(self, word: Word) -> str:
        usual = word.text == word.key and self.model.candidates.usual_case(word.key)
        return usual or super().as_heard(word)


def _takes_a_capital(text: str, unit: Unit) -> bool:
    """iPhone and an address keep their own case."""
    first = text.partition(" ")[0]
    return first.isalpha() and first.islower() and not (is_span(unit) and unit[0].kind is Kind.ELECTRONIC)


def _parts(last: Word, word: Word) -> bool:
    """Number words stay together, as only the whole run shows where each number ends."""
    assert word.chances
    begins = word.chances.tags[word.chances_row][Tag.BEGIN] > SURE
    return word.is_parted_from(last) or (begins and not (last.key in known.EVERY and word.key in known.EVERY))


def _is_a_number(match: Match, keys: Sequence[str]) -> bool:
    return match.kind in SEMIOTIC_KINDS and not known.EVERY.isdisjoint(keys[match.start : match.end])


def _is_small(match: Match) -> bool:
    return match.end - match.start == 1 and match.kind is Kind.CARDINAL


def _without_overlaps(best_first: Sequence[Match]) -> list[Match]:
    kept: list[Match] = []
    for match in best_first:
        if not any(map(match.overlaps, kept)):
            kept.append(match)
    return kept
