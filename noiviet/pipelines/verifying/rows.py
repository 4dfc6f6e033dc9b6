"""The promises about one row. Each check may assume that the row passed those before it."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.normalizers.numerals import agrees
from noiviet.pipelines.verifying.columns import Columns, Mask, Numbers, Side
from noiviet.pipelines.verifying.problem import Fault
from noiviet.pipelines.verifying.traits import Trait
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS, Kind
from noiviet.schemas.pair import Tag

Check: TypeAlias = Callable[[Columns], Iterator[Fault]]


def check_rows(batch: pa.RecordBatch, checks: Sequence[Check], spoken_column: str) -> Iterator[Fault]:
    """The first fault of each row. The batch must have no nulls."""
    for done, check in enumerate(checks if len(batch) else ()):
        if done == 0:
            columns = Columns.of(batch, spoken_column)
        faults: dict[int | np.integer, Fault] = {}
        for fault in check(columns):
            if faults.setdefault(fault.row, fault) is fault:
                yield fault
        if faults:
            sound = np.setdiff1d(np.arange(len(batch)), list(faults))
            for fault in check_rows(batch.take(sound), checks[done + 1 :], spoken_column):
                yield Fault(sound[fault.row], fault.message)
            return


def words_are_clean(columns: Columns) -> Iterator[Fault]:
    for side in (columns.spoken, columns.written):
        yield from _words(side, side.lacks(Trait.WORD), "is not a printable NFC word between single spaces")
        yield from _words(side, side.lacks(Trait.TONE_PLACED), "has its tone mark in another style")


def spoken_is_letters(columns: Columns) -> Iterator[Fault]:
    return _words(columns.spoken, columns.spoken.lacks(Trait.SPOKEN), "is not lower-case letters")


def transcript_is_words(columns: Columns) -> Iterator[Fault]:
    return _words(columns.spoken, columns.spoken.lacks(Trait.HEARD), "is not lower-case letters or digits")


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


def plain_spans_are_plain(columns: Columns) -> Iterator[Fault]:
    spoken, written, vocabulary = columns.spoken, columns.written, columns.written.vocabulary
    bare = pc.index_in(pc.utf8_lower(pc.utf8_rtrim(vocabulary, MARKS)), vocabulary).fill_null(-1).to_numpy()
    said, shown = spoken.codes[spoken.starts], written.codes[written.starts]
    is_one_word = (spoken.ends - spoken.starts == 1) & (written.ends - written.starts == 1)
    looks_plain, is_plain = is_one_word & (bare[shown] == said), columns.are(Kind.PLAIN)
    yield from _spans(columns, is_plain & ~looks_plain, "is not one word that differs by case or a mark")
    yield from _spans(columns, is_one_word & (said == shown), "is the same on both sides")
    yield from _spans(columns, looks_plain & ~is_plain, "differs only by case or a mark, so it is plain")


def marks_are_the_four(columns: Columns) -> Iterator[Fault]:
    side, is_semiotic = columns.written, columns.are(*SEMIOTIC_KINDS)
    for spans, trait in ((is_semiotic, Trait.TOKEN), (~is_semiotic, Trait.NAME)):
        yield from _words(side, _lacking(side, spans, trait), f"has a mark that is not one final {MARKS}")


def foreign_words_are_syllables(columns: Columns) -> Iterator[Fault]:
    illegal = _lacking(columns.spoken, columns.are(Kind.FOREIGN), Trait.SYLLABLE)
    return _words(columns.spoken, illegal, "in a foreign span is not a Vietnamese syllable")


def numbers_parse_back(columns: Columns) -> Iterator[Fault]:
    written = columns.written
    is_number = columns.are(Kind.ROMAN)
    is_number[np.searchsorted(written.ends, np.flatnonzero(~written.lacks(Trait.DIGIT)), side="right")] = True
    is_number &= ~columns.are(Kind.FOREIGN)  # only a user's lexicon gives such a word digits: 7up
    sides = pc.utf8_rtrim(written.texts(is_number), MARKS), columns.spoken.texts(is_number)
    distinct = pc.binary_join_element_wise(*sides, "\t").dictionary_encode()
    verdicts = np.fromiter(map(_agrees, distinct.dictionary.to_pylist()), np.bool_)
    is_number[is_number] = ~verdicts[np.asarray(distinct.indices)]
    return _spans(columns, is_number, "does not parse back to its digits")


@lru_cache(maxsize=1 << 19)
def _agrees(sides: str) -> bool:
    return agrees(*sides.split("\t"))


def _lacking(side: Side, spans: Mask, trait: Trait) -> Mask:
    """Whether each word is in one of the spans and lacks the trait."""
    chosen = np.zeros(len(side.codes), np.bool_)
    chosen[side.words_in(spans)] = True
    return chosen & side.lacks(trait)


def _words(side: Side, wrong: Mask, complaint: str) -> Iterator[Fault]:
    words: Numbers = np.flatnonzero(wrong)
    for at, row in zip(words, side.rows_of(words), strict=True):
        yield Fault(row, f"the {side.name} word {side.word(at)!r} {complaint}")


def _spans(columns: Columns, wrong: Mask, complaint: str) -> Iterator[Fault]:
    for span in np.flatnonzero(wrong):
        yield Fault(columns.span_rows[span], f"{columns.describe(int(span))} {complaint}")


def _offsets(columns: Columns, wrong: Mask, complaint: str) -> Iterator[Fault]:
    for span in np.flatnonzero(wrong):
        fields = "spoken {spoken_start}:{spoken_end}, written {written_start}:{written_end}, {kind!r}"
        described = fields.format_map(columns.batch["spans"].flatten()[span].as_py())
        yield Fault(columns.span_rows[span], f"bad offset or kind in the span ({described}): {complaint}")
