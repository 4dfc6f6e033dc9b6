"""What the encoder says of each word: its tag, and with heads its span's kind, its case and its mark."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

from noiviet.model.systems import System
from noiviet.normalizers.text.characters import LOWER, UPPER
from noiviet.schemas.kinds import MARKS, SENTENCE_ENDS, Kind
from noiviet.schemas.pair import Pair, Tag

IGNORED = -100
KINDS = tuple(Kind)  # for a new model, which stores their names, so that `Kind` may grow in any order
FIRST_KINDS = (  # by label, in the models that store no list of their own
    "plain cardinal ordinal decimal percent date time fraction range score money measure roman digits code "
    "electronic symbol abbreviation foreign"
)
FEWEST_KIND_LABELS = 32  # stored models have this many, some of them spare
CASES: tuple[Callable[[str], str], ...] = (str, lambda word: word[:1].upper() + word[1:], str.upper)
ENDINGS = ("", *MARKS)
FORMS = 128  # classes, which forms share by their hashes

_FORM_PARTS = {
    "a": re.compile(f"[{LOWER}]+"),
    "A": re.compile(f"[{UPPER}](?:(?<=[{UPPER}]{{2}})[{UPPER}]+)?"),  # at most two in a row
    "0": re.compile(r"\d(?:(?<=\d{5})\d+)?"),  # at most five
}


class Label(NamedTuple):
    """A class for each of the tagger's heads."""

    tag: int
    kind: int = IGNORED
    case: int = IGNORED
    mark: int = 0
    form: int = IGNORED  # of the span that it ends


_label = cache(Label)  # there are few, and finding one is faster than making it
UNCHANGED = Label(Tag.OUTSIDE, case=0)


@dataclass(slots=True)
class Rewrite:
    """Spoken words `start:end`, and what stands for them."""

    start: int
    end: int
    text: str


class Labelling(NamedTuple):
    labels: list[Label]  # one for each spoken word
    rewrites: list[Rewrite]  # the spans that are left for the decoder or the rules


def head_sizes(system: System, kinds: Sequence[str]) -> list[int]:
    sizes = Label(len(Tag), max(len(kinds), FEWEST_KIND_LABELS), len(CASES), len(ENDINGS), FORMS)
    return list(sizes if system.chooses else sizes[:-1] if system.heads else sizes[:1])


@lru_cache(1 << 14)
def form_of(written: str) -> int:
    """What tells a span's candidates apart: 23 from 2-3, and Mike from MAI. Its digits and letters do not."""
    for stand_in, pattern in _FORM_PARTS.items():
        written = pattern.sub(stand_in, written)
    return crc32(written.encode()) % FORMS


def kind_of(name: str) -> Kind:
    """A model from a later noiviet may know more kinds, whose spans are then left as they were heard."""
    return Kind(name) if name in KINDS else Kind.PLAIN


@cache
def kinds_by_label(names: tuple[str, ...]) -> list[Kind]:
    return [*map(kind_of, names), *[Kind.PLAIN] * (FEWEST_KIND_LABELS - len(names))]


def label_words(pair: Pair, heads: bool, kinds: Sequence[str] = KINDS) -> Labelling:
    spoken, written = pair.spoken.split(), pair.written.split()
    labels = [UNCHANGED] * len(spoken)
    rewrites = []
    for span in pair.spans:
        start, end = span.spoken_start, span.spoken_end
        if start == end:  # a recognizer dropped it
            continue
        text, mark = " ".join(written[span.written_start : span.written_end]), 0
        if heads:
            text, mark = _split_mark(text)
            if end - start == 1 and (case := _case_between(spoken[start], text)) is not None:
                labels[start] = _label(Tag.OUTSIDE, case=case, mark=mark)
                continue
        kind = kinds.index(span.kind)
        labels[start:end] = [_label(Tag.INSIDE, kind)] * (end - start)
        labels[end - 1] = _label(Tag.INSIDE, kind, mark=mark, form=form_of(text))
        labels[start] = _label(
            Tag.BEGIN, kind, int(text[:1].isupper()), labels[start].mark, labels[start].form
        )
        rewrites.append(Rewrite(start, end, text))
    return Labelling(labels, rewrites)


def without_opening_capitals(labels: list[Label]) -> list[Label]:
    """A sentence's first word gets its capital from the mark before it, so that the two always agree."""
    marks = [ENDINGS.index("."), *(label.mark for label in labels)]
    return [
        label._replace(case=IGNORED) if label.case == 1 and ENDINGS[mark] in SENTENCE_ENDS else label
        for label, mark in zip(labels, marks, strict=False)
    ]


def _split_mark(written: str) -> tuple[str, int]:
    """The text without its last mark, and that mark's label."""
    if len(written) > 1 and written[-1] in MARKS:
        return written[:-1], ENDINGS.index(written[-1])
    return written, 0


def _case_between(spoken: str, written: str) -> int | None:
    """The label of the case that turns one into the other, if any does."""
    for label, case in enumerate(CASES):
        if case(spoken) == written:
            return label
    return None
