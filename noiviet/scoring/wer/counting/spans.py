"""Following what is counted from a reference's usual reading into the one that was scored."""

from collections.abc import Sequence

from noiviet.scoring.alignment import steps
from noiviet.scoring.wer.records import Span
from noiviet.scoring.wer.regions import regions


def moved(spans: Sequence[Span], usual: list[str], reading: list[str]) -> list[Span]:
    """The count is the usual reading's, so that it never depends on the hypothesis.

    A span that is partly reworded takes in all the new wording.
    """
    changes = regions(steps(usual, reading, are_alike=True), margin=0)
    found, at, shift = [], 0, 0
    for start, end, kind in spans:
        while at < len(changes) and changes[at][0].stop <= start:
            shift, at = changes[at][1].stop - changes[at][0].stop, at + 1
        first, last = start + shift, end + shift
        for old, new in (changes[later] for later in range(at, len(changes))):
            if old.start >= end:
                break
            first = new.start if old.start <= start else first
            last = new.stop + max(end - old.stop, 0)
        found.append(Span(first, last, kind))
    return found
