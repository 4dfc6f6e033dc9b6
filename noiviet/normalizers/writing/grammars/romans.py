"""Roman numerals, where news prefers them: khóa XIV, Đại hội XII."""

from collections.abc import Iterator

from noiviet.normalizers.text.romans import SMALL_VALUES
from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.grammars.ordinals import ranks
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.schemas.kinds import Kind

_NUMERALS = {value: numeral for numeral, value in SMALL_VALUES.items()}


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    if clause.follows(at, "before romans"):
        yield from (roman for roman in _romans(clause, at) if _is_a_name(clause, at, roman.end))


def in_span(span: KnownSpan) -> Iterator[Match]:
    return _romans(span, int(span.words[0] == "thứ"))


def _romans(clause: Clause, at: int) -> Iterator[Match]:
    return (Match(at, rank.end, _NUMERALS[int(rank.text)]) for rank in ranks(clause, at, len(_NUMERALS)))


def _is_a_name(clause: Clause, at: int, end: int) -> bool:
    is_whole = all(at + numeral.length == end for numeral in clause.likeliest(at))
    is_everyday = end == at + 1 and clause.words[at] in ("một", "hai", "ba", "năm", "tư")
    return is_whole and not is_everyday and not clause.unit(end) and not clause.precedes(end, "durations")


GRAMMAR = Grammar((Kind.ROMAN,), in_span, in_text, leaders=cue("before romans").last_words)
