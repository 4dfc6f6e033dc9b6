"""Carrying a pair's tags and spans over to a transcript of it."""

from collections.abc import Sequence

from noiviet.schemas.pair import Pair, Span, Tag
from noiviet.scoring.alignment import columns

_OUTSIDE, _BEGIN, _INSIDE = Tag.OUTSIDE.value, Tag.BEGIN.value, Tag.INSIDE.value  # slow to look up


def carry_over(pair: Pair, transcript: str) -> Pair:
    """The pair with the transcript as its spoken side, by the cheapest alignment of their words."""
    spoken, heard = pair.spoken.split(), transcript.split()
    return moved(pair, heard, [place for word, place in columns(spoken, heard) if word is not None])


def moved(pair: Pair, heard: Sequence[str], places: Sequence[int | None]) -> Pair:
    """The pair with `heard` as its spoken side. `places` has each spoken word's place there, or None if lost.

    A span runs from its first word that is left to its last, so a word added inside joins it and one added at
    its edge does not. A span whose words were all lost stays, empty, so that its loss can be scored.
    """
    if len(heard) == len(places) and None not in places:  # every word is where it was
        return Pair(" ".join(heard), pair.written, pair.tags, pair.spans)
    tags = [_OUTSIDE] * len(heard)
    spans = []
    for span in pair.spans:
        left = places[span.spoken_start : span.spoken_end]
        if None in left:
            left = [place for place in left if place is not None]
        if left and (start := left[0]) is not None and (last := left[-1]) is not None:
            end, tags[start] = last + 1, _BEGIN
            if last > start:
                tags[start + 1 : end] = [_INSIDE] * (last - start)
        else:
            start = end = 1 + max((p for p in places[: span.spoken_start] if p is not None), default=-1)
        has_moved = start != span.spoken_start or end != span.spoken_end
        spans.append(Span(start, end, span.written_start, span.written_end, span.kind) if has_moved else span)
    return Pair(" ".join(heard), pair.written, tags, spans)
