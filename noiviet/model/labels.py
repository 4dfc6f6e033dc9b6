"""What the encoder says of each word: its tag, and with heads its span's kind, its case and its mark."""

from collections.abc import Callable
from dataclasses import dataclass

from noiviet.schemas.kinds import MARKS, Kind
from noiviet.schemas.pair import Pair, Tag

IGNORED = -100
KIND_ROOM = 32  # so that new kinds do not change the network's shape
# Stored models know a kind by its place here, so new ones go last.
KINDS = tuple(
    map(
        Kind,
        [
            "plain",
            "cardinal",
            "ordinal",
            "decimal",
            "percent",
            "date",
            "time",
            "fraction",
            "range",
            "score",
            "money",
            "measure",
            "roman",
            "digits",
            "code",
            "electronic",
            "symbol",
            "abbreviation",
            "foreign",
        ],
    )
)
CASES: tuple[Callable[[str], str], ...] = (str, lambda word: word[:1].upper() + word[1:], str.upper)
ENDINGS = ("", *MARKS)
LABEL_SIZES = (len(Tag), KIND_ROOM, len(CASES), len(ENDINGS))


Label = tuple[int, int, int, int]  # a row of the batch's array: tag, kind, case, mark
UNCHANGED: Label = (Tag.OUTSIDE, IGNORED, 0, 0)


@dataclass(slots=True)
class Rewrite:
    """Spoken words `start:end`, and what stands for them."""

    start: int
    end: int
    text: str


def kind_of(label: int) -> Kind:
    return KINDS[label] if label < len(KINDS) else Kind.PLAIN


def label_words(pair: Pair, heads: bool) -> tuple[list[Label], list[Rewrite]]:
    """Each spoken word's label, and the spans that are left for the decoder or the rules."""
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
            case = _case_between(spoken[start], text) if end - start == 1 else None
            if case is not None:
                labels[start] = (Tag.OUTSIDE, IGNORED, case, mark)
                continue
        kind = KINDS.index(span.kind)
        labels[start:end] = [(Tag.INSIDE, kind, IGNORED, 0)] * (end - start)
        labels[end - 1] = (Tag.INSIDE, kind, IGNORED, mark)
        labels[start] = (Tag.BEGIN, kind, int(text[:1].isupper()), labels[start][3])
        rewrites.append(Rewrite(start, end, text))
    return labels, rewrites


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
