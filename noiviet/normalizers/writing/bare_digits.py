"""Digits said one by one are as often a list, a guess, a stutter or someone counting as they are one number.

Three or more are joined only where something shows that they belong together. Two are the usual short way
to say a number, so they are joined unless their values or their neighbours speak against it.
"""

import re
from itertools import pairwise, takewhile

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.dictation.endings import is_set_apart
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.normalizers.writing.splitting import YEAR, is_rough
from noiviet.schemas.kinds import Kind

_DIGITS = known.DIGITS | known.AFTER_TENS | dict.fromkeys(known.NO_TENS, 0)
_ONLY_IN_NUMBERS = _DIGITS.keys() - known.DIGITS.keys() - known.ORDINALS.keys()  # lăm, mốt, linh
_WITH_OWN_EVIDENCE = (Kind.DIGITS, Kind.CODE, Kind.SCORE, Kind.DATE, Kind.ELECTRONIC)
_BEFORE_NAMES = ("named by digits", "numbered", "numbered or verbs")
_TWO_DIGITS = re.compile(r"\d\d(?:\.000|[.,]\d\d?)?(?![\d/h:A-Z-]|[.,]\d)")  # alone, or before a unit
LAST_USUAL_YEAR = 2050
WHOLE_DAYS = (24, 48, 72)  # hours


def may_be_separate_digits(clause: Clause, match: Match) -> bool:
    words, at = clause.words, match.start
    if words[at + 1] not in _DIGITS or match.kind in _WITH_OWN_EVIDENCE:
        return False
    said = [_DIGITS[word] for word in takewhile(_DIGITS.__contains__, words[at : match.end])]
    text = "".join(map(str, said))
    if len(said) < 2 or not match.text.startswith(text):
        return False
    if YEAR.fullmatch(text) and (int(text) <= LAST_USUAL_YEAR or clause.follows(at, "before years")):
        return False
    digits = Match(at, at + len(said), text)
    if len(said) == 2 and words[at + 1] in _ONLY_IN_NUMBERS:
        return False
    if _is_in_a_list(clause, digits, said) or _has_a_digit_beside(clause, match, digits):
        return True
    if len(said) > 2:
        return not _belong_together(clause, match, digits, said)
    return bool(said[0] and _TWO_DIGITS.match(match.text)) and _may_be_two(clause, match, *said)


def _is_in_a_list(clause: Clause, digits: Match, said: list[int]) -> bool:
    """Digits that rise, and go on as a list does: bốn sáu hay tám; hai ba năm bảy mười một."""
    if not said[0] or any(low >= high for low, high in pairwise(said)):
        return False
    link = cue("list links").starting(clause.words, digits.end)
    following = clause.numbers(link.end if link else digits.end)
    if not following or not following[0].digits.isdecimal():
        return False
    value = int(following[0].digits)
    return said[-1] < value < min(int(digits.text), 20) and (link is not None or value >= 10)


def _has_a_digit_beside(clause: Clause, match: Match, digits: Match) -> bool:
    """Then nothing shows where the number starts or ends: một hai không tám không."""
    words, before, end = clause.words, match.start - 1, match.end
    if words[before] in known.NO_TENS and words[before - 1] in known.DIGITS:  # hai linh ba hai linh bốn
        return True
    if end == digits.end and words[end] in known.DIGITS:
        if len(digits.text) == 2 and _is_counting([*map(int, digits.text), known.DIGITS[words[end]]]):
            return words[end + 1] not in known.PLACES
        if len(digits.text) > 2 and _is_a_loose_digit(clause, end) and not clause.is_counted(end + 1):
            return True
    is_a_word = words[before] == "năm" or clause.follows(match.start, "ordinary ends")
    is_taken = words[before - 1] in known.EVERY or clause.follows(before, "before single digits")
    return _is_a_loose_digit(clause, before) and not is_a_word and not is_taken


def _is_a_loose_digit(clause: Clause, at: int) -> bool:
    is_lone = clause.words[at] in known.DIGITS and clause.words[at + 1] not in known.PLACES
    return is_lone and clause.is_numeric(at) and not clause.is_year(at + 1) and not clause.is_year(at)


def _belong_together(clause: Clause, match: Match, digits: Match, said: list[int]) -> bool:
    at, end = digits.start, digits.end
    if clause.is_near(at, "dictated") or clause.is_near(at, "phones"):
        return not clause.precedes(end, "durations")
    if clause.follows(at, "named by digits") or clause.precedes(at, "sizes of memory"):
        return not (clause.precedes(end, "times over") and clause.words[end + 1] not in known.EVERY)
    if _is_counting(said) or clause.is_after_a_short_label(at) or clause.follows(at - 1, "plurals"):
        return False
    if _is_an_amount(clause, match, end):
        return True
    if clause.is_counted(end) and not clause.precedes(end, "streets"):
        return False
    has_an_inner_zero = len(said) == 3 and said[1] == 0  # which no list has
    is_named = clause.follows(at, "labels") or clause.follows(at, "perhaps named by digits")
    return has_an_inner_zero or is_named or is_set_apart(clause, digits)


def _is_counting(digits: list[int]) -> bool:
    """một hai ba; ba hai một; hai bốn sáu; ba ba ba; and two guesses, as in ba bảy ba tám."""
    steps = {second - first for first, second in pairwise(digits)}
    is_guessing = len(digits) == 4 and digits[0] == digits[2] and digits[3] - digits[1] in (0, 1, 2)
    return steps in ({1}, {-1}, {2}, {0}) or is_guessing


def _may_be_two(clause: Clause, match: Match, first: int, second: int) -> bool:
    words, at, end = clause.words, match.start, match.start + 2
    if words[at + 1] not in known.DIGITS:  # hai tư
        return False
    if clause.follows(at, "before years") and not clause.follows(at, "before single digits"):
        return False
    if words[end] in ("giờ", "tiếng") and 10 * first + second in WHOLE_DAYS:
        return False
    if _starts_with_a_label(clause, at):
        return True
    if _is_named(clause, at):
        return False
    if is_rough(first, second) or (words[end] == "giờ" and 10 * first + second > WHOLE_DAYS[0]):
        return True
    if first == 5 and second < 4 and clause.precedes(end, "roughly counted"):  # năm ba hôm
        return True
    if words[end] in known.HALF | known.POINT:  # the second digit may begin a decimal of its own
        is_measured = words[match.end - 1] not in known.EVERY or words[match.end - 1] in known.SCALES
        return not is_measured and not clause.is_near(at, "weighed")
    if first == second and words[end] in known.SCALES:
        return True
    is_sure = _is_an_amount(clause, match, end) or _bounds_a_range(clause, at, 10 * first + second)
    return second - first in (0, 2) and not is_sure


def _bounds_a_range(clause: Clause, at: int, value: int) -> bool:
    """từ hai bốn cho tới hai bảy độ"""
    link = cue("range links").starting(clause.words, at + 2)
    return link is not None and any(clause.integers(link.end, value + 1, 99))


def _starts_with_a_label(clause: Clause, at: int) -> bool:
    """câu ba hai điểm; bàn số bốn hai ly; lớp năm hai"""
    if clause.follows(at, "few of a kind") and clause.words[at - 1] != "thứ":
        return True
    is_counted = clause.is_counted(at + 2) or clause.precedes(at + 2, "portions")
    return is_counted and clause.words[at + 2] not in ("năm", "tuổi") and clause.is_after_a_short_label(at)


def _is_named(clause: Clause, at: int) -> bool:
    if clause.follows(at, "labels"):
        return clause.is_named(at, at + 2)
    return any(clause.follows(at, name) for name in _BEFORE_NAMES) and not clause.follows(at, "few of a kind")


def _is_an_amount(clause: Clause, match: Match, end: int) -> bool:
    """A unit, a scale or a decimal part follows the digits, or they are an age."""
    return clause.words[end] == "tuổi" or (match.end > end and clause.words[end] != "giờ")
