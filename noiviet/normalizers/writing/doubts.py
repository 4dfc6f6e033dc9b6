"""Matches that are left in words after all, since words are far better than a wrong figure."""

from noiviet.normalizers.writing.bare_digits import may_be_separate_digits
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.fragments import lacks_its_end, lacks_its_start, may_end_elsewhere
from noiviet.normalizers.writing.names import is_a_given_name
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.normalizers.writing.several import is_a_false_start, starts_a_countdown

LONGEST_IDIOM = 12  # words


def sure_matches(clause: Clause, matches: list[Match]) -> list[Match]:
    starts, ends = {match.start for match in matches}, {match.end for match in matches}
    return [
        match
        for match in matches
        if not _is_in_an_idiom(clause, match)
        and not is_a_given_name(clause, match)
        and not may_be_separate_digits(clause, match)
        and not starts_a_countdown(clause, match)
        and not is_a_false_start(clause, match)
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
