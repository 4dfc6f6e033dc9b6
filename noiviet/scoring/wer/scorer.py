"""Word and character error rates that do not depend on how numbers are written."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from noiviet.machine import cores
from noiviet.scoring.wer.counting.terms import TermCounter
from noiviet.scoring.wer.inputs import Layout, Source, paired
from noiviet.scoring.wer.rates import Score
from noiviet.scoring.wer.settings import ScoreSettings
from noiviet.scoring.wer.user_lists import WordList

PAIRS_A_WORKER = 10_000
MOST_WORKERS = 8
HEAD_START = 0.08  # of a worker's share
MANY_OBJECTS = 200_000


def score(
    reference: Source,
    hypothesis: Source,
    *,
    lang: str = "vi",
    normalize: str = "numbers",
    terms: WordList | None = None,
    ignore: WordList | None = None,
    synonyms: WordList | None = None,
    group_by: str | Iterable[str] = (),
    layout: Layout | None = None,
    workers: int | None = None,
) -> Score:
    """Score a system's transcripts against the reference.

    Each side is one sentence, a list of them, a dictionary by id, or the `Path` of a file.
    `normalize` is "numbers" (digits against words cost nothing), "full" (nor do fillers, tags, contractions,
    spacing, spelling variants and abbreviations), "basic" (only case, punctuation and Unicode forms are
    ignored) or "none". `terms` are counted as numbers are, `ignore` has words to drop, and `synonyms` has
    groups of forms that match; each is a list or a file. `layout` says how to read the transcripts' files.
    `group_by` names fields, such as "speaker", for the result's `groups`.
    Large sets have their numbers normalized on several cores; `workers=1` keeps to this process.
    """
    settings = ScoreSettings.load(lang, normalize, workers, terms, ignore, synonyms)
    with collector_paused():
        ids, (ours, theirs), groups = paired(
            [reference], [hypothesis], layout or Layout(), settings, group_by
        )
    return replace(score_lines(ids, ours, theirs, settings), line_groups=groups)


def score_lines(
    ids: list[str], references: list[str], hypotheses: list[str], settings: ScoreSettings
) -> Score:
    workers = settings.workers or min(cores(), len(ids) // PAIRS_A_WORKER, MOST_WORKERS)
    if not settings.reads_numbers or min(workers, len(ids)) < 2:
        return _score_part(settings, _Part(ids, references, hypotheses))
    from noiviet.workers.pool import map_in_workers

    cuts = _shares(len(ids), workers)
    parts = [_Part(ids[cut], references[cut], hypotheses[cut]) for cut in cuts]
    whole, *others = map_in_workers(partial(_score_part, settings), parts, len(parts) - 1)
    for other in others:
        whole.extend(other)
    return whole


def _shares(lines: int, processes: int) -> list[slice]:
    """The first is this process's. It is the largest, as a worker must also start and send its results."""
    processes = min(processes, lines)
    size = max(int(lines / (processes + HEAD_START)), 1)
    first = lines - size * (processes - 1)
    return [slice(first), *(slice(at, at + size) for at in range(first, lines, size))]


@dataclass(frozen=True, slots=True)
class _Part:
    ids: list[str]
    references: list[str]
    hypotheses: list[str]


def _score_part(settings: ScoreSettings, part: _Part) -> Score:
    with collector_paused():
        if settings.normalize == "none":
            terms = TermCounter(settings, len(part.ids)) if settings.terms else None
            literal = Score(part.ids, settings, terms=terms.tally if terms else None)
            pairs = zip(part.references, part.hypotheses, strict=True)
            for line, (reference, hypothesis) in enumerate(pairs):
                pair = literal.add(reference.strip(), hypothesis.strip())
                if terms:
                    terms.add(line, pair)
            return literal

        from noiviet.scoring.wer.lines import LineScorer  # comparing literal words needs no language

        scorer = LineScorer(part.ids, settings)
        scorer.add(part.references, part.hypotheses)
        return scorer.score


@contextmanager
def collector_paused() -> Iterator[None]:
    """The cached graphs are many small objects without cycles, which it would only walk again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            # After a large job they count as old, or it would walk them all at once.
            if gc.get_count()[0] > MANY_OBJECTS and not gc.get_freeze_count():
                gc.freeze()
                gc.unfreeze()
            gc.enable()
