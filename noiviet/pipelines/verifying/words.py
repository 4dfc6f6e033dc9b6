"""The promises about a row's words, and about what its spans say."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pyarrow.compute as pc

from noiviet.combining.traces import imported_rows
from noiviet.normalizers.numerals import agrees
from noiviet.pipelines.verifying.columns import Columns, Mask, Numbers, Side
from noiviet.pipelines.verifying.problem import Fault
from noiviet.pipelines.verifying.traits import Trait
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS, Kind


def words_are_clean(columns: Columns) -> Iterator[Fault]:
    for side in (columns.spoken, columns.written):
        yield from _words(side, side.lacks(Trait.WORD), "is not a printable NFC word between single spaces")
        yield from _words(side, side.lacks(Trait.TONE_PLACED), "has its tone mark in another style")


def spoken_is_letters(columns: Columns) -> Iterator[Fault]:
    return _words(columns.spoken, columns.spoken.lacks(Trait.SPOKEN), "is not lower-case letters")


def transcript_is_words(columns: Columns) -> Iterator[Fault]:
    return _words(columns.spoken, columns.spoken.lacks(Trait.HEARD), "is not lower-case letters or digits")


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
    """A user's own pairs may spell a name in any way."""
    respelled = columns.are(Kind.FOREIGN) & ~imported_rows(columns.batch)[columns.span_rows]
    illegal = _lacking(columns.spoken, respelled, Trait.SYLLABLE)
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
