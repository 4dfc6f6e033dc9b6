"""Decides what is written between two cleaned words, and where a sentence ends."""

from typing import NamedTuple

import numpy as np

from noiviet.normalizers.sentences import traits as has
from noiviet.normalizers.sentences.cleaning import Mark
from noiviet.normalizers.sentences.traits import ENDS_LINE, MARK_BITS, STOPS, WORD
from noiviet.normalizers.text.columns import Ints
from noiviet.normalizers.text.memo import Memo


class Gap:
    """What is written after a word. Those from `LAST_PERIOD` on end the sentence."""

    SPACE, NOTHING, PLUS, SLASH, DOT, HYPHEN, DASH, COMMA, PERIOD, EXCLAMATION, QUESTION = range(11)
    LAST_PERIOD, LAST_EXCLAMATION, LAST_QUESTION = range(11, 14)


GAP_TEXTS = (" ", "", " + ", "/", ".", "-", " - ", ", ", ". ", "! ", "? ", ".", "!", "?")
# By mark, from `Mark.NONE` to `Mark.QUESTION`.
_INNER_GAPS = (Gap.SPACE, Gap.PLUS, *[Gap.COMMA] * 4, Gap.PERIOD, Gap.EXCLAMATION, Gap.QUESTION)
_LAST_GAPS = (*[Gap.LAST_PERIOD] * 7, Gap.LAST_EXCLAMATION, Gap.LAST_QUESTION)

# By a word's `STOPS`: its gap, where the words around have no say.
_DOUBTFUL = -1
_SURE_GAPS = np.full(STOPS + 1, _DOUBTFUL, np.int8)
_SURE_GAPS[[Mark.NONE, Mark.COMMA]] = Gap.SPACE, Gap.COMMA
_SURE_GAPS[ENDS_LINE : ENDS_LINE + len(_LAST_GAPS)] = _LAST_GAPS


class Around(NamedTuple):
    """The traits of the words around the gap after `this`."""

    earliest: int
    earlier: int
    this: int
    following: int
    later: int


_STEPS_AROUND = np.arange(-2, 3).reshape(-1, 1)


def join_lone_marks(ids: Ints, traits: Ints, line_offsets: Ints) -> tuple[Ints, Ints, Ints]:
    """Give each mark that stands alone to the word before it in its line."""
    (lone,) = (traits < WORD).nonzero()
    if not len(lone):
        return ids, traits, line_offsets
    is_word, marks = traits >= WORD, traits[lone]
    word_offsets = line_offsets - lone.searchsorted(line_offsets)
    owners = lone - np.arange(len(lone)) - 1
    in_line = owners >= word_offsets[line_offsets.searchsorted(lone, side="right") - 1]
    owners, traits = owners[in_line], traits[is_word]
    np.maximum.at(traits, owners, traits[owners] & ~MARK_BITS | marks[in_line])
    return ids[is_word], traits, word_offsets


def choose_gaps(traits: Ints, line_offsets: Ints) -> Ints:
    """What to write after each word, from its mark and the words around."""
    if len(traits):
        traits[line_offsets - 1] |= ENDS_LINE
    gaps: Ints = _SURE_GAPS.take(traits & STOPS)
    is_doubtful = gaps == _DOUBTFUL
    is_doubtful[:-1] |= traits[1:] & (has.PERCENT | has.POWER) != 0
    if len(at := is_doubtful.nonzero()[0]):
        around = traits.take(at + _STEPS_AROUND, mode="wrap").tolist()
        gaps[at] = list(map(_GAPS.__getitem__, zip(*around, strict=True)))
    return gaps


def _gap(words: Around) -> int:
    this, following, mark = words.this, words.following, words.this & MARK_BITS
    if this & ENDS_LINE or (mark >= Mark.ELLIPSIS and _ends_sentence(this, following)):
        return _LAST_GAPS[mark]
    match mark:
        case Mark.NONE if _splits_unit(words):
            return Gap.NOTHING
        case Mark.SLASH if following & has.LOWER_CASE:
            return Gap.SLASH
        case Mark.SLASH if this & following & has.NUMBER and not following & has.PHONE:
            return Gap.SLASH
        case Mark.PLUS if following & ~this & has.CAPITAL:  # a bullet
            return Gap.COMMA
        case Mark.PERIOD if this & has.TWO_INITIALS and following & has.INITIAL:  # N.V. A
            return Gap.DOT
        case Mark.DASH:
            return _dash(words)
    return _INNER_GAPS[mark]


_GAPS: Memo[tuple[int, ...], int] = Memo(lambda traits: _gap(Around(*traits)), limit=1 << 16)


def _ends_sentence(this: int, following: int) -> bool:
    if this & MARK_BITS == Mark.ELLIPSIS:
        return bool(following & has.CAPITAL)
    shortens = this & MARK_BITS == Mark.PERIOD and this & has.SHORTENED and not following & has.OPENER
    return bool(following & (has.CAPITAL | has.NUMBER)) and not shortens


def _splits_unit(words: Around) -> bool:
    """Whether a space has strayed into `5 %` or `40 m 2`, as copying a page leaves them."""
    if words.following & has.PERCENT:
        return bool(words.this & has.NUMBER)
    is_counted = bool(words.this & has.NUMBER) or _runs_on(words.earlier, has.NUMBER | has.QUANTITY)
    return bool(words.this & has.METRES) and is_counted


def _dash(words: Around) -> int:
    this, following = words.this, words.following
    if _joins_numbers(words):
        return Gap.DASH
    if this & has.FIRST_HALF and following & has.SECOND_HALF:
        return Gap.SPACE
    # A word segmenter puts spaces around the hyphens of `ê-kíp` and `al-Assad`.
    is_hyphen = this & has.BEFORE_HYPHEN or following & has.AFTER_HYPHEN
    return Gap.HYPHEN if is_hyphen and not (this | following) & has.NUMBER else Gap.COMMA


def _joins_numbers(words: Around) -> bool:
    """Whether the dash is part of `25 - 32`, `5 triệu - 1 tỷ` or `thứ 2 - thứ 6`."""
    earliest, earlier, this, following, later = words
    is_counted = _runs_on(earlier, has.NUMBER) or (
        _runs_on(earlier, has.QUANTITY) and _runs_on(earliest, has.NUMBER)
    )
    counts_too = later & has.QUANTITY and _runs_on(following, has.NUMBER)
    ends_amount = this & has.DIGIT or (this & has.QUANTITY and is_counted and counts_too)
    two_phones = this & has.GROUP and following & has.PHONE
    two_amounts = ends_amount and following & has.NUMBER and not two_phones
    two_labels = _runs_on(earlier, has.LABEL) and _runs_on(following, has.LABEL) and this & later & has.NUMBER
    return bool(two_amounts or two_labels or this & following & has.ROMAN)


def _runs_on(traits: int, wanted: int) -> bool:
    """Whether a word has a wanted trait, and no mark after it."""
    return bool(traits & wanted) and not traits & STOPS
