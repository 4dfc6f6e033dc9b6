"""A release's `report.html`: one page with no scripts and nothing to fetch."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import numpy.typing as npt

from noiviet.normalizers.speaking import refusals
from noiviet.pipelines.release.sampling import EXAMPLES, Sample, refused_examples
from noiviet.pipelines.release.templating import held_out_label, render
from noiviet.schemas import flaws
from noiviet.schemas.kinds import Kind
from noiviet.schemas.manifest import Counts
from noiviet.schemas.pair import Pair
from noiviet.schemas.release import Release


@dataclass(frozen=True, slots=True)
class Cell:
    """A written word or span, above the words that are spoken for it."""

    written: str
    spoken: str
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class Exclusion:
    """One way in which sentences were left out, and how many remained after it."""

    name: str
    sentences: int
    remaining: int


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    share: float


def report(release: Release) -> str:
    sample = Sample.of(release)
    kinds, lengths = sample.kinds(), sample.sentence_lengths()
    plain_last = sorted(kinds, key=lambda kind: kind == Kind.PLAIN)
    return render(
        "report.html.jinja",
        manifest=release.manifest,
        losses=list(_losses(release.manifest.counts)),
        sampled=len(sample.rows),
        words=int(lengths.sum()),
        span_words=int(sample.span_lengths().sum()),
        kinds=kinds,
        sentence_lengths=_histogram(lengths, start=0, width=5, bars=17),
        span_lengths=_histogram(sample.span_lengths(), start=1, width=1, bars=15),
        examples={kind: [list(_cells(pair)) for pair in sample.examples(kind)] for kind in plain_last},
        refused=refused_examples(release),
        explanations=refusals.EXPLANATIONS | flaws.EXPLANATIONS,
        heard={
            name: [list(_cells(pair)) for pair in islice(release.noisy_pairs(name), EXAMPLES)]
            for name in release.manifest.noisy
        },
    )


def _losses(counts: Counts) -> Iterator[Exclusion]:
    remaining = counts.sentences
    for name, sentences in (
        ("Duplicates", counts.duplicate),
        ("Refused", counts.refused),
        ("Repeats of one wording", counts.over_group_limit),
        ("Not selected", counts.unselected),
        *((held_out_label(what), rows) for what, rows in counts.held_out.items()),
    ):
        remaining -= sentences
        yield Exclusion(name, sentences, remaining)


def _histogram(values: npt.NDArray[np.int64], *, start: int, width: int, bars: int) -> list[Bar]:
    """The last bar takes all the larger values too."""
    counts = np.bincount(np.clip((values - start) // width, 0, bars - 1), minlength=bars)
    labels = [f"{start + bar * width}{'+' * (bar == bars - 1)}" for bar in range(bars)]
    return [Bar(label, count / max(len(values), 1)) for label, count in zip(labels, counts, strict=True)]


def _cells(pair: Pair) -> Iterator[Cell]:
    written, spoken = pair.written.split(), pair.spoken.split()
    written_at = spoken_at = 0
    for span in pair.spans:
        yield from _between(written[written_at : span.written_start], spoken[spoken_at : span.spoken_start])
        span_spoken, span_written = pair.sides(span)
        yield Cell(span_written, span_spoken, span.kind)
        written_at, spoken_at = span.written_end, span.spoken_end
    yield from _between(written[written_at:], spoken[spoken_at:])


def _between(written: list[str], spoken: list[str]) -> Iterator[Cell]:
    """The words between two spans. Only a transcript can have more or fewer than were written."""
    if len(written) == len(spoken):
        yield from map(Cell, written, spoken)
    else:
        yield Cell(" ".join(written), " ".join(spoken))
