"""Which of a group's sentences become rows. The choice is the same in every style, and so are the splits."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from noiviet.normalizers.sentences.keys import key_hashes, letters_of
from noiviet.normalizers.style import Style
from noiviet.normalizers.text.columns import Flags, Hashes

# It shows the fewest differences, so sentences that any style writes alike are alike in this one.
PLAINEST = Style(time="8:30", large="2.500.000", small_numbers="digits", abbreviations="none")


@dataclass(frozen=True, slots=True)
class Sorted:
    is_duplicate: Flags
    has_room: Flags


def sort_out(
    hashes: Hashes,
    sources: pa.StringArray,
    written: pa.StringArray,
    rewrite: Callable[[pa.StringArray, Style], pa.StringArray],
    limit: int,
) -> Sorted:
    """The sentences are accepted ones, in order. What is `written` decides only if the others miss a twin."""
    result = Sorted(np.zeros(len(hashes), bool), np.ones(len(hashes), bool))
    repeats = np.flatnonzero(hashes[1:] == hashes[:-1])
    if not len(grouped := np.union1d(repeats, repeats + 1)):
        return result
    sides = [sources.take(grouped), rewrite(sources.take(grouped), PLAINEST), written.take(grouped)]
    texts = zip(*(side.to_pylist() for side in sides), strict=True)
    letters = zip(*(key_hashes(side, 0, letters_of).tolist() for side in sides), strict=True)
    seen: set[tuple[int, str]] = set()
    rows: Counter[tuple[int, int]] = Counter()
    for at, own_texts, own_letters in zip(grouped.tolist(), texts, letters, strict=True):
        if not seen.isdisjoint(enumerate(own_texts)):
            result.is_duplicate[at] = True
        elif any(rows[key] >= limit for key in enumerate(own_letters)):
            result.has_room[at] = False
        else:
            seen.update(enumerate(own_texts))
            rows.update(enumerate(own_letters))
    return result
