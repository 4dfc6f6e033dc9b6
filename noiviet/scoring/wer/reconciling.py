"""Reading two transcripts' numbers in the ways that agree best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Levenshtein, Opcode

from noiviet.scoring.wer.lattices.graph import Graph
from noiviet.scoring.wer.lattices.reach import in_common
from noiviet.scoring.wer.lattices.transcript import Normalizer, Transcript, joined
from noiviet.scoring.wer.matching import closest_readings

LONGEST_BRIDGE = 2  # equal words that one number can be said around: 1,5 tháng is một tháng rưỡi


@dataclass(slots=True)
class Window:
    """The pieces of a pair around a difference, and every reading of each."""

    pair: int
    here: range
    there: range
    ours: tuple[Graph, ...]
    theirs: tuple[Graph, ...]

    def narrow(self) -> bool:
        """Leave out the ends that match nothing. False if only the usual readings can match."""
        kept_ours, kept_theirs = in_common(self.ours, self.theirs)
        if not (kept_ours and kept_theirs):
            return False
        left, right = _trimmed(self.ours, kept_ours), _trimmed(self.theirs, kept_theirs)
        self.here, self.ours = self.here[left], self.ours[left]
        self.there, self.theirs = self.there[right], self.theirs[right]
        return True


def reconcile(
    pairs: Sequence[tuple[Transcript, Transcript]], normalizer: Normalizer
) -> dict[int, tuple[str, str]]:
    """By place, the pairs whose numbers have closer readings than the usual ones, as normalized words."""
    windows = [
        Window(pair, here, there, normalizer.graphs(ours, here), normalizer.graphs(theirs, there))
        for pair, (ours, theirs) in enumerate(pairs)
        for here, there in _windows(ours, theirs)
        if normalizer.may_say_number(ours, here) and normalizer.may_say_number(theirs, there)
    ]
    reread: dict[int, tuple[list[str], list[str]]] = {}
    for window in reversed(list(filter(Window.narrow, windows))):
        if closer := _closest(window.ours, window.theirs):
            if window.pair not in reread:
                reference, hypothesis = pairs[window.pair]
                reread[window.pair] = reference.pieces.copy(), hypothesis.pieces.copy()
            (left, right), here, there = reread[window.pair], window.here, window.there
            left[here.start : here.stop], right[there.start : there.stop] = [closer[0]], [closer[1]]
    return {pair: (joined(left), joined(right)) for pair, (left, right) in reread.items()}


_closest = lru_cache(maxsize=1 << 10)(closest_readings)


def _windows(reference: Transcript, hypothesis: Transcript) -> Iterator[tuple[range, range]]:
    """The pieces of each side that differ and hold a number, or are next to one that is written otherwise."""
    ours, theirs = reference.stretches, hypothesis.stretches
    if list(ours.values()) == list(theirs.values()) or reference.normalized == hypothesis.normalized:
        return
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


def _trimmed(graphs: Sequence[Graph], kept: list[int]) -> slice:
    """Without the pieces at each end that match nothing on the other side, however they are read."""
    # A wrong number beside them may still be part of a date or a price.
    first, last = kept[0], kept[-1]
    first -= first > 0 and _has_number(graphs[first - 1])
    last += last + 1 < len(graphs) and _has_number(graphs[last + 1])
    return slice(first, last + 1)


def _has_number(graph: Graph) -> bool:
    return any(token[0].isdecimal() for token in graph.usual)
