"""Vehicle plates, which are codes: 51F-123.45, 29B1-234.56."""

from collections.abc import Iterator

from noiviet.normalizers.numerals import numerals_at
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.dictation.endings import may_be_a_word
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.letters import letter_names, letters_from, spelled
from noiviet.normalizers.writing.phrases import Match
from noiviet.schemas.kinds import Kind

MOST_DIGITS = 6  # after the letters; a motorbike's series ends in the first of them


def matches(clause: Clause, at: int) -> Iterator[Match]:
    if letter_names().first_words.isdisjoint(clause.words[at + 2 : at + 4]):  # after the province's number
        return
    for province in _provinces(clause, at):
        letters = letters_from(clause.words, province.end)
        if not 0 < len(letters) <= 2:
            continue
        series, is_cued = province.text + spelled(letters), clause.is_near(at, "plates")
        for serial in sorted(_serials(clause, Match(at, letters[-1].end, "")), reverse=True):
            last, digits = serial.end, serial.text
            if len(digits) > 4 and (is_cued or len(digits) == last - letters[-1].end):
                yield Match(at, last, f"{series}{digits[:-5]}-{digits[-5:-2]}.{digits[-2:]}")
            elif len(digits) == 4 and is_cued:
                yield Match(at, last, f"{series}-{digits}")


def _provinces(clause: Clause, at: int) -> Iterator[Match]:
    for numeral in numerals_at(clause.words, at):
        if len(numeral.digits) == 2 and numeral.digits.isdecimal() and int(numeral.digits) > 10:
            yield Match(at, at + numeral.length, numeral.digits)


def _serials(clause: Clause, said: Match) -> Iterator[Match]:
    """The digits that follow, past any dash or dot that is said between them."""
    words, at = clause.words, said.end
    at += 2 if words[at : at + 2] == ("gạch", "ngang") else words[at] in ("gạch", "chấm")
    for numeral in numerals_at(words, at):
        end, digits = at + numeral.length, said.text + numeral.digits
        is_cut = words[end] in known.TENS | known.HUNDRED | known.COMMA
        if digits.isdecimal() and len(digits) <= MOST_DIGITS and not is_cut:
            is_past_the_dot = words[said.end] == "chấm" and len(said.text) > 2 and len(numeral.digits) > 2
            if not is_past_the_dot and (
                len(digits) < MOST_DIGITS or not may_be_a_word(clause, said.start, end - 1)
            ):
                yield Match(said.start, end, digits)
            if words[end] in ("gạch", "chấm"):
                yield from _serials(clause, Match(said.start, end, digits))


GRAMMAR = Grammar((Kind.CODE,), in_text=matches)
