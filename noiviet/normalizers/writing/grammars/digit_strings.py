"""Phone, account and identity numbers, and IP addresses: 0912345678, +84912345678, 192.168.0.1."""

import re
from collections.abc import Iterator

from noiviet.normalizers.numerals import Manner, Numeral, numerals_at
from noiviet.normalizers.numerals.parser import LONGEST
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.splitting import YEAR, is_one_by_one
from noiviet.schemas.kinds import Kind

_PHONE = re.compile(r"0(?:2\d|1[2689]|[35789])\d{8}|1[89]00(?:\d{4}|\d{6})")
_EMERGENCY = re.compile(r"11[1-5]")
_YEARS = re.compile(rf"(?:\d{{1,2}}(?=5))?(?:5?(?:{YEAR.pattern}))+")  # the 5 is `năm`, after any month
SHORTEST_UNCUED = 7  # digits


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    if clause.words[at + 1] not in known.EVERY:
        return
    numerals = numerals_at(clause.words, at)
    if all(numeral.style is not Manner.DIGITS and "," not in numeral.digits for numeral in numerals):
        return
    yield from _dotted(clause, at)
    yield from _dictated(clause, at)
    for numeral in _strings(clause, at):
        has_plus = clause.words[at - 1] == "cộng" and len(numeral.digits) > 9
        if _is_phone(clause, at, numeral) or _is_string(clause, at, numeral, has_plus):
            yield Match(at - has_plus, at + numeral.length, "+" * has_plus + numeral.digits)


def in_span(span: KnownSpan) -> Iterator[Match]:
    at = int(span.words[0] == "cộng")
    yield from _dotted(span, at)
    yield from (Match(0, at + numeral.length, "+" * at + numeral.digits) for numeral in _strings(span, at))


def _strings(clause: Clause, at: int) -> list[Numeral]:
    """The whole numbers at a word, phones first."""
    strings = (numeral for numeral in numerals_at(clause.words, at) if numeral.digits.isdecimal())
    return sorted(strings, key=lambda numeral: not _is_phone(clause, at, numeral))


def _is_phone(clause: Clause, at: int, numeral: Numeral) -> bool:
    """A phone's length is known, so one number word may follow it."""
    if numeral.style is not Manner.DIGITS or not _PHONE.fullmatch(numeral.digits):
        return False
    rest = numerals_at(clause.words, at + numeral.length)
    return all(other.length == 1 or len(other.digits) >= SHORTEST_UNCUED for other in rest[:1])


def _is_string(clause: Clause, at: int, numeral: Numeral, has_plus: bool) -> bool:
    digits, end = numeral.digits, at + numeral.length
    if numeral.style is not Manner.DIGITS or clause.is_ordinary(end - 1):
        return False
    if clause.is_numeric(end):
        return False
    if _EMERGENCY.fullmatch(digits):
        return clause.is_all(at, end) or clause.is_near(at, "phones")
    if has_plus or (len(digits) > 3 and clause.follows(at, "phones") and not clause.is_year(at + 1)):
        return True
    return len(digits) >= SHORTEST_UNCUED and digits[0] == "0" and is_one_by_one(clause.words[at:end], digits)


def _dictated(clause: Clause, at: int) -> Iterator[Match]:
    """After `mã xác thực là`, or with no other words, a `năm` or `không` among digits is one of them."""
    words, end = clause.words, at
    while words[end] in known.DIGITS and end < at + LONGEST and not clause.is_ordinary(end):
        end += 1
    is_announced = end - at > 3 and words[at - 1] in ("là", "số") and clause.is_near(at, "dictated")
    is_whole = not clause.is_numeric(end)
    if is_whole and not clause.unit(end) and (is_announced or (end - at > 5 and clause.is_all(at, end))):
        digits = "".join(str(known.DIGITS[word]) for word in words[at:end])
        if is_announced or not _YEARS.fullmatch(digits):
            yield Match(at, end, digits)


def _dotted(clause: Clause, at: int) -> Iterator[Match]:
    """Three parts or more: an address, a version, or a phone number with its dots said."""
    if known.POINT.isdisjoint(clause.words[at : at + LONGEST]):
        return
    parts: list[str] = []
    end = at - 1
    while not parts or clause.words[end] in known.POINT:
        wholes = (numeral for numeral in numerals_at(clause.words, end + 1) if _is_part(clause, end, numeral))
        if not (whole := next(wholes, None)):
            break
        parts.append(whole.digits)
        end += 1 + whole.length
    if len(parts) > 2:
        yield Match(at, end, ".".join(parts))


def _is_part(clause: Clause, before: int, numeral: Numeral) -> bool:
    return numeral.digits.isdecimal() and "chấm" not in clause.words[before + 1 : before + 1 + numeral.length]


GRAMMAR = Grammar((Kind.DIGITS,), in_span, in_text)
