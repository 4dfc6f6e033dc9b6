"""Lines or articles in, cleaned sentences out. A cleaned sentence is its row's `written`."""

import re
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.normalizers import columns, lexicon, privacy
from noiviet.normalizers.characters import UPPER
from noiviet.normalizers.cleaning import Mark, Piece, clean
from noiviet.normalizers.columns import Flags, Hashes, Ints, Words
from noiviet.normalizers.memo import Memo

# What the gaps on either side of a word need to know about it, one bit each, above the bits of its mark.
MARK_BITS = 0b1111
WORD, CAPITAL, LOWER_CASE, NUMBER, DIGIT, ROMAN, QUANTITY, SHORTENED = (1 << bit for bit in range(4, 12))
OPENER, PERCENT, METRES, POWER, PERSONAL, GROUP = (1 << bit for bit in range(12, 18))

_LETTER_SHAPES = {
    CAPITAL: re.compile(f"[a-z]?[{UPPER}]"),
    ROMAN: re.compile(r"[IVX]+(?:/\d+)?$"),
    SHORTENED: re.compile(rf"(?:[{UPPER}][ghr]{{0,2}}\.)*[{UPPER}][ghr]{{0,2}}$"),  # initials
    METRES: re.compile(r"(?:.*[\d/])?[ck]?m$"),
}
_OTHER_SHAPES = {
    NUMBER: re.compile(r"[$€£]?\d"),
    DIGIT: re.compile(r".*\d"),
    PERCENT: re.compile("%"),
    POWER: re.compile(r"[23](?:/\D.*)?$"),
    PERSONAL: privacy.CLUE,
    GROUP: privacy.GROUP,
}


class Gap(IntEnum):
    """What is written after a word. Those from `LAST_PERIOD` on end the sentence."""

    SPACE = 0
    NOTHING = 1
    PLUS = 2
    SLASH = 3
    DASH = 4
    COMMA = 5
    PERIOD = 6
    EXCLAMATION = 7
    QUESTION = 8
    LAST_PERIOD = 9
    LAST_EXCLAMATION = 10
    LAST_QUESTION = 11


_GAP_TEXTS = (" ", "", " + ", "/", " - ", ", ", ". ", "! ", "? ", ".", "!", "?")
# By mark, from `Mark.NONE` to `Mark.QUESTION`.
_INNER_GAPS = np.array(
    [Gap.SPACE, Gap.PLUS, *[Gap.COMMA] * 4, Gap.PERIOD, Gap.EXCLAMATION, Gap.QUESTION], np.int8
)
_LAST_GAPS = np.array([*[Gap.LAST_PERIOD] * 7, Gap.LAST_EXCLAMATION, Gap.LAST_QUESTION], np.int8)


@dataclass(frozen=True, slots=True)
class Sentences:
    text: pa.StringArray
    line: Ints  # the input line that each came from
    key_hash: Hashes


def prepare(lines: pa.StringArray, *, seed: int, stand_ins: bool) -> Sentences:
    """Split lines into cleaned sentences; with `stand_ins`, replace their personal data too."""
    fields, ids, line_offsets = _cleaned(Words.split(lines))
    traits = columns.int32s(fields.take(columns.numbers(np.arange(2, len(fields), 3))).cast(pa.int32()))
    ids, traits, line_offsets = _join_lone_marks(ids, traits[ids], line_offsets)
    gaps = _gaps(traits, line_offsets)
    ends = np.flatnonzero(gaps >= Gap.LAST_PERIOD)
    offsets = np.concatenate([[0], ends + 1])

    parts = np.empty(2 * len(ids), np.int32)
    parts[::2], parts[1::2] = 3 * ids + len(_GAP_TEXTS), gaps
    text = columns.concatenate(pa.concat_arrays([columns.strings(_GAP_TEXTS), fields]), parts, 2 * offsets)
    key_hash = columns.hashes(columns.concatenate(fields, 3 * ids + 1, offsets), seed)
    if stand_ins and len(suspects := np.unique(np.searchsorted(ends, _clues(traits, gaps)))):
        text = _replace_personal_data(text, key_hash, suspects, seed)
    return Sentences(text, np.searchsorted(line_offsets, ends, side="right") - 1, key_hash)


def key_hashes(written: pa.StringArray, seed: int) -> Hashes:
    """The seeded hash of each sentence's key: its letters, lower-cased."""
    words = Words.split(written)
    letters = columns.strings([_letters(word) for word in words.vocabulary])
    return columns.hashes(columns.concatenate(letters, words.ids, words.offsets), seed)


def _letters(word: str) -> str:
    return (word if word.isalpha() else "".join(filter(str.isalpha, word))).lower()


def _cleaned(raw: Words) -> tuple[pa.StringArray, Ints, Ints]:
    """The fields of the pieces that the distinct words clean into; every piece's id; the lines' offsets."""
    records = columns.encoded_strings(list(map(_RECORDS.__getitem__, raw.vocabulary)))
    fields = pc.split_pattern(records, " ")
    firsts = columns.int32s(fields.offsets) // 3
    counts = np.diff(firsts)[raw.ids]
    offsets = columns.offsets_of(counts)
    ids = np.repeat(firsts[raw.ids] - offsets[:-1], counts)
    ids += np.arange(len(ids), dtype=np.int32)
    return fields.values, ids, offsets[raw.offsets]


def _record(raw: str) -> bytes:
    """Three fields a piece: its word, its letters and its traits. As one string, Arrow can unpack it."""
    pieces = clean(raw) or [Piece("", Mark.NONE)]
    return " ".join([f"{word} {_letters(word)} {_traits(word) | mark}" for word, mark in pieces]).encode()


_RECORDS = Memo(_record, limit=1 << 19)


def _traits(word: str) -> int:
    if not word:
        return 0
    traits = WORD | (LOWER_CASE if word[0].islower() else 0)
    for trait, shape in (_LETTER_SHAPES if word.isalpha() else _LETTER_SHAPES | _OTHER_SHAPES).items():
        if shape.match(word):
            traits |= trait
    if word.rpartition(".")[2] in lexicon.word_list("titles"):
        traits |= SHORTENED
    if word in lexicon.word_list("openers"):
        traits |= OPENER
    if word.partition("/")[0] in lexicon.word_list("quantities") or word in lexicon.units():
        traits |= QUANTITY
    return traits


def _join_lone_marks(ids: Ints, traits: Ints, line_offsets: Ints) -> tuple[Ints, Ints, Ints]:
    """Give each mark that stands alone to the word before it in its line."""
    is_word = traits >= WORD
    lone = np.flatnonzero(~is_word)
    marks = traits[lone]
    word_offsets = line_offsets - np.searchsorted(lone, line_offsets)
    owners = lone - np.arange(len(lone)) - 1
    in_line = owners >= word_offsets[np.searchsorted(line_offsets, lone, side="right") - 1]
    owners, traits = owners[in_line], traits[is_word]
    np.maximum.at(traits, owners, traits[owners] & ~MARK_BITS | marks[in_line])
    return ids[is_word], traits, word_offsets


def _gaps(traits: Ints, line_offsets: Ints) -> Ints:
    """What to write after each word, from its mark and the words around."""
    last = line_offsets[1:][np.diff(line_offsets) > 0] - 1
    # With a mark on each line's last word, no rule below looks from one line into another.
    traits[last] = np.maximum(traits[last], traits[last] & ~MARK_BITS | Mark.PERIOD)
    gaps = np.zeros(len(traits), np.int8)
    gaps[_split_units(traits)] = Gap.NOTHING

    at = np.flatnonzero(_has(traits[:-1], MARK_BITS))
    this, following = traits[at], traits[at + 1]
    mark = this & MARK_BITS
    chosen = _INNER_GAPS[mark]
    per_unit = _has(following, LOWER_CASE) | _has(this & following, NUMBER)
    chosen[(mark == Mark.SLASH) & per_unit] = Gap.SLASH
    chosen[(mark == Mark.PLUS) & _has(following & ~this, CAPITAL)] = Gap.COMMA  # a bullet
    dashes = np.flatnonzero(mark == Mark.DASH)
    chosen[dashes[_joins_numbers(traits, at[dashes])]] = Gap.DASH

    opens = np.where(mark == Mark.ELLIPSIS, _has(following, CAPITAL), _has(following, CAPITAL | NUMBER))
    shortens = (mark == Mark.PERIOD) & _has(this, SHORTENED) & ~_has(following, OPENER)
    gaps[at] = np.where((mark >= Mark.ELLIPSIS) & opens & ~shortens, _LAST_GAPS[mark], chosen)
    gaps[last] = _LAST_GAPS[traits[last] & MARK_BITS]
    return gaps


def _split_units(traits: Ints) -> Ints:
    """Where a space has strayed into `5 %` or `40 m 2`, as copying a page leaves them."""
    at = np.flatnonzero(_has(traits[1:], PERCENT | POWER))
    this, following = traits[at], traits[at + 1]
    is_metres = _has(this, METRES) & (_has(this, NUMBER) | _runs_on(traits[at - 1], NUMBER | QUANTITY))
    split: Ints = at[np.where(_has(following, PERCENT), _has(this, NUMBER), is_metres)]
    return split


def _joins_numbers(traits: Ints, at: Ints) -> Flags:
    """Whether the dash after each of these words is part of `25 - 32`, `5 triệu đồng - 1 tỷ` or `XV - XVI`."""
    this, following, earlier, earliest = traits[at], traits[at + 1], traits[at - 1], traits[at - 2]
    is_counted = _runs_on(earlier, NUMBER) | (_runs_on(earlier, QUANTITY) & _runs_on(earliest, NUMBER))
    ends_amount = _has(this, DIGIT) | (_has(this, QUANTITY) & is_counted)
    return (ends_amount & _has(following, NUMBER)) | _has(this & following, ROMAN)


def _runs_on(traits: Ints, wanted: int) -> Flags:
    """Whether each word has a wanted trait, and no mark after it."""
    return _has(traits, wanted) & ~_has(traits, MARK_BITS)


def _has(traits: Ints, wanted: int) -> Flags:
    found: Flags = traits & wanted != 0
    return found


def _clues(traits: Ints, gaps: Ints) -> Ints:
    """The words that may be personal data, or a later group of its digits."""
    at = np.flatnonzero(_has(traits, PERSONAL | GROUP))
    continues = _has(traits[at - 1], DIGIT) & (gaps[at - 1] == Gap.SPACE)
    clues: Ints = at[_has(traits[at], PERSONAL) | continues]
    return clues


def _replace_personal_data(
    text: pa.StringArray, key_hash: Hashes, suspects: Ints, seed: int
) -> pa.StringArray:
    """The sentences with their stand-ins. An e-mail name is part of the key, so `key_hash` is updated."""
    originals = text.take(columns.numbers(suspects)).to_pylist()
    replaced = columns.strings([privacy.with_stand_ins(sentence, seed) for sentence in originals])
    key_hash[suspects] = key_hashes(replaced, seed)
    return columns.replace(text, suspects, replaced)
