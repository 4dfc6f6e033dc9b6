"""Tags such as [nhạc] and <unk>. They are no speech, so the rules and the models never see them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, tee
from typing import TypeAlias

from noiviet.schemas.items import HeardWord, Item, Written
from noiviet.schemas.kinds import Kind

_EVENT = re.compile(
    r"\[[^\[\]]{0,80}\]|<[^<>\s]+>|\{[^{}]{0,80}\}|[♪♫]|(?i:ignore_time_segment_in_scoring)"
    r"|\([^()\s]+\)|\((?i:tiếng|nhạc|cười|vỗ tay)[^()]{0,60}\)"  # other brackets may hold speech
)
_MASK = "\0"
_HAS_LETTER = re.compile(r"\w").search

Words: TypeAlias = Sequence[HeardWord]
WriteEach: TypeAlias = Callable[[Iterable[Words | str]], Iterator[Written]]


def events_in(words: Words) -> set[int]:
    """The offsets of the words that are a tag, or part of one. A word with a tag stuck to it is speech."""
    text = " ".join([word.text for word in words])
    masked = _EVENT.sub(lambda tag: re.sub(r"\S", _MASK, tag[0]), text)
    if masked == text:
        return set()
    return {at for at, word in enumerate(masked.split(" ")) if _MASK in word and not _HAS_LETTER(word)}


def write_around_events(write_each: WriteEach, utterances: Iterable[Words]) -> Iterator[Written]:
    ours, theirs = tee((words, events_in(words)) for words in utterances)
    speech = ([word for at, word in enumerate(words) if at not in events] for words, events in theirs)
    for (words, events), written in zip(ours, write_each(speech), strict=True):
        yield _with_events(write_each, words, events, written) if events else written


def _with_events(write_each: WriteEach, words: Words, events: set[int], written: Written) -> Written:
    spoken = [at for at in range(len(words)) if at not in events]
    items = [item._replace(start=spoken[item.start], end=spoken[item.end - 1] + 1) for item in written.words]
    crossed = [at for item in items for at in range(item.start, item.end) if at in events]
    if cuts := [at for at in crossed if at - 1 not in events]:
        # A tag may stand for a lost word or a break, so the words on its two sides are never one number.
        parts = list(pairwise([0, *cuts, len(words)]))
        again = write_around_events(write_each, (words[start:end] for start, end in parts))
        shifts = ((start, item) for (start, _), part in zip(parts, again, strict=True) for item in part.words)
        return Written([item._replace(start=item.start + by, end=item.end + by) for by, item in shifts])
    items += [Item(words[at].text, Kind.PLAIN, at, at + 1, *words[at][1:]) for at in events]
    return Written(sorted(items, key=lambda item: item.start))
