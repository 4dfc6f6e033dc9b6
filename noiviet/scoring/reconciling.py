"""Reading two transcripts' numbers in the ways that agree best."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from noiviet.normalizers.multilingual.lattice import lattice
from noiviet.normalizers.multilingual.numbers import LINE_START
from noiviet.normalizers.multilingual.transcript import Normalizer, Transcript, joined
from noiviet.scoring.matching import closest_readings

LONGEST_BRIDGE = 2  # equal words that one number can be said around: 1,5 tháng is một tháng rưỡi


@dataclass(slots=True)
class Window:
    """Pieces of the reference, and the pieces of the hypothesis that stand for them."""

    start: int
    end: int
    other_start: int
    other_end: int


def reconcile(
    reference: Transcript, hypothesis: Transcript, normalizer: Normalizer
) -> tuple[str, str] | None:
    """Both lines as normalized words, if other readings of their numbers are closer than the usual ones."""
    if not (reference.numeric or hypothesis.numeric) or reference.normalized == hypothesis.normalized:
        return None
    ours, theirs, is_closer = reference.pieces.copy(), hypothesis.pieces.copy(), False
    for window in reversed(list(_windows(reference, hypothesis))):
        here, there = slice(window.start, window.end), slice(window.other_start, window.other_end)
        lead = "" if window.start or window.other_start else LINE_START
        sources = " ".join(reference.sources[here]), " ".join(hypothesis.sources[there])
        if closer := _closer(lead, *sources, normalizer):
            ours[here], theirs[there], is_closer = [closer[0]], [closer[1]], True
    return (joined(ours), joined(theirs)) if is_closer else None


def _windows(reference: Transcript, hypothesis: Transcript) -> Iterator[Window]:
    """The stretches that differ and hold or touch a number."""
    ours, theirs = set(reference.numeric), set(hypothesis.numeric)
    window = None
    for name, start, end, other_start, other_end in Levenshtein.opcodes(
        reference.pieces, hypothesis.pieces
    ).as_list():
        if name == "equal":
            continue
        if window and start - window.end <= LONGEST_BRIDGE:
            window.end, window.other_end = end, other_end
            continue
        if window:
            yield from _if_numeric(window, ours, theirs)
        window = Window(start, end, other_start, other_end)
    if window:
        yield from _if_numeric(window, ours, theirs)


def _if_numeric(window: Window, ours: set[int], theirs: set[int]) -> Iterator[Window]:
    if window.start - 1 in ours or window.other_start - 1 in theirs:
        window.start -= 1
        window.other_start -= 1
    if window.end in ours or window.other_end in theirs:
        window.end += 1
        window.other_end += 1
    if not ours.isdisjoint(range(window.start, window.end)) or not theirs.isdisjoint(
        range(window.other_start, window.other_end)
    ):
        yield window


@lru_cache(maxsize=1 << 16)
def _closer(lead: str, reference: str, hypothesis: str, normalizer: Normalizer) -> tuple[str, str] | None:
    if not reference or not hypothesis:
        return None
    lattices = [
        lattice(lead + normalizer.fold(text), normalizer.language) for text in (reference, hypothesis)
    ]
    ours, theirs = closest_readings(*lattices)
    return None if ours is lattices[0].tokens else (" ".join(ours), " ".join(theirs))
