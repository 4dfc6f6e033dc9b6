"""Dictated codes that mix letters and digits, of bookings, orders and flights: SPX034567, ABC12X, VN213."""

import re
from collections.abc import Iterator

from noiviet.normalizers.numerals import numerals_at
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.dictation.endings import ends_a_turn, likeliest_string
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.letters import dictated_names, letters_before, letters_from, spelled
from noiviet.normalizers.writing.phrases import Match, listed
from noiviet.normalizers.writing.splitting import EVERYDAY_DIGITS, YEAR
from noiviet.schemas.kinds import Kind

SHORTEST, MOST_PARTS = 4, 12  # characters; runs of digits
_UNCUED = re.compile(r"([A-Z]{2,4})\d{5,}")
_TYPED = re.compile(r"[a-z]{2,3}|[^aeiouy\W]{4}")  # as a recognizer joins letters: spx
_ONLY_LAST_DIGIT = re.compile(r"[A-Z]+\d")


def matches(clause: Clause, at: int) -> Iterator[Match]:
    prefix = _prefix(clause, at)
    start = prefix[0].start if prefix else at
    is_cued = clause.is_near(start, "references") and not clause.is_near(start, "not references")
    if not is_cued and len(prefix) < 2:
        return
    parts = [*prefix, *_from_digits(clause, at)]
    text = spelled(parts)
    if text.isalpha() or text.isdecimal() or len(text) < SHORTEST or _ONLY_LAST_DIGIT.fullmatch(text):
        return
    ends_in_a_year = len(parts) == len(prefix) + 1 and bool(YEAR.fullmatch(parts[-1].text.removeprefix("5")))
    is_a_year = ends_in_a_year and not (_is_introduced(clause, start) and clause.words[at] != "năm")
    if not is_a_year and (is_cued or _needs_no_cue(text) or clause.precedes(parts[-1].end, "named after")):
        yield Match(start, parts[-1].end, text)


def _needs_no_cue(text: str) -> bool:
    """A listed abbreviation may be a bank, before an account."""
    parts = _UNCUED.fullmatch(text)
    return parts is not None and parts[1] not in lexicon.written_forms()


def _prefix(clause: Clause, at: int) -> list[Match]:
    letters = letters_before(clause.words, at, clause.free, dictated_names())
    typed = clause.words[at - 1]
    if not letters and _TYPED.fullmatch(typed) and _is_introduced(clause, at - 1) and not is_syllable(typed):
        letters = [Match(at - 1, at, typed.upper())]
    while letters and _starts_with_a_word(clause, letters):
        letters.pop(0)
    return [] if spelled(letters).endswith(tuple(listed("labels in letters"))) else letters


def _is_introduced(clause: Clause, at: int) -> bool:
    return clause.words[at - 1] in ("là", "số") or clause.follows(at, "references")


def _starts_with_a_word(clause: Clause, letters: list[Match]) -> bool:
    """mã của em a bê một; mã đơn em một hai ba"""
    start = letters[0].start
    if clause.precedes(start, "seldom letters"):
        return clause.words[start - 1] != "là" and not (len(letters) > 1 and _is_introduced(clause, start))
    return (
        len(letters) == 1 and clause.precedes(start, "everyday letters") and not _is_introduced(clause, start)
    )


def _from_digits(clause: Clause, at: int) -> list[Match]:
    """Digits and letters in turn."""
    parts: list[Match] = []
    for _ in range(MOST_PARTS):
        if not (digits := _digits(clause, at)):
            break
        letters = letters_from(clause.words, digits.end, dictated_names())
        parts += [digits, *letters]
        if not letters:
            break
        at = letters[-1].end
    while parts and parts[-1].text.isalpha() and _is_a_word(clause, parts):
        parts.pop()
    return parts


def _is_a_word(clause: Clause, parts: list[Match]) -> bool:
    """Whether the last letter begins the rest of the sentence: em nhé, quy định."""
    last = parts[-1].start
    is_in_a_phrase = clause.follows(last + 1, "not last letters") or clause.precedes(last, "not last letters")
    return is_in_a_phrase or clause.precedes(last, "seldom letters")


def _digits(clause: Clause, at: int) -> Match | None:
    words = clause.words
    wholes = [
        Match(at, at + one.length, one.digits) for one in numerals_at(words, at) if one.digits.isdecimal()
    ]
    if not wholes or (clause.is_ordinary(at) and not ends_a_turn(clause, at + 2)):
        return None
    if dictated_names().starting(words, wholes[0].end) and not clause.is_measured(wholes[0].end):
        return wholes[0]
    is_plain = wholes[0].end > at + 1 and words[at + 1] in known.POWERS and len(wholes[0].text) <= SHORTEST
    string = None if is_plain else likeliest_string(clause, at, of_any_length=True)
    digits = string or wholes[0]
    is_amount = len(digits.text) > SHORTEST and not known.SCALES.keys().isdisjoint(words[at : digits.end])
    if (
        is_amount
        or not known.SCALES.keys().isdisjoint(words[digits.end - 1 : digits.end + 1])
        or clause.is_measured(digits.end)
    ):
        return None
    if clause.precedes(digits.end, "counted after dictation") or (
        not string and clause.is_numeric(digits.end)
    ):
        return None
    is_short = len(digits.text) < SHORTEST - 1 and not ends_a_turn(clause, digits.end)
    is_a_word = (
        digits.end == at + 1 and words[at] in EVERYDAY_DIGITS and clause.precedes(at + 1, "after year")
    )
    return None if is_a_word or (is_short and clause.is_counted(digits.end)) else digits


GRAMMAR = Grammar(
    kinds=(Kind.CODE,),
    in_span=lambda span: (),
    in_text=matches,
    leaders=dictated_names().last_words,
    followers=dictated_names().first_words,
)
