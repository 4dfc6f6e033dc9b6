"""Decides what is written between two cleaned words, and where a sentence ends."""

from functools import cache

import numpy as np

from noiviet.normalizers.sentences.cleaning import Mark
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.characters import UPPER
from noiviet.normalizers.text.columns import Flags, Ints, lengths_of
from noiviet.normalizers.text.figures import CURRENCY_SIGNS
from noiviet.normalizers.text.shapes import Shapes

# What the gaps on either side of a word need to know about it, one bit each, above the bits of its mark.
MARK_BITS = 0b1111
WORD, CAPITAL, LOWER_CASE, NUMBER, DIGIT, ROMAN, QUANTITY, SHORTENED = (1 << bit for bit in range(4, 12))
OPENER, PERCENT, METRES, POWER, GROUP, PHONE, LABEL, INITIAL, TWO_INITIALS = (
    1 << bit for bit in range(12, 21)
)
FIRST_HALF, SECOND_HALF, BEFORE_HYPHEN, AFTER_HYPHEN = (1 << bit for bit in range(21, 25))

_OF_LISTS = {
    "openers": OPENER,
    "first halves": FIRST_HALF,
    "second halves": SECOND_HALF,
    "before a hyphen": BEFORE_HYPHEN,
    "after a hyphen": AFTER_HYPHEN,
}
_OF_LETTERS = {
    CAPITAL: f"[a-z]?[{UPPER}]",
    ROMAN: r"[IVX]+(?:/\d+)?$",
    SHORTENED: rf"(?:[{UPPER}][ghr]{{0,2}}\.)*[{UPPER}][ghr]{{0,2}}$",  # initials
    INITIAL: "[A-ZĐ]$",
    METRES: r"(?:.*[\d/])?[ck]?m$",
}
_OF_OTHERS = {
    NUMBER: rf"[{CURRENCY_SIGNS}]?\d",
    DIGIT: r".*\d",
    TWO_INITIALS: r"[A-ZĐ]\.[A-ZĐ]$",
    PERCENT: "%",
    POWER: r"[23](?:/\D.*)?$",
    GROUP: r"\d[-.\d]*$",
    PHONE: r"0\d{3}|0\d\d?[-.]\d{3}|0[1-9]\d$|1[89]00\.?\d{4}",
}
_LETTER_SHAPES, _SHAPES = Shapes(_OF_LETTERS), Shapes(_OF_LETTERS | _OF_OTHERS)


class Gap:
    """What is written after a word. Those from `LAST_PERIOD` on end the sentence."""

    SPACE, NOTHING, PLUS, SLASH, DOT, HYPHEN, DASH, COMMA, PERIOD, EXCLAMATION, QUESTION = range(11)
    LAST_PERIOD, LAST_EXCLAMATION, LAST_QUESTION = range(11, 14)


GAP_TEXTS = (" ", "", " + ", "/", ".", "-", " - ", ", ", ". ", "! ", "? ", ".", "!", "?")
# By mark, from `Mark.NONE` to `Mark.QUESTION`.
_INNER_GAPS = np.array(
    [Gap.SPACE, Gap.PLUS, *[Gap.COMMA] * 4, Gap.PERIOD, Gap.EXCLAMATION, Gap.QUESTION], np.int8
)
_LAST_GAPS = np.array([*[Gap.LAST_PERIOD] * 7, Gap.LAST_EXCLAMATION, Gap.LAST_QUESTION], np.int8)
_IS_DOUBTFUL = np.array([mark not in (Mark.NONE, Mark.COMMA) for mark in range(len(_INNER_GAPS))])


def traits_of(word: str) -> int:
    if not word:
        return 0
    traits = WORD | (LOWER_CASE if word[0].islower() else 0)
    traits |= sum((_LETTER_SHAPES if word.isalpha() else _SHAPES).of(word))
    if word.rpartition(".")[2] in lexicon.word_list("titles"):
        traits |= SHORTENED
    traits |= _listed_traits().get(word, 0)
    if word.lower() in lexicon.word_list("labels"):
        traits |= LABEL
    if word.partition("/")[0] in lexicon.word_list("quantities") or word in lexicon.units():
        traits |= QUANTITY
    return traits


@cache
def _listed_traits() -> dict[str, int]:
    """No word is in two of the lists."""
    return {word: trait for name, trait in _OF_LISTS.items() for word in lexicon.word_list(name)}


def join_lone_marks(ids: Ints, traits: Ints, line_offsets: Ints) -> tuple[Ints, Ints, Ints]:
    """Give each mark that stands alone to the word before it in its line."""
    is_word = traits >= WORD
    (lone,) = (~is_word).nonzero()
    if not len(lone):
        return ids, traits, line_offsets
    marks = traits[lone]
    word_offsets = line_offsets - lone.searchsorted(line_offsets)
    owners = lone - np.arange(len(lone)) - 1
    in_line = owners >= word_offsets[line_offsets.searchsorted(lone, side="right") - 1]
    owners, traits = owners[in_line], traits[is_word]
    np.maximum.at(traits, owners, traits[owners] & ~MARK_BITS | marks[in_line])
    return ids[is_word], traits, word_offsets


def choose_gaps(traits: Ints, line_offsets: Ints) -> Ints:
    """What to write after each word, from its mark and the words around."""
    last = line_offsets[1:][lengths_of(line_offsets) > 0] - 1
    # With a mark on each line's last word, no rule below looks from one line into another.
    ending = np.maximum(traits[last] & MARK_BITS, Mark.PERIOD)
    traits[last] = traits[last] & ~MARK_BITS | ending
    marks = traits & MARK_BITS
    marks[last] = Mark.NONE
    gaps: Ints = _INNER_GAPS.take(marks)
    gaps[last] = _LAST_GAPS[ending]
    if len(at := _has(traits[1:], PERCENT | POWER).nonzero()[0]):
        gaps[at[_splits_unit(traits, at)]] = Gap.NOTHING
    if len(at := _IS_DOUBTFUL.take(marks).nonzero()[0]):
        gaps[at] = _gaps_in_context(traits, at)
    return gaps


def _gaps_in_context(traits: Ints, at: Ints) -> Ints:
    this, following = traits[at], traits[at + 1]
    mark = this & MARK_BITS
    chosen = _INNER_GAPS[mark]
    per_unit = _has(following, LOWER_CASE) | (_has(this & following, NUMBER) & ~_has(following, PHONE))
    chosen[(mark == Mark.SLASH) & per_unit] = Gap.SLASH
    chosen[(mark == Mark.PLUS) & _has(following & ~this, CAPITAL)] = Gap.COMMA  # a bullet
    chosen[(mark == Mark.PERIOD) & _has(this, TWO_INITIALS) & _has(following, INITIAL)] = Gap.DOT  # N.V. A
    if len(dashes := (mark == Mark.DASH).nonzero()[0]):
        # A word segmenter puts spaces around the hyphens of `ê-kíp` and `al-Assad`.
        left, right = this[dashes], following[dashes]
        is_hyphen = _has(left, BEFORE_HYPHEN) | _has(right, AFTER_HYPHEN)
        chosen[dashes[is_hyphen & ~_has(left | right, NUMBER)]] = Gap.HYPHEN
        chosen[dashes[_has(left, FIRST_HALF) & _has(right, SECOND_HALF)]] = Gap.SPACE
        chosen[dashes[_joins_numbers(traits, at[dashes])]] = Gap.DASH

    opens = np.where(mark == Mark.ELLIPSIS, _has(following, CAPITAL), _has(following, CAPITAL | NUMBER))
    shortens = (mark == Mark.PERIOD) & _has(this, SHORTENED) & ~_has(following, OPENER)
    gaps: Ints = np.where((mark >= Mark.ELLIPSIS) & opens & ~shortens, _LAST_GAPS[mark], chosen)
    return gaps


def _splits_unit(traits: Ints, at: Ints) -> Flags:
    """Whether a space has strayed into `5 %` or `40 m 2`, as copying a page leaves them."""
    this, following = traits[at], traits[at + 1]
    is_metres = _has(this, METRES) & (_has(this, NUMBER) | _runs_on(traits[at - 1], NUMBER | QUANTITY))
    return np.where(_has(following, PERCENT), _has(this, NUMBER), is_metres) & ~_has(this, MARK_BITS)


def _joins_numbers(traits: Ints, at: Ints) -> Flags:
    """Whether the dash after each word is part of `25 - 32`, `5 triệu - 1 tỷ` or `thứ 2 - thứ 6`."""
    this, following, earlier, earliest = traits[at], traits[at + 1], traits[at - 1], traits[at - 2]
    is_counted = _runs_on(earlier, NUMBER) | (_runs_on(earlier, QUANTITY) & _runs_on(earliest, NUMBER))
    later = traits.take(at + 2, mode="clip")
    counts_too = _has(later, QUANTITY) & _runs_on(following, NUMBER)
    ends_amount = _has(this, DIGIT) | (_has(this, QUANTITY) & is_counted & counts_too)
    two_phones = _has(this, GROUP) & _has(following, PHONE)
    two_labels = _runs_on(earlier, LABEL) & _has(this & later, NUMBER) & _runs_on(following, LABEL)
    return (ends_amount & _has(following, NUMBER) & ~two_phones) | two_labels | _has(this & following, ROMAN)


def _runs_on(traits: Ints, wanted: int) -> Flags:
    """Whether each word has a wanted trait, and no mark after it."""
    return _has(traits, wanted) & ~_has(traits, MARK_BITS)


def _has(traits: Ints, wanted: int) -> Flags:
    found: Flags = traits & wanted != 0
    return found
