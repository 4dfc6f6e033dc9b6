"""Lines or articles in, cleaned sentences out. A cleaned sentence is its row's `written`."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from noiviet.normalizers import columns, lexicon, privacy
from noiviet.normalizers.characters import UPPER
from noiviet.normalizers.cleaning import LONGEST_WORD, Mark, clean
from noiviet.normalizers.columns import Flags, Hashes, Ints, Words

# What the gaps on either side of a word need to know about it, one bit each.
WORD, CAPITAL, LOWER_CASE, NUMBER, DIGIT, ROMAN, QUANTITY, SHORTENED, OPENER, PERCENT, PERSONAL = (
    1 << bit for bit in range(4, 15)
)
MARK_BITS = 0b1111

_SHAPES = {
    CAPITAL: re.compile(f"[a-z]?[{UPPER}]"),
    NUMBER: re.compile(r"[$€£]?\d"),
    DIGIT: re.compile(r".*\d"),
    ROMAN: re.compile(r"[IVX]+(?:/\d+)?$"),
    SHORTENED: re.compile(rf"(?:[{UPPER}][ghr]{{0,2}}\.)*[{UPPER}][ghr]{{0,2}}$"),  # initials
    PERCENT: re.compile("%"),
    PERSONAL: privacy.CLUE,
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


_GAP_TEXTS = (b" ", b"", b" + ", b"/", b" - ", b", ", b". ", b"! ", b"? ", b".", b"!", b"?")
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


class _Entry(NamedTuple):
    word: bytes
    letters: bytes
    traits: int  # with its mark in the low bits


def prepare(lines: pa.StringArray, *, seed: int, stand_ins: bool) -> Sentences:
    """Split lines into cleaned sentences; with `stand_ins`, replace their personal data too."""
    raw = Words.split(lines)
    entries, ids, line_offsets = _cleaned(raw)
    words, letters, entry_traits = zip(*entries, strict=True) if entries else ((), (), ())
    ids, traits, line_offsets = _join_lone_marks(ids, np.array(entry_traits, np.int16)[ids], line_offsets)
    gaps = _gaps(traits, line_offsets)
    ends = np.flatnonzero(gaps >= Gap.LAST_PERIOD)
    offsets = np.concatenate([[0], ends + 1])

    parts = np.empty(2 * len(ids), np.int32)
    parts[::2], parts[1::2] = ids + len(_GAP_TEXTS), gaps
    text = columns.concatenate(columns.encoded_strings(_GAP_TEXTS + words), parts, 2 * offsets)
    key_hash = columns.hashes(columns.concatenate(columns.encoded_strings(letters), ids, offsets), seed)
    if stand_ins:
        suspects = np.unique(np.searchsorted(ends, np.flatnonzero(traits & PERSONAL)))
        text = _replace_personal_data(text, key_hash, suspects, seed)
    return Sentences(text, np.searchsorted(line_offsets, ends, side="right") - 1, key_hash)


def key_hashes(written: pa.StringArray, seed: int) -> Hashes:
    """The seeded hash of each sentence's key: its letters, lower-cased."""
    words = Words.split(written)
    letters = columns.encoded_strings([_letters(word) for word in words.vocabulary])
    return columns.hashes(columns.concatenate(letters, words.ids, words.offsets), seed)


def _letters(word: str) -> bytes:
    return (word if word.isalpha() else "".join(filter(str.isalpha, word))).lower().encode()


def _cleaned(raw: Words) -> tuple[list[_Entry], Ints, Ints]:
    """The entries that the distinct words clean into, each word's ids among them, and the lines' offsets."""
    groups = [(_cached_entries if len(word) <= LONGEST_WORD else _entries)(word) for word in raw.vocabulary]
    sizes = np.fromiter(map(len, groups), np.int32, len(groups))
    counts = sizes[raw.ids]
    offsets = columns.offsets_of(counts)
    ids = np.repeat(columns.offsets_of(sizes)[raw.ids] - offsets[:-1], counts)
    ids += np.arange(len(ids), dtype=np.int32)
    return list(chain.from_iterable(groups)), ids, offsets[raw.offsets]


def _entries(raw: str) -> tuple[_Entry, ...]:
    return tuple([_Entry(word.encode(), _letters(word), _traits(word) | mark) for word, mark in clean(raw)])


_cached_entries = lru_cache(maxsize=1 << 18)(_entries)


@lru_cache(maxsize=1 << 12)
def _traits(word: str) -> int:
    if not word:
        return 0
    traits = WORD | sum(trait for trait, shape in _SHAPES.items() if shape.match(word))
    if word[0].islower():
        traits |= LOWER_CASE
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
    gaps = np.zeros(len(traits), np.int8)
    percents = np.flatnonzero(traits[1:] & PERCENT)
    gaps[percents[_has(traits[percents], NUMBER)]] = Gap.NOTHING

    at = np.flatnonzero(traits[:-1] & MARK_BITS)
    this, following = traits[at], traits[at + 1]
    mark = this & MARK_BITS
    chosen = _INNER_GAPS[mark]
    per_unit = _has(following, LOWER_CASE) | (_has(this, NUMBER) & _has(following, NUMBER))
    chosen[(mark == Mark.SLASH) & per_unit] = Gap.SLASH
    chosen[(mark == Mark.PLUS) & _has(following & ~this, CAPITAL)] = Gap.COMMA  # a bullet
    dashes = np.flatnonzero(mark == Mark.DASH)
    chosen[dashes[_joins_numbers(traits, at[dashes], line_offsets)]] = Gap.DASH
    opens = np.where(mark == Mark.ELLIPSIS, _has(following, CAPITAL), _has(following, CAPITAL | NUMBER))
    shortens = (mark == Mark.PERIOD) & _has(this, SHORTENED) & ~_has(following, OPENER)
    gaps[at] = np.where((mark >= Mark.ELLIPSIS) & opens & ~shortens, _LAST_GAPS[mark], chosen)

    last = line_offsets[1:][np.diff(line_offsets) > 0] - 1
    gaps[last] = _LAST_GAPS[traits[last] & MARK_BITS]
    return gaps


def _joins_numbers(traits: Ints, at: Ints, line_offsets: Ints) -> Flags:
    """Whether the dash after each of these words is part of `25 - 32`, `5 triệu đồng - 1 tỷ` or `XV - XVI`."""
    this, following = traits[at], traits[at + 1]
    line_start = line_offsets[np.searchsorted(line_offsets, at, side="right") - 1]
    earlier = [traits[np.maximum(at - back, line_start)] for back in (1, 2)]
    counted = [_has(word, NUMBER) & (word & MARK_BITS == Mark.NONE) for word in earlier]
    ends_amount = _has(this, QUANTITY) & (counted[0] | (counted[1] & _has(earlier[0], QUANTITY)))
    return (_has(following, NUMBER) & (_has(this, DIGIT) | ends_amount)) | _has(this & following, ROMAN)


def _has(traits: Ints, wanted: int) -> Flags:
    found: Flags = traits & wanted != 0
    return found


def _replace_personal_data(
    text: pa.StringArray, key_hash: Hashes, suspects: Ints, seed: int
) -> pa.StringArray:
    """The sentences with their stand-ins. An e-mail name is part of the key, so `key_hash` is updated."""
    originals = text.take(columns.numbers(suspects)).to_pylist()
    replaced = columns.strings([privacy.with_stand_ins(sentence, seed) for sentence in originals])
    key_hash[suspects] = key_hashes(replaced, seed)
    return columns.replace(text, suspects, replaced)
