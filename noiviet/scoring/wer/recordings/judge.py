"""What the scorer would make of a few words, so that cuts are chosen by the same rules as errors."""

from collections.abc import Iterator
from typing import NamedTuple

from noiviet.scoring.alignment import distance
from noiviet.scoring.wer.lattices.transcript import joined, normalizer
from noiviet.scoring.wer.lines import LineScorer
from noiviet.scoring.wer.settings import ScoreSettings

TRIALS_A_SCORER = 1_000  # which keeps every line that it is given


class Reading(NamedTuple):
    text: str
    counted: list[str]  # the kind of each number, and each term


class Judge:
    def __init__(self, settings: ScoreSettings) -> None:
        self._settings = settings
        self._reader = normalizer(settings.lang)
        self._scorer = LineScorer([], settings)
        self._has_phrases = settings.normalize == "full" or any(
            (settings.terms, settings.ignore, settings.synonyms)
        )

    def units(self, words: list[str]) -> Iterator[tuple[int, str]]:
        """Each word, or whole stretch with numbers, as it is normalized, after the place where it begins."""
        if not self._settings.reads_numbers:
            yield from enumerate(self._plain(word) for word in words)
            return
        transcript, at = self._reader.transcript(" ".join(words)), 0
        for place, piece in enumerate(transcript.pieces):
            yield at, piece
            at += len(stretch.text.split()) if (stretch := transcript.stretches.get(place)) else 1

    def errors(self, reference: list[str], hypothesis: list[str]) -> int:
        if reference == hypothesis:
            return 0
        ours, theirs = " ".join(reference), " ".join(hypothesis)
        if self._is_plain(ours) and self._is_plain(theirs):
            return distance(self._plain(ours).split(), self._plain(theirs).split())
        self._try(ours, theirs)
        return len(self._scorer.score.lines[-1].wrong)

    def can_part(self, before: list[str], after: list[str]) -> bool:
        """Whether these words give the same numbers, terms and tags in two lines as in one."""
        if self._is_plain(" ".join(before + after)):
            return True
        left, right, whole = (self._reading(" ".join(words)) for words in (before, after, before + after))
        same_text = joined([left.text, right.text]) == whole.text
        return same_text and sorted(left.counted + right.counted) == sorted(whole.counted)

    def _plain(self, text: str) -> str:
        return text if self._settings.normalize == "none" else self._reader.basic(text)

    def _is_plain(self, text: str) -> bool:
        """Whether each word is read by itself."""
        if self._settings.normalize == "none":
            return True
        has_numbers = self._settings.reads_numbers and self._reader.transcript(text).stretches
        return not (self._has_phrases or has_numbers)

    def _reading(self, text: str) -> Reading:
        counted = self._try(text, text)
        return Reading(self._scorer.score.lines[-1].reference, counted)

    def _try(self, reference: str, hypothesis: str) -> list[str]:
        if len(self._scorer.score.lines) > TRIALS_A_SCORER:
            self._scorer = LineScorer([], self._settings)
        self._scorer.add([reference], [hypothesis])
        counted = []
        for tally in filter(None, (self._scorer.score.numbers, self._scorer.score.terms)):
            counted += [kind for _, kind in tally.expected]
            tally.expected.clear()
        return counted
