"""Roman numerals, where news prefers them: khóa XIV, Đại hội XII."""

from collections.abc import Iterator

from noiviet.normalizers.writing.clause import Clause, Match, Span
from noiviet.normalizers.writing.grammars.ordinals import ranks
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import cue
from noiviet.schemas.kinds import Kind

HIGHEST = 39
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    if clause.follows(at, "before romans"):
        yield from (roman for roman in _romans(clause, at) if _is_a_name(clause, at, roman.end))


def in_span(span: Span) -> Iterator[Match]:
    return _romans(span, int(span.words[0] == "thứ"))


def _romans(clause: Clause, at: int) -> Iterator[Match]:
    for end, digits in ranks(clause, at, HIGHEST):
        tens, units = divmod(int(digits), 10)
        yield Match(at, end, "X" * tens + _UNITS[units])


def _is_a_name(clause: Clause, at: int, end: int) -> bool:
    is_whole = all(at + numeral.length == end for numeral in clause.likeliest(at))
    is_everyday = end == at + 1 and clause.words[at] in ("một", "hai", "ba", "năm", "tư")
    return is_whole and not is_everyday and not clause.unit(end) and not clause.precedes(end, "durations")


GRAMMAR = Grammar((Kind.ROMAN,), in_span, in_text, leaders=lambda: cue("before romans").last_words)
