"""Reading two transcripts' numbers in the ways that agree best."""

from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz.distance import Levenshtein, Opcode

from noiviet.scoring.wer.lattices.graph import Graph
from noiviet.scoring.wer.lattices.reach import in_common
from noiviet.scoring.wer.lattices.transcript import Normalizer, Transcript, joined
from noiviet.scoring.wer.matching import closest_readings

LONGEST_BRIDGE = 2  # equal words that one number can be said around: 1,5 tháng is một tháng rưỡi


def reconcile(
    reference: Transcript, hypothesis: Transcript, normalizer: Normalizer
) -> tuple[str, str] | None:
    """Both lines as normalized words, if other readings of their numbers are closer than the usual ones."""
    if reference.normalized == hypothesis.normalized:
        return None
    if list(reference.stretches.values()) == list(hypothesis.stretches.values()):
        return None
    ours, theirs, is_closer = reference.pieces.copy(), hypothesis.pieces.copy(), False
    for here, there in reversed(list(_windows(reference, hypothesis))):
        if not (normalizer.may_say_number(reference, here) and normalizer.may_say_number(hypothesis, there)):
            continue
        left, right = normalizer.graphs(reference, here), normalizer.graphs(hypothesis, there)
        kept_left, kept_right = in_common(left, right)
        if not (kept_left and kept_right):
            continue
        cut_left, cut_right = _trimmed(left, kept_left), _trimmed(right, kept_right)
        if closer := _closest(tuple(left[cut_left]), tuple(right[cut_right])):
            here, there = here[cut_left], there[cut_right]
            ours[here.start : here.stop], theirs[there.start : there.stop] = [closer[0]], [closer[1]]
            is_closer = True
    return (joined(ours), joined(theirs)) if is_closer else None


_closest = lru_cache(maxsize=1 << 10)(closest_readings)


def _windows(reference: Transcript, hypothesis: Transcript) -> Iterator[tuple[range, range]]:
    """The pieces of each side that differ and hold a number, or are next to one that is written otherwise."""
    ours, theirs = reference.stretches, hypothesis.stretches
    for edits in _differences(reference.pieces, hypothesis.pieces):
        before = ours.get(edits.src_start - 1) != theirs.get(edits.dest_start - 1)
        after = ours.get(edits.src_end) != theirs.get(edits.dest_end)
        here = range(edits.src_start - before, edits.src_end + after)
        there = range(edits.dest_start - before, edits.dest_end + after)
        if not (ours.keys().isdisjoint(here) and theirs.keys().isdisjoint(there)):
            yield here, there


def _differences(ours: list[str], theirs: list[str]) -> list[Opcode]:
    """Each run of edits."""
    runs: list[Opcode] = []
    for edit in Levenshtein.opcodes(ours, theirs):
        if edit.tag == "equal":
            continue
        if runs and edit.src_start - runs[-1].src_end <= LONGEST_BRIDGE:
            runs[-1].src_end, runs[-1].dest_end = edit.src_end, edit.dest_end
        else:
            runs.append(edit)
    return runs


def _trimmed(graphs: list[Graph], kept: list[int]) -> slice:
    """Without the pieces at each end that match nothing on the other side, however they are read."""
    # A wrong number beside them may still be part of a date or a price.
    first, last = kept[0], kept[-1]
    first -= first > 0 and _has_number(graphs[first - 1])
    last += last + 1 < len(graphs) and _has_number(graphs[last + 1])
    return slice(first, last + 1)


def _has_number(graph: Graph) -> bool:
    return any(token[0].isdecimal() for token in graph.usual)
