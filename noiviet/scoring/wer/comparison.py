"""Several systems, or both kinds of reference, scored on the same sentences."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from noiviet.scoring.bootstrap import Interval, paired_interval
from noiviet.scoring.wer.inputs import Layout, Source, paired
from noiviet.scoring.wer.rates import Score
from noiviet.scoring.wer.scorer import ScoreSettings, score_lines


@dataclass(frozen=True, slots=True)
class WerGap:
    """How far a system's WER is above another's."""

    wer: float
    ci: Interval

    @property
    def is_significant(self) -> bool:
        return self.ci.low > 0 or self.ci.high < 0


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    score: Score
    gaps: dict[str, WerGap]  # to each system that is ranked above, the best first

    def as_dict(self) -> dict[str, Any]:
        gaps = {
            name: {"wer": gap.wer, "ci": [gap.ci.low, gap.ci.high], "significant": gap.is_significant}
            for name, gap in self.gaps.items()
        }
        return {"name": self.name, **self.score.as_dict(), "gaps": gaps}


def rank(
    reference: Source,
    systems: Mapping[str, Source],
    *,
    lang: str = "vi",
    normalize: str = "numbers",
    layout: Layout | None = None,
    workers: int | None = None,
) -> list[Standing]:
    """Score each system as `score` does, the best first, with paired intervals for the gaps between them."""
    ids, (references, *outputs) = paired([reference], list(systems.values()), layout or Layout())
    settings = ScoreSettings(lang, normalize, workers)
    scores = {
        name: score_lines(ids, references, lines, settings)
        for name, lines in zip(systems, outputs, strict=True)
    }
    names = sorted(scores, key=lambda name: scores[name].errors)
    return [
        Standing(name, scores[name], {better: _gap(scores[name], scores[better]) for better in names[:place]})
        for place, name in enumerate(names)
    ]


def cross(
    verbatim: Source,
    digits: Source,
    systems: Mapping[str, Source] | None = None,
    *,
    lang: str = "vi",
    layout: Layout | None = None,
    workers: int | None = None,
) -> dict[str, dict[str, float]]:
    """WER by reference, then by hypothesis, for each text X and for N(X), which has its numbers normalized.

    V is the verbatim reference and D the one with digits. Both are also scored as hypotheses.
    """
    from noiviet.scoring.wer.lattices.transcript import normalizer

    systems = systems or {}
    ids, (spoken, written, *outputs) = paired([verbatim, digits], list(systems.values()), layout or Layout())
    reader = normalizer(lang)
    fair, literal = ScoreSettings(lang, "numbers", workers), ScoreSettings(lang, "none")
    references = [
        _Text(name, lines, is_normalized)
        for is_normalized in (False, True)
        for name, lines in (("V", spoken), ("D", written))
    ]
    hypotheses = [
        _Text(name, lines, is_normalized)
        for name, lines in zip(systems, outputs, strict=True)
        for is_normalized in (False, True)
    ]
    words = {
        text: [
            reader.transcript(line).normalized if text.is_normalized else reader.basic(line)
            for line in text.lines
        ]
        for text in references + hypotheses
    }

    def wer(reference: _Text, hypothesis: _Text) -> float:
        if reference.is_normalized and hypothesis.is_normalized:
            return score_lines(ids, reference.lines, hypothesis.lines, fair).wer
        return score_lines(ids, words[reference], words[hypothesis], literal).wer

    return {
        row.label: {column.label: wer(row, column) for column in references + hypotheses}
        for row in references
    }


@dataclass(frozen=True, eq=False)
class _Text:
    name: str
    lines: list[str]
    is_normalized: bool

    @property
    def label(self) -> str:
        return f"N({self.name})" if self.is_normalized else self.name


def _gap(worse: Score, better: Score) -> WerGap:
    return WerGap(
        worse.wer - better.wer, paired_interval(worse.line_errors, better.line_errors, worse.line_words)
    )
