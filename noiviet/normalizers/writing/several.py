"""Words that read as one number, but may be several: a rough count, a list, a stutter or a restart."""

import re
from itertools import pairwise, takewhile

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.splitting import YEAR, is_rough
from noiviet.schemas.kinds import Kind

_DIGITS = known.DIGITS | {"tư": 4}
_BEFORE_NAMES = ("named by digits", "numbered", "numbered or verbs")
_TWO_DIGITS = re.compile(r"\d\d(?:\.000)?(?![\d/h:A-Z-]|[.,]\d)")  # alone, or before a unit or a scale


def is_several_numbers(clause: Clause, match: Match) -> bool:
    words, at, length = clause.words, match.start, match.end - match.start
    if (
        length < 2
        or match.kind is Kind.DIGITS
        or words[at] not in known.DIGITS
        or words[at + 1] not in _DIGITS
        or _is_named(clause, match)
    ):
        return False
    said = [_DIGITS[word] for word in takewhile(_DIGITS.__contains__, words[at : match.end + 1])]
    if match.text.isdecimal() and len(said) >= max(length, 3) and _is_counting(said[: max(length, 3)]):
        return not (clause.is_near(at, "dictated") or clause.is_near(at, "phones"))
    if length == len(match.text) == 3 and clause.follows(at, "before single digits"):
        return clause.is_counted(match.end)  # mũi một hai tám ngày
    if not said[0] or words[at + 1] not in known.DIGITS or not _TWO_DIGITS.match(match.text):
        return False
    if clause.follows(at, "few of a kind") and length == 2 and clause.is_counted(match.end):
        return True  # thứ ba hai người đi
    is_stutter = said[0] == said[1] and match.text.isdecimal() and words[match.end] != "tuổi"
    return is_stutter or is_rough(said[0], said[1])


def _is_named(clause: Clause, match: Match) -> bool:
    at, end = match.start, match.end
    if clause.follows(at, "before years"):
        return end - at == 2 or not match.text.isdecimal()
    if clause.follows(at, "labels"):
        return clause.is_named(at, end)
    return any(clause.follows(at, name) for name in _BEFORE_NAMES) and not clause.follows(at, "few of a kind")


def _is_counting(digits: list[int]) -> bool:
    """một hai ba; ba hai một; hai bốn sáu; ba ba ba; and two guesses, as in ba bảy ba tám."""
    steps = {second - first for first, second in pairwise(digits)}
    is_guessing = len(digits) == 4 and digits[0] == digits[2] and digits[3] - digits[1] in (0, 1)
    return steps in ({1}, {-1}, {2}, {0}) or (is_guessing and not YEAR.fullmatch("".join(map(str, digits))))


def is_a_false_start(clause: Clause, match: Match) -> bool:
    """hai trăm hai trăm năm mươi; or either side of the stutter in một trăm hai hai mươi."""
    words, end = clause.words, match.end
    if words[end] not in known.EVERY:
        return _stutters(clause, match.start)
    said, again = words[match.start : end], 2 * end - match.start
    if words[end:again] == said and clause.is_numeric(again):
        return words[again] in known.SCALES or said[-1] in known.POWERS
    return _stutters(clause, match.start) or _stutters(clause, end)


def _stutters(clause: Clause, at: int) -> bool:
    earlier, before, word, after = (clause.words[place] for place in range(at - 2, at + 2))
    if before != word or word not in known.DIGITS or after not in known.MULTIPLIERS:
        return False
    return known.POWERS.get(after, 10) < known.POWERS.get(earlier, 0)
