"""Words that read as one number, but may be several: a rough count, a list, a stutter or a restart."""

import re
from itertools import pairwise, takewhile

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.splitting import YEAR, is_rough
from noiviet.schemas.kinds import Kind

LONGEST_LIST = 6  # digits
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
    if not said[0] or words[at + 1] not in known.DIGITS or not _TWO_DIGITS.match(match.text):
        return False
    if clause.follows(at, "few of a kind") and length == 2 and clause.is_counted(match.end):
        return True  # thứ ba hai người đi
    is_bare = (match.text.isdecimal() and words[match.end] != "tuổi") or words[at + 2] in known.SCALES
    return (said[0] == said[1] and is_bare) or is_rough(said[0], said[1])


def _is_a_list(clause: Clause, match: Match) -> bool:
    """Digits that rise, and go on as a list does: kỳ hạn ba sáu chín tháng; số hai bốn bảy và chín."""
    digits, end = match.text, match.end
    if not (3 <= len(digits) == end - match.start <= LONGEST_LIST and digits.isdecimal()):
        return False
    is_continued = clause.words[end + (clause.words[end] == "và")] in known.TEN
    is_ended = clause.words[end] == "và" and known.DIGITS.get(clause.words[end + 1], 0) > int(digits[-1])
    is_counted = clause.precedes(end, "durations") and not clause.follows(match.start, "named by digits")
    return (is_continued or is_ended or is_counted) and all(low < high for low, high in pairwise(digits))


def _starts_with_a_label(clause: Clause, match: Match) -> bool:
    """mũi một hai tám ngày; đợt một ba lăm phần trăm"""
    at = match.start
    is_three_digits = clause.words[at + 2] in known.LONE_DIGITS and clause.is_counted(at + 3)
    return is_three_digits and clause.follows(at, "before single digits") and not _is_named(clause, match)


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
