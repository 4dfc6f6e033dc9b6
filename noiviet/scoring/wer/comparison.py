"""Several systems scored on the same sentences."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from noiviet.errors import NoivietError
from noiviet.scoring.bootstrap import Interval, paired_interval
from noiviet.scoring.wer.inputs import Layout, Source, paired
from noiviet.scoring.wer.rates import Score
from noiviet.scoring.wer.scorer import collector_paused, score_lines
from noiviet.scoring.wer.settings import ScoreSettings
from noiviet.scoring.wer.user_lists import WordList

FEWEST_SENTENCES = 6  # of five, one system wins all by chance more than one time in twenty


@dataclass(frozen=True, slots=True)
class Gap:
    """How far one of a system's error rates is above another system's."""

    size: float
    ci: Interval
    sentences: int

    @property
    def is_significant(self) -> bool:
        return self.sentences >= FEWEST_SENTENCES and (self.ci.low > 0 or self.ci.high < 0)

    def as_dict(self, rate: str) -> dict[str, Any]:
        return {rate: self.size, "ci": [self.ci.low, self.ci.high], "significant": self.is_significant}


@dataclass(frozen=True, slots=True)
class WerGap(Gap):
    """The gap in WER. `tallies` has those in `numbers` and `terms`, where they were counted."""

    tallies: dict[str, Gap]

    @property
    def wer(self) -> float:
        return self.size


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    score: Score
    gaps: dict[str, WerGap]  # to each system that is ranked above, the best first
    groups: dict[str, dict[str, "Standing"]] = field(default_factory=dict)  # by field, then by value

    def as_dict(self) -> dict[str, Any]:
        gaps = {
            name: gap.as_dict("wer")
            | {what: each.as_dict("error_rate") for what, each in gap.tallies.items()}
            for name, gap in self.gaps.items()
        }
        groups = {name: {value: it.as_dict() for value, it in of.items()} for name, of in self.groups.items()}
        figures = {"name": self.name, **self.score.as_dict(), "gaps": gaps}
        return figures | ({"groups": groups} if groups else {})


def rank(
    reference: Source,
    systems: Mapping[str, Source],
    *,
    by: str = "wer",
    lang: str = "vi",
    normalize: str = "numbers",
    terms: WordList | None = None,
    ignore: WordList | None = None,
    synonyms: WordList | None = None,
    group_by: str | Iterable[str] = (),
    layout: Layout | None = None,
    workers: int | None = None,
) -> list[Standing]:
    """Score each system as `score` does, the best first, with paired intervals for the gaps between them.

    `by` is "wer", "numbers" or "terms". With `group_by`, the systems are also ranked within each group.
    """
    settings = ScoreSettings.load(lang, normalize, workers, terms, ignore, synonyms)
    measures = {"wer": True, "numbers": settings.reads_numbers, "terms": bool(settings.terms)}
    if by not in measures:
        raise NoivietError(f"cannot rank by {by!r}; choose from {', '.join(measures)}")
    if not measures[by]:
        need = "a list of terms" if by == "terms" else "normalize to be numbers or full"
        raise NoivietError(f"ranking by {by} needs {need}")
    with collector_paused():
        ids, texts, groups = paired([reference], [*systems.values()], layout or Layout(), settings, group_by)
    scores = [replace(score_lines(ids, texts[0], lines, settings), line_groups=groups) for lines in texts[1:]]
    return standings_of(dict(zip(systems, scores, strict=True)), by)


def standings_of(scores: Mapping[str, Score], by: str = "wer") -> list[Standing]:
    """Rank scores of the same lines. The other measures break a tie."""
    standings = {standing.name: standing for standing in _ranked(scores, by)}
    for name, values in next((score.groups for score in scores.values()), {}).items():
        for value in values:
            for part in _ranked({system: of.groups[name][value] for system, of in scores.items()}, by):
                standings[part.name].groups.setdefault(name, {})[value] = part
    return list(standings.values())


def _ranked(scores: Mapping[str, Score], by: str) -> list[Standing]:
    def errors(name: str) -> tuple[int, ...]:
        counts = {"wer": scores[name].errors} | {what: of.errors for what, of in scores[name].tallies.items()}
        return counts[by], *counts.values()

    names = sorted(scores, key=errors)
    return [
        Standing(name, scores[name], {better: _gap(scores[name], scores[better]) for better in names[:place]})
        for place, name in enumerate(names)
    ]


def _gap(score: Score, other: Score) -> WerGap:
    tallies = {
        what: Gap(ours.error_rate - theirs.error_rate, ours.interval_above(theirs), ours.lines)
        for (what, ours), theirs in zip(score.tallies.items(), other.tallies.values(), strict=True)
    }
    ci = paired_interval(score.line_errors, other.line_errors, score.line_words)
    return WerGap(score.wer - other.wer, ci, len(score.ids), tallies)
