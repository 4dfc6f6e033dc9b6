"""Scoring pairs of lines: drop asides, read numbers, match spellings, and then count."""

from noiviet.scoring.alignment import steps
from noiviet.scoring.wer.counting.numbers import NumberCounter
from noiviet.scoring.wer.counting.terms import TermCounter
from noiviet.scoring.wer.forgiving import forgiver
from noiviet.scoring.wer.forgiving.bundled import asides
from noiviet.scoring.wer.forgiving.dropping import Dropper
from noiviet.scoring.wer.lattices.transcript import Transcript, normalizer
from noiviet.scoring.wer.rates import Score
from noiviet.scoring.wer.reconciling import reconcile
from noiviet.scoring.wer.records import Compared
from noiviet.scoring.wer.settings import ScoreSettings


class LineScorer:
    def __init__(self, ids: list[str], settings: ScoreSettings) -> None:
        self._reader = normalizer(settings.lang)
        self._drop, self._respell = forgiver.dropper(settings), forgiver.respeller(settings)
        self._terms = TermCounter(settings, len(ids)) if settings.terms else None
        self.score = Score(ids, settings, terms=self._terms.tally if self._terms else None)
        if settings.reads_numbers:
            self._numbers = NumberCounter(self._reader, len(ids))
            self._drop_asides = Dropper(self._reader, asides(settings.lang))
            self.score.numbers = self._numbers.tally
            self.score.basic = Score(ids.copy(), ScoreSettings(settings.lang, "basic"))

    def add(self, line: int, reference: str, hypothesis: str) -> None:
        if self._drop:
            reference, hypothesis = self._drop(reference), self._drop(hypothesis)
        if not self.score.basic:
            self._count(line, self._reader.basic(reference), self._reader.basic(hypothesis))
            return
        ours = self._reader.transcript(reference)
        theirs = ours if hypothesis == reference else self._reader.transcript(hypothesis)
        if closer := reconcile(ours, theirs, self._reader):
            pair = self._count(line, *closer, usual=ours.normalized)
        else:
            pair = self._count(line, ours.normalized, theirs.normalized)
        if not closer and ours.basic == ours.normalized and theirs.basic == theirs.normalized:
            self.score.basic.lines.append(self.score.lines[-1])
        else:
            self.score.basic.add(ours.basic, self._respelled(ours.basic, theirs.basic))
        if ours.stretches or theirs.stretches:
            self._count_numbers(line, (reference, ours), (hypothesis, theirs), pair)

    def _respelled(self, reference: str, hypothesis: str) -> str:
        return self._respell(reference, hypothesis) if self._respell else hypothesis

    def _count(self, line: int, reference: str, hypothesis: str, usual: str | None = None) -> Compared:
        pair = self.score.add(reference, self._respelled(reference, hypothesis), usual)
        if self._terms:
            self._terms.add(line, pair, usual)
        return pair

    def _count_numbers(
        self, line: int, reference: tuple[str, Transcript], hypothesis: tuple[str, Transcript], pair: Compared
    ) -> None:
        """`twenty uh five` is a right 25, even where its filler is a wrong word."""
        ours, theirs = self._fluent(*reference, pair.ours), self._fluent(*hypothesis, pair.theirs)
        if ours is not reference[1] or theirs is not hypothesis[1]:
            texts = reconcile(ours, theirs, self._reader) or (ours.normalized, theirs.normalized)
            left, right = map(str.split, texts)
            pair = Compared(left, right, steps(left, right))
        self._numbers.add(line, ours, theirs, pair)

    def _fluent(self, text: str, transcript: Transcript, words: list[str]) -> Transcript:
        """The line without its fillers and tags, if any of them parts a number."""
        if not self._drop_asides.may_part_number(text, words):
            return transcript
        fluent = self._reader.transcript(self._drop_asides(text))
        return transcript if [*fluent.stretches.values()] == [*transcript.stretches.values()] else fluent
