"""Word and character error rates that do not depend on how numbers are written."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from noiviet.errors import NoivietError
from noiviet.machine import cores
from noiviet.scoring.wer.inputs import Layout, Source, paired
from noiviet.scoring.wer.rates import Score

LEVELS = ("numbers", "basic", "none")
PAIRS_A_WORKER = 10_000
MOST_WORKERS = 8

_SPACES = re.compile(r"\s\s+| ")


def score(
    reference: Source,
    hypothesis: Source,
    *,
    lang: str = "vi",
    normalize: str = "numbers",
    layout: Layout | None = None,
    workers: int | None = None,
) -> Score:
    """Score a system's transcripts against the reference.

    Each side is one sentence, a list of them, a dictionary by id, or the `Path` of a file.
    `normalize` is "numbers" (digits against words cost nothing), "basic" (only case, punctuation
    and Unicode forms are ignored) or "none". `layout` says how to read files, where that needs saying.
    Large sets have their numbers normalized on several cores; `workers=1` keeps to this process.
    """
    ids, (references, hypotheses) = paired([reference], [hypothesis], layout or Layout())
    return score_lines(ids, references, hypotheses, ScoreSettings(lang, normalize, workers))


@dataclass(frozen=True, slots=True)
class ScoreSettings:
    lang: str
    normalize: str
    workers: int | None = None


def score_lines(
    ids: list[str], references: list[str], hypotheses: list[str], settings: ScoreSettings
) -> Score:
    if settings.normalize not in LEVELS:
        raise NoivietError(f"normalize is {settings.normalize!r}; choose from {', '.join(LEVELS)}")
    workers = settings.workers or min(cores(), len(ids) // PAIRS_A_WORKER, MOST_WORKERS)
    if settings.normalize != "numbers" or min(workers, len(ids)) < 2:
        return _score_part(settings, _Part(ids, references, hypotheses))
    from noiviet.workers.pool import map_in_workers

    size = -(-len(ids) // workers)
    cuts = [slice(at, at + size) for at in range(0, len(ids), size)]
    parts = [_Part(ids[cut], references[cut], hypotheses[cut]) for cut in cuts]
    whole, *others = map_in_workers(partial(_score_part, settings), parts, len(parts) - 1)
    for other in others:
        whole.extend(other)
    return whole


@dataclass(frozen=True, slots=True)
class _Part:
    ids: list[str]
    references: list[str]
    hypotheses: list[str]


def _score_part(settings: ScoreSettings, part: _Part) -> Score:
    ids, pairs = part.ids, zip(part.references, part.hypotheses, strict=True)
    if settings.normalize == "none":
        literal = Score(ids, split=_literal_words)
        for reference, hypothesis in pairs:
            literal.add(reference.strip(), hypothesis.strip())
        return literal

    # Imported here, because comparing literal words needs no language.
    from noiviet.scoring.wer.lattices.transcript import normalizer
    from noiviet.scoring.wer.reconciling import reconcile

    reader = normalizer(settings.lang)
    basic = Score(ids)
    if settings.normalize == "basic":
        for reference, hypothesis in pairs:
            basic.add(reader.basic(reference), reader.basic(hypothesis))
        return basic
    fair = Score(ids, basic=basic)
    with collector_paused():
        for reference, hypothesis in pairs:
            ours = reader.transcript(reference)
            theirs = ours if hypothesis == reference else reader.transcript(hypothesis)
            basic.add(ours.basic, theirs.basic)
            if closer := reconcile(ours, theirs, reader):
                fair.add(*closer, usual=ours.normalized)
            else:
                fair.add(ours.normalized, theirs.normalized)
    return fair


@contextmanager
def collector_paused() -> Iterator[None]:
    """The cached graphs are many small objects without cycles, which it would only walk again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _literal_words(line: str) -> list[str]:
    """As in jiwer, a lone tab or no-break space does not part words."""
    return line.split() if line.isprintable() else _SPACES.split(line)
