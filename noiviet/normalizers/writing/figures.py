"""Digits that the input already has. A number that is partly in digits stays as it is: 8 triệu rưỡi."""

import re

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.hearing.fillers import FILLERS
from noiviet.normalizers.writing.phrases import cue
from noiviet.normalizers.writing.splitting import YEAR

LONGEST_FIGURE = 40  # characters
_ENDS_IN_A_FIGURE = re.compile(r"(?<![\w/.,])(\d[\w.,]*+)(?<=\w) $")
_STARTS_WITH_A_FIGURE = re.compile(r" (\d+)")


def free_words(clause: Clause, place: re.Match[str]) -> range:
    """The words of a clause that are no part of a figure on either side of its place in the line."""
    line, (start, end) = place.string, place.span()
    before = _ENDS_IN_A_FIGURE.search(line, max(start - LONGEST_FIGURE, 0), start)
    after = _STARTS_WITH_A_FIGURE.match(line, end)
    first = _end_of_number(clause, before[1]) if before else 0
    return range(first, _start_of_number(clause, after[1]) if after else clause.size)


def _end_of_number(clause: Clause, figure: str) -> int:
    words = clause.words
    if _is_plainly_a_year(figure) and words[0] not in known.PLACES:
        return 0
    at = 0
    while words[at] in known.EVERY or words[at] in FILLERS or clause.precedes(at, "joins after digits"):
        if clause.is_ordinary(at) or (words[at] == "năm" and clause.is_year(at + 1)):
            break
        at += 1
    return at


def _start_of_number(clause: Clause, figure: str) -> int:
    at, words = clause.size, clause.words
    if _is_plainly_a_year(figure) or (YEAR.fullmatch(figure) and words[at - 1] == "năm"):
        return at
    if joiner := cue("joins before digits").ending(words, at):  # một mét 75
        at = joiner.start
    while words[at - 1] in known.EVERY:
        at -= 1
    return at if words[at] in known.EVERY else clause.size


def _is_plainly_a_year(figure: str) -> bool:
    return bool(YEAR.fullmatch(figure)) and not figure.endswith("00")
