"""The parts of two aligned lines that differ."""

from collections.abc import Iterable
from sys import maxsize


def regions(
    edits: Iterable[tuple[str, int, int]], margin: int, longest: int = maxsize
) -> list[tuple[slice, slice]]:
    """Each side's words around each run of edits, with `margin` right words at both ends.

    Runs whose margins touch are one region, until it has about `longest` words. No two regions overlap.
    """
    runs: list[list[int]] = []
    for operation, here, there in edits:
        ends = [here + (operation != "insert"), there + (operation != "delete")]
        if runs and _continues(runs[-1], here, there, margin, longest):
            runs[-1][2:] = ends
        else:
            runs.append([here, there, *ends])
    found = []
    taken = 0
    for at, (here, there, our_end, their_end) in enumerate(runs, 1):
        before = min(margin, here - taken)
        after = min(margin, runs[at][0] - our_end) if at < len(runs) else margin
        taken = our_end + after
        found.append((slice(here - before, taken), slice(there - before, their_end + after)))
    return found


def _continues(run: list[int], here: int, there: int, margin: int, longest: int) -> bool:
    """A long region ends at its next right word, or at twice the length if none comes."""
    our_start, their_start, our_end, _ = run
    length = max(here - our_start, there - their_start)
    return length < 2 * longest if here == our_end else length < longest and here - our_end <= 2 * margin
