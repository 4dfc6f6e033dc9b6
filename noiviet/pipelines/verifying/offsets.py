"""The promises about a row's offsets and tags: that they align its two sides."""

from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from noiviet.pipelines.verifying.columns import Columns, Mask
from noiviet.pipelines.verifying.problem import Fault
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Tag


def spans_are_in_order(columns: Columns) -> Iterator[Fault]:
    rows = columns.span_rows
    yield from _offsets(columns, ~columns.are(*Kind), "its kind is unknown")
    for side in (columns.spoken, columns.written):
        is_beyond = (side.starts < side.bounds[rows]) | (side.ends > side.bounds[rows + 1])
        yield from _offsets(columns, is_beyond | (side.starts > side.ends), f"it is not within {side.name}")
        overlaps = (side.starts < np.roll(side.ends, 1)) & (np.diff(rows, prepend=-1) == 0)
        yield from _offsets(columns, overlaps, f"in {side.name} it starts before the span before it ends")


def spans_have_words(columns: Columns) -> Iterator[Fault]:
    for side in (columns.spoken, columns.written):
        yield from _offsets(columns, side.starts == side.ends, f"it has no {side.name} words")


def each_word_has_a_tag(columns: Columns) -> Iterator[Fault]:
    tags, words = np.asarray(pc.list_value_length(columns.batch["tags"])), np.diff(columns.spoken.bounds)
    for row in np.flatnonzero(tags != words):
        yield Fault(row, f"{tags[row]} tags for {words[row]} words")


def tags_follow_spans(columns: Columns) -> Iterator[Fault]:
    side, tags = columns.spoken, np.asarray(columns.batch["tags"].flatten())
    expected = ~side.outside() * np.int8(Tag.INSIDE)
    expected[side.starts[side.starts < side.ends]] = Tag.BEGIN
    wrong = np.flatnonzero(tags != expected)
    for at, row in zip(wrong, side.rows_of(wrong), strict=True):
        word = f"word {at - side.bounds[row]} ({side.word(int(at))!r})"
        yield Fault(row, f"wrong tag: {word} has {tags[at]}, but the spans make it {expected[at]}")


def gaps_have_one_length(columns: Columns) -> Iterator[Fault]:
    """Before each span and at a row's end, both sides have had the same number of words outside spans."""
    spoken, written, rows = columns.spoken, columns.written, columns.span_rows
    growth = (spoken.ends - spoken.starts) - (written.ends - written.starts)
    grown = np.concatenate([[0], np.cumsum(growth)])
    first_spans = np.searchsorted(rows, np.arange(len(spoken.bounds)))
    shift = spoken.bounds - written.bounds - grown[first_spans]
    is_shifted = spoken.starts - written.starts - grown[:-1] != shift[rows]
    yield from _offsets(columns, is_shifted, "the sides have different numbers of words just before it")
    for row in np.flatnonzero(np.diff(shift)):
        yield Fault(row, "bad offset: the sides have different numbers of words after the last span")


def words_outside_are_identical(columns: Columns) -> Iterator[Fault]:
    spoken, written = columns.spoken, columns.written
    said, shown = np.flatnonzero(spoken.outside()), np.flatnonzero(written.outside())
    differ = spoken.codes[said] != written.codes[shown]
    for a, b, row in zip(said[differ], shown[differ], spoken.rows_of(said[differ]), strict=True):
        yield Fault(row, f"outside any span, {written.word(b)!r} is spoken as {spoken.word(a)!r}")


def _offsets(columns: Columns, wrong: Mask, complaint: str) -> Iterator[Fault]:
    for span in np.flatnonzero(wrong):
        fields = "spoken {spoken_start}:{spoken_end}, written {written_start}:{written_end}, {kind!r}"
        described = fields.format_map(columns.batch["spans"].flatten()[span].as_py())
        yield Fault(columns.span_rows[span], f"bad offset or kind in the span ({described}): {complaint}")
