"""Scores written output against a release's pairs. Words are compared literally: digits are the task."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from noiviet.normalizers.text.characters import place_tones
from noiviet.schemas.kinds import MARKS, Kind
from noiviet.schemas.pair import Pair, Span
from noiviet.scoring.alignment import Operation, edits
from noiviet.scoring.bootstrap import Interval, interval, paired_interval
from noiviet.scoring.itn.numbers import Verdict, judge_numbers
from noiviet.scoring.itn.unspoken import judge_figures


@dataclass(frozen=True, slots=True)
class KindAccuracy:
    spans: int
    accuracy: float


@dataclass(frozen=True, slots=True)
class ErrorRates:
    """Fractions, with 95% intervals. I-WER is over the words inside spans, and NI-WER over the rest."""

    wer: float
    i_wer: float
    ni_wer: float
    ci: Interval
    i_ci: Interval
    ni_ci: Interval
    errors: int
    words: int
    itn_errors: int
    itn_words: int
    kinds: dict[Kind, KindAccuracy]


@dataclass(frozen=True, slots=True)
class NumberRates:
    """Shares of the reference's numbers, compared by value; and of the output's figures that nobody said."""

    spans: int
    wrong_digits: float
    unwritten: float
    wrong_digits_ci: Interval
    figures: int
    unspoken: float


@dataclass(slots=True)
class ErrorCounts:
    """Each sentence's counts, with or without punctuation and case."""

    with_pnc: bool
    errors: list[int] = field(default_factory=list)
    words: list[int] = field(default_factory=list)
    itn_errors: list[int] = field(default_factory=list)
    itn_words: list[int] = field(default_factory=list)
    spans: Counter[Kind] = field(default_factory=Counter)
    wrong_spans: Counter[Kind] = field(default_factory=Counter)

    def add(self, pair: Pair, output: str) -> None:
        fold = _usual_spelling if self.with_pnc else _without_pnc
        reference = [fold(word) for word in pair.written.split()]
        spans = [span for span in pair.spans if self.with_pnc or span.kind is not Kind.PLAIN]
        owners = {word: span for span in spans for word in range(span.written_start, span.written_end)}
        errors = edits(reference, [folded for word in output.split() if (folded := fold(word))])
        wrong: set[Span] = set()
        itn_errors = 0
        for error in errors:
            span = owners.get(error.reference)
            previous = owners.get(error.reference - 1) if error.operation is Operation.INSERTION else span
            itn_errors += bool(span or previous)
            if span and span is previous:  # a word inserted at its edge leaves a span right
                wrong.add(span)
        self.errors.append(len(errors))
        self.words.append(len(reference))
        self.itn_errors.append(itn_errors)
        self.itn_words.append(len(owners))
        self.spans.update(span.kind for span in spans)
        self.wrong_spans.update(span.kind for span in wrong)

    def rates(self) -> ErrorRates:
        other_errors = [a - b for a, b in zip(self.errors, self.itn_errors, strict=True)]
        other_words = [a - b for a, b in zip(self.words, self.itn_words, strict=True)]
        return ErrorRates(
            wer=_rate(self.errors, self.words),
            i_wer=_rate(self.itn_errors, self.itn_words),
            ni_wer=_rate(other_errors, other_words),
            ci=interval(self.errors, self.words),
            i_ci=interval(self.itn_errors, self.itn_words),
            ni_ci=interval(other_errors, other_words),
            errors=sum(self.errors),
            words=sum(self.words),
            itn_errors=sum(self.itn_errors),
            itn_words=sum(self.itn_words),
            kinds={
                kind: KindAccuracy(count, 1 - self.wrong_spans[kind] / count)
                for kind, count in self.spans.most_common()
            },
        )

    def minus(self, other: "ErrorCounts") -> Interval:
        """The paired interval of this system's WER minus another's on the same sentences."""
        return paired_interval(self.errors, other.errors, self.words)


def tally(pairs: Iterable[Pair], outputs: Iterable[str], *, with_pnc: bool) -> ErrorCounts:
    counts = ErrorCounts(with_pnc)
    for pair, output in zip(pairs, outputs, strict=True):
        counts.add(pair, output)
    return counts


def number_rates(pairs: Iterable[Pair], outputs: Iterable[str]) -> NumberRates:
    numbers, wrong, unwritten = [], [], []
    were_said: list[bool] = []
    for pair, output in zip(pairs, (unicodedata.normalize("NFC", text) for text in outputs), strict=True):
        verdicts = [number.verdict for number in judge_numbers(pair, output)]
        numbers.append(len(verdicts))
        wrong.append(verdicts.count(Verdict.WRONG_DIGITS))
        unwritten.append(verdicts.count(Verdict.UNWRITTEN))
        were_said += (was_said for _, was_said in judge_figures(pair.spoken, output))
    return NumberRates(
        spans=sum(numbers),
        wrong_digits=_rate(wrong, numbers),
        unwritten=_rate(unwritten, numbers),
        wrong_digits_ci=interval(wrong, numbers),
        figures=len(were_said),
        unspoken=_rate([were_said.count(False)], [len(were_said)]),
    )


def _rate(errors: Sequence[int], totals: Sequence[int]) -> float:
    return sum(errors) / sum(totals) if any(totals) else 0.0


@lru_cache(maxsize=1 << 17)
def _usual_spelling(word: str) -> str:
    return place_tones(unicodedata.normalize("NFC", word))


@lru_cache(maxsize=1 << 17)
def _without_pnc(word: str) -> str:
    return _usual_spelling(word).lower().rstrip(MARKS)
