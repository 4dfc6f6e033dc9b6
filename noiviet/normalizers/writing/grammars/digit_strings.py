"""Codes, phone, account and identity numbers, keys and IP addresses: 0912345678, *101#, 192.168.0.1."""

import re
from collections.abc import Iterator

from noiviet.normalizers.numerals import Numeral, numerals_at
from noiviet.normalizers.numerals.parser import LONGEST
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.addresses import KEYS
from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.dictation import dictated_at, strings_at
from noiviet.normalizers.writing.dictation.readings import PHONE
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match, spellings
from noiviet.schemas.kinds import Kind

SHORTEST_ABROAD = 10  # digits after a plus


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    words = clause.words
    if words[at - 1] in ("sao", "thăng"):
        yield from _keys(clause, _first_key(clause, at))
    if not all(word in known.EVERY or word == "số" for word in words[at + 1 : at + 3]):
        return
    yield from _dotted(clause, at)
    if string := dictated_at(clause, at):
        has_plus = words[string.start - 1] == "cộng" and len(string.text) >= SHORTEST_ABROAD
        yield Match(string.start - has_plus, string.end, "+" * has_plus + string.text)


def in_span(span: KnownSpan) -> Iterator[Match]:
    at = int(span.words[0] == "cộng")
    yield from _keys(span, 0)
    yield from _dotted(span, at)
    for string in sorted(_numbers(span, at), key=lambda string: not PHONE.fullmatch(string.text)):
        yield Match(0, string.end, "+" * at + string.text)


def _numbers(clause: Clause, at: int) -> list[Match]:
    """However the digits are said, the longest first."""
    wholes = [one for one in numerals_at(clause.words, at) if one.digits.isdecimal()]
    found = [*(Match(at, at + one.length, one.digits) for one in wholes), *strings_at(clause.words, at)]
    return sorted(found, key=lambda number: -number.end)


def _first_key(clause: Clause, at: int) -> int:
    while (key := spellings("writing/keys").ending(clause.words, at)) and key.start >= clause.free:
        at = key.start
    return at


def _keys(clause: Clause, start: int) -> Iterator[Match]:
    text, at, found = "", start, None
    while at < start + LONGEST:
        key = spellings("writing/keys").starting(clause.words, at)
        if not (part := key or next(iter(_numbers(clause, at)), None)):
            break
        text, at = text + part.text, part.end
        if re.fullmatch(KEYS, text) and not clause.precedes(at - 1, "not keys"):
            found = Match(start, at, text)
    yield from filter(None, [found])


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
    # With no cue, sáu chấm năm sáu chấm bảy is two decimals.
    is_two_decimals = len(parts) == 3 and len(parts[1]) == 2 and len(parts[0]) == len(parts[2]) == 1
    if len(parts) > 2 and (not is_two_decimals or clause.is_near(at, "versions")):
        yield Match(at, end, ".".join(parts))


def _is_part(clause: Clause, before: int, numeral: Numeral) -> bool:
    return numeral.digits.isdecimal() and "chấm" not in clause.words[before + 1 : before + 1 + numeral.length]


GRAMMAR = Grammar((Kind.DIGITS,), in_span, in_text, leaders=["sao", "thăng"], followers=["số"])
