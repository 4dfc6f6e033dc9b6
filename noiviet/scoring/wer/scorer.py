"""Word and character error rates that do not depend on how numbers are written."""

import gc
import re
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import current_process, get_context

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
    return score_lines(ids, references, hypotheses, Settings(lang, normalize, workers))


@dataclass(frozen=True, slots=True)
class Settings:
    lang: str
    normalize: str
    workers: int | None = None


def score_lines(ids: list[str], references: list[str], hypotheses: list[str], settings: Settings) -> Score:
    if settings.normalize not in LEVELS:
        raise NoivietError(f"normalize is {settings.normalize!r}; choose from {', '.join(LEVELS)}")
    workers = min(settings.workers or _spare_cores(len(ids)), len(ids))
    if settings.normalize != "numbers" or workers < 2:
        return _score_part(ids, references, hypotheses, settings)
    size = -(-len(ids) // workers)
    own, *others = (
        (ids[at : at + size], references[at : at + size], hypotheses[at : at + size], settings)
        for at in range(0, len(ids), size)
    )
    with ProcessPoolExecutor(len(others), get_context("fork" if sys.platform == "linux" else None)) as pool:
        parts = [pool.submit(_score_part, *part) for part in others]
        whole = _score_part(*own)
        for part in parts:
            whole.extend(part.result())
    return whole


def _spare_cores(pairs: int) -> int:
    """Workers start unasked only where forking is safe, since that needs nothing of the caller's script."""
    if sys.platform != "linux" or threading.active_count() > 1 or current_process().daemon:
        return 1
    return min(cores(), pairs // PAIRS_A_WORKER, MOST_WORKERS)


def _score_part(ids: list[str], references: list[str], hypotheses: list[str], settings: Settings) -> Score:
    pairs = zip(references, hypotheses, strict=True)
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
    with _collector_paused():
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
def _collector_paused() -> Iterator[None]:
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
