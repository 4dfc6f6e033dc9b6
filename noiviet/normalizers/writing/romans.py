"""Roman numerals, where news prefers them: khóa XIV, Đại hội XII."""

from collections.abc import Iterator

from noiviet.normalizers.writing.clause import Clause, Match
from noiviet.normalizers.writing.ordinals import ranks

HIGHEST = 39
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def matches(clause: Clause, at: int) -> Iterator[Match]:
    if clause.is_span:
        at += clause.words[at] == "thứ"
    elif not clause.follows(at, "before romans"):
        return
    for end, digits in ranks(clause, at, HIGHEST):
        if clause.is_span or _is_a_name(clause, at, end):
            tens, units = divmod(int(digits), 10)
            yield Match(at, end, "X" * tens + _UNITS[units])


def _is_a_name(clause: Clause, at: int, end: int) -> bool:
    is_whole = all(at + numeral.length == end for numeral in clause.likeliest(at))
    is_everyday = end == at + 1 and clause.words[at] in ("một", "hai", "ba", "năm", "tư")
    return is_whole and not is_everyday and not clause.unit(end) and not clause.precedes(end, "durations")
