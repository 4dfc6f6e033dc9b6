"""Matches that are left in words after all, since words are far better than a wrong figure."""

import re
from itertools import pairwise, takewhile

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.fragments import lacks_its_end, lacks_its_start, may_end_elsewhere
from noiviet.normalizers.writing.grammars.digit_strings import SHORTEST_UNCUED
from noiviet.normalizers.writing.names import is_a_given_name
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.normalizers.writing.splitting import YEAR

LONGEST_IDIOM = 12  # words
_BEFORE_NAMES = ("labels", "named by digits", "numbered", "numbered or verbs", "before years")
_TWO_DIGITS = re.compile(r"\d\d(?:\.000)?(?![\d/h:A-Z-]|[.,]\d)")  # alone, or before a unit or a scale


def sure_matches(clause: Clause, matches: list[Match]) -> list[Match]:
    starts, ends = {match.start for match in matches}, {match.end for match in matches}
    return [
        match
        for match in matches
        if not _is_in_an_idiom(clause, match)
        and not is_a_given_name(clause, match)
        and not _is_several_numbers(clause, match)
        and not may_end_elsewhere(clause, match)
        and (match.start in ends or not lacks_its_start(clause, match))
        and (match.end in starts or not lacks_its_end(clause, match))
    ]


def _is_in_an_idiom(clause: Clause, match: Match) -> bool:
    idioms, words = cue("idioms"), clause.words
    first_words = idioms.first_words
    for at in range(max(match.end - LONGEST_IDIOM, 0), match.start + 1):
        if words[at] in first_words and (idiom := idioms.starting(words, at)) and idiom.end >= match.end:
            return True
    return False


def _is_several_numbers(clause: Clause, match: Match) -> bool:
    """Digits said one by one may be a rough count (ba bốn tuổi), a stutter, or someone counting."""
    digits, words, at = known.DIGITS, clause.words, match.start
    if match.end - at < 2 or not (digits.get(words[at]) and digits.get(words[at + 1])):
        return False
    if any(clause.follows(at, name) for name in _BEFORE_NAMES):
        return False
    said = [digits[word] for word in takewhile(digits.__contains__, words[at : match.end + 1])]
    is_counting = _is_counting(said[: max(match.end - at, 3)])
    if is_counting and match.text.isdecimal() and len(said) >= max(match.end - at, 3):
        is_alone = len(said) >= SHORTEST_UNCUED and clause.is_all(at, match.end)
        return not (is_alone or clause.is_near(at, "dictated") or clause.is_near(at, "phones"))
    is_rough = said[1] == said[0] + 1 or said[:2] == [5, 7]
    is_stutter = said[0] == said[1] and match.text.isdecimal() and words[match.end] != "tuổi"
    return (is_rough or is_stutter) and bool(_TWO_DIGITS.match(match.text))


def _is_counting(digits: list[int]) -> bool:
    """một hai ba; ba hai một; ba ba ba; and two guesses, as in ba bảy ba tám."""
    steps = {second - first for first, second in pairwise(digits)}
    is_guessing = len(digits) == 4 and digits[0] == digits[2] and digits[3] - digits[1] in (0, 1)
    return steps in ({1}, {-1}, {0}) or (is_guessing and not YEAR.fullmatch("".join(map(str, digits))))
