"""A stretch of one speaker's words, with its times."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise


@dataclass(frozen=True, slots=True)
class Segment:
    line: int  # in its file; in JSON, its number among the segments
    text: str  # without markup
    start: float | None  # seconds
    end: float | None
    recording: str = ""
    channel: str = ""
    speaker: str = ""
    opens_turn: bool = False  # as a dash does, which shows a new speaker but names none
    confidence: float | None = None
    label: str = ""  # STM's, such as o,f0,female
    heading: str = ""  # the dash or `Lan:` before a subtitle's text


def spread(texts: Sequence[str], start: float, end: float) -> Iterator[tuple[float, float]]:
    """Times for words that have only the times of them all, by their lengths."""
    lengths = [0, *accumulate(len(text) + 1 for text in texts)]
    return pairwise(start + (end - start) * length / lengths[-1] for length in lengths)


def words_of(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "").split()
