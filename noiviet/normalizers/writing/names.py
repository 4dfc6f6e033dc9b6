"""Number words that are people's names, as a capital or the words before them show."""

from collections.abc import Sequence

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.phrases import Match


def has_a_name_capital(given: Sequence[str], lower: Sequence[str], at: int) -> bool:
    """ông Năm, Hai Bà Trưng; but not within a longer number, as in giá Hai trăm."""
    before = lower[at - 1]
    if lower[at] not in known.EVERY or not given[at].istitle() or before in known.TENS:
        return False
    return known.PLACES.isdisjoint(lower[at : at + 2] if before in known.EVERY else given[at + 1 : at + 2])


def is_a_given_name(clause: Clause, match: Match) -> bool:
    """lê thị tám; chú sáu giờ ở đâu; but not ông hai mươi tuổi."""
    at = match.start
    is_in_a_name = clause.follows(at, "middle names") and clause.follows(at - 1, "family names")
    is_titled = clause.follows(at, "titles") and not clause.follows(at, "not titles")
    if not (is_in_a_name or is_titled) or not match.text[0].isdecimal() or clause.words[at] == "không":
        return False
    if match.end > at + 1 and clause.words[at + 1] in known.PLACES:
        return False
    if _runs_into_a_number(clause, at):
        return True
    return (is_in_a_name and is_titled) or _is_slight(clause, match)  # a name must follow `lê thị`


def _runs_into_a_number(clause: Clause, at: int) -> bool:
    """cậu bảy bốn giờ sáng; anh chín hai ba bữa nay"""
    first, second, third = clause.words[at : at + 3]
    goes_on = third == "giờ" or third in known.HALF or (third in known.DIGITS and clause.is_counted(at + 3))
    return first in known.DIGITS and second in known.DIGITS and goes_on


def _is_slight(clause: Clause, match: Match) -> bool:
    """One or two bare digits, with at most an everyday word for a unit."""
    words, at = clause.words, match.start
    end = at + 1 + (match.end > at + 1 and words[at] in known.DIGITS and words[at + 1] in known.DIGITS)
    is_short = match.end == end or (match.end == end + 1 and words[end] not in known.EVERY)
    is_counted = clause.is_measured(end) or clause.precedes(end, "counted after titles")
    return is_short and not is_counted and "-" not in match.text
