"""Scoring pairs of lines: drop asides, read numbers, match spellings, and then count."""

from collections.abc import Iterator, Sequence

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

# Characters. Each step is done for a whole batch, so that its code and tables stay in the processor's cache.
BATCH = 200_000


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

    def add(self, references: Sequence[str], hypotheses: Sequence[str]) -> None:
        for batch in _batches(references, hypotheses):
            self._add_batch(references[batch], hypotheses[batch])

    def _add_batch(self, references: Sequence[str], hypotheses: Sequence[str]) -> None:
        if self._drop:
            references, hypotheses = list(map(self._drop, references)), list(map(self._drop, hypotheses))
        if not self.score.basic:
            for reference, hypothesis in zip(references, hypotheses, strict=True):
                self._count(self._reader.basic(reference), self._reader.basic(hypothesis))
            return
        first, read = len(self.score.lines), self._reader.transcripts([*references, *hypotheses])
        pairs = [(read[ours], read[theirs]) for ours, theirs in zip(references, hypotheses, strict=True)]
        closer = reconcile(pairs, self._reader)
        compared = [self._count_words(*pair, closer.get(at)) for at, pair in enumerate(pairs)]
        for at, (ours, theirs) in enumerate(pairs):
            if ours.stretches or theirs.stretches:
                sides = (references[at], ours), (hypotheses[at], theirs)
                self._count_numbers(first + at, *sides, compared[at])

    def _count_words(self, ours: Transcript, theirs: Transcript, closer: tuple[str, str] | None) -> Compared:
        assert self.score.basic, "numbers are read"
        if closer:
            pair = self._count(*closer, usual=ours.normalized)
        else:
            pair = self._count(ours.normalized, theirs.normalized)
        if not closer and ours.basic == ours.normalized and theirs.basic == theirs.normalized:
            self.score.basic.lines.append(self.score.lines[-1])
        else:
            self.score.basic.add(ours.basic, self._respelled(ours.basic, theirs.basic))
        return pair

    def _respelled(self, reference: str, hypothesis: str) -> str:
        return self._respell(reference, hypothesis) if self._respell else hypothesis

    def _count(self, reference: str, hypothesis: str, usual: str | None = None) -> Compared:
        pair = self.score.add(reference, self._respelled(reference, hypothesis), usual)
        if self._terms:
            self._terms.add(len(self.score.lines) - 1, pair, usual)
        return pair

    def _count_numbers(
        self, line: int, reference: tuple[str, Transcript], hypothesis: tuple[str, Transcript], pair: Compared
    ) -> None:
        """`twenty uh five` is a right 25, even where its filler is a wrong word."""
        ours, theirs = self._fluent(*reference, pair.ours), self._fluent(*hypothesis, pair.theirs)
        if ours is not reference[1] or theirs is not hypothesis[1]:
            texts = reconcile([(ours, theirs)], self._reader).get(0, (ours.normalized, theirs.normalized))
            left, right = map(str.split, texts)
            pair = Compared(left, right, steps(left, right))
        self._numbers.add(line, ours, theirs, pair)

    def _fluent(self, text: str, transcript: Transcript, words: list[str]) -> Transcript:
        """The line without its fillers and tags, if any of them parts a number."""
        if not self._drop_asides.may_part_number(text, words):
            return transcript
        fluent = self._reader.transcript(self._drop_asides(text))
        return transcript if [*fluent.stretches.values()] == [*transcript.stretches.values()] else fluent


def _batches(references: Sequence[str], hypotheses: Sequence[str]) -> Iterator[slice]:
    start = size = 0
    for end, (reference, hypothesis) in enumerate(zip(references, hypotheses, strict=True), 1):
        size += len(reference) + len(hypothesis)
        if size >= BATCH or end == len(references):
            yield slice(start, end)
            start, size = end, 0
