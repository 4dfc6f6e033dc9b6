"""Lines running text up with the words heard, at the words that it copies."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from noiviet.model.streaming.heard_words import Word, key_of
from noiviet.normalizers.text import number_words as known


class Stretch(NamedTuple):
    """A copied word, or all that stands between two. One of its sides may be empty."""

    written: Sequence[str]
    words: Sequence[Word]


def stretches(written: Sequence[str], words: Sequence[Word], *, is_whole: bool = True) -> list[Stretch]:
    """Unless the text is whole, they end at its last copied word."""
    edges = [(0, 0)]
    for wrote, heard in _copies(written, words):
        edges += (wrote, heard), (wrote + 1, heard + 1)
    if is_whole:
        edges.append((len(written), len(words)))
    return [Stretch(written[a:b], words[c:d]) for (a, c), (b, d) in pairwise(dict.fromkeys(edges))]


def _copies(written: Sequence[str], words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """Where a word stands in both. A number word is no such place, as it may be part of a longer number."""
    matcher = SequenceMatcher(None, list(map(key_of, written)), [word.key for word in words], autojunk=False)
    for block in matcher.get_matching_blocks():
        for step in range(block.size):
            if words[block.b + step].key not in known.EVERY:
                yield block.a + step, block.b + step
