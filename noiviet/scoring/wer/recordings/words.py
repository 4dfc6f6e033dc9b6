"""A track's words, without NIST's notation: `(uh)`, `{ it's / it is / @ }` and stretches to ignore."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from noiviet.errors import NoivietError
from noiviet.io.transcripts.timed import Segment
from noiviet.io.transcripts.timed.segments import spread, words_of
from noiviet.scoring.wer.recordings.timelines import Timeline

IGNORED = "ignore_time_segment_in_scoring"
NO_WORD = "@"

_NOTATION = re.compile(r"\{([^{}]*/[^{}]*)\}|(?<!\S)\(([^\s()\d]+)\)(?!\S)")
_BETWEEN_FORMS = re.compile(r"(?<!\d)/|/(?!\d)")
_BROKEN = re.compile(r"(?<!\S)[{}](?!\S)")


class Choice(NamedTuple):
    """Words of the reference that have other right forms. An empty one means that they are optional."""

    length: int
    others: list[list[str]]


class Word(NamedTuple):
    text: str
    segment: Segment
    middle: float | None = None  # in seconds; estimated, where only its segment has times
    is_doubtful: bool = False  # it is scored only if the other side has it there
    choice: Choice | None = None  # that begins here


def words_in(track: list[Segment], timeline: Timeline) -> list[Word]:
    words: list[Word] = []
    for segment in track:
        words += [Word(text, segment, is_doubtful=True) for text in segment.heading.split()]
        if timeline.form in ("stm", "ctm"):
            said = list(_without_notation(segment, timeline.name))
        else:
            said = [(text, None) for text in words_of(segment.text)]
        middles = _middles([text for text, _ in said], segment)
        words += [Word(text, segment, at, False, it) for (text, it), at in zip(said, middles, strict=True)]
    return words


def doubt_ignored(words: list[Word], reference: list[Segment], name: str) -> list[Word]:
    """Marks a hypothesis's words whose midpoints lie in a stretch that the reference says to ignore."""
    ignored = sorted((it.start or 0, it.end or 0) for it in reference if _is_ignored(it))
    if not ignored:
        return words
    if any(word.segment.start is None for word in words):
        raise NoivietError(f"{name} has no times, so its words cannot be left out where {IGNORED} asks")
    starts, ends = [start for start, _ in ignored], [-1.0, *accumulate((end for _, end in ignored), max)]
    return [
        word._replace(is_doubtful=True)
        if word.middle is not None and word.middle <= ends[bisect_right(starts, word.middle)]
        else word
        for word in words
    ]


def _is_ignored(segment: Segment) -> bool:
    return segment.text.lower() == IGNORED


def _middles(texts: list[str], segment: Segment) -> list[float | None]:
    if segment.start is None or segment.end is None or not texts:
        return [None] * len(texts)
    times = [(segment.start, segment.end)] if len(texts) == 1 else spread(texts, segment.start, segment.end)
    return [(start + end) / 2 for start, end in times]


def _without_notation(segment: Segment, name: str) -> Iterator[tuple[str, Choice | None]]:
    """Of several forms, the first that has words stands for them all."""
    parts = _NOTATION.split("" if _is_ignored(segment) else " ".join(words_of(segment.text)))
    for at in range(0, len(parts), 3):
        if _BROKEN.search(parts[at]):
            raise NoivietError(f"{name}, line {segment.line}: expected {{ one form / another }}, not nested")
        yield from ((text, None) for text in parts[at].split())
        if at + 1 < len(parts):
            alternation, optional = parts[at + 1 : at + 3]
            listed = (
                _BETWEEN_FORMS.split(alternation) if alternation else [f"({optional})", optional, NO_WORD]
            )
            forms = ([word for word in form.split() if word != NO_WORD] for form in listed)
            first, *others = sorted(forms, key=lambda form: not form)
            yield from (
                (text, None if place else Choice(len(first), others)) for place, text in enumerate(first)
            )
