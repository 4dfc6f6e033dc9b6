"""Scores, formations and added time: 2-1, 4-2-3-1, 90+3."""

from collections.abc import Iterator
from itertools import islice

from noiviet.normalizers.numerals import Style, numerals_at, values, vocabulary
from noiviet.normalizers.writing.clause import Clause, Match
from noiviet.normalizers.writing.splitting import is_year

OUTFIELD_PLAYERS = 10
HIGHEST_SCORE = 150
MOST_TRIED = 200
ENDS_OF_HALVES = ("45", "90", "105", "120")


def matches(clause: Clause, at: int) -> Iterator[Match]:
    yield from _formations(clause, at)
    yield from _added_time(clause, at)
    if clause.is_span or _is_about_a_game(clause, at):
        yield from _scores(clause, at)
    if clause.is_span:
        yield from _in_a_row(clause)


def _in_a_row(clause: Clause) -> Iterator[Match]:
    """Any short numbers, as few as the words allow: 90-60-90."""
    rows = [row for row in islice(values(" ".join(clause.words)), MOST_TRIED) if len(row) > 1]
    if rows:
        yield Match(0, clause.size, "-".join(min(rows, key=lambda row: (max(map(len, row)) > 2, len(row)))))


def _formations(clause: Clause, at: int) -> Iterator[Match]:
    digits = vocabulary().digits
    lines: list[int] = []
    while (players := digits.get(clause.words[at + len(lines)])) and sum(lines) < OUTFIELD_PLAYERS:
        lines.append(players)
    is_team = len(lines) > 2 and sum(lines) == OUTFIELD_PLAYERS and lines[0] in (3, 4, 5)
    end = at + len(lines)
    if is_team and not _goes_on(clause, end):
        is_alone = clause.words[end] not in digits and clause.words[at - 1] not in digits
        if clause.is_span or clause.is_near(at, "formations") or (is_alone and clause.is_around(at, "sport")):
            yield Match(at, end, "-".join(map(str, lines)))


def _added_time(clause: Clause, at: int) -> Iterator[Match]:
    for minute in clause.likeliest(at):
        end = at + minute.length
        if clause.words[end] == "cộng" and (clause.is_span or minute.digits in ENDS_OF_HALVES):
            for last, added in clause.integers(end + 1, 1, 15):
                yield Match(at, last, f"{minute.digits}+{added}")


def _is_about_a_game(clause: Clause, at: int) -> bool:
    following = clause.words[at + 1]
    if following not in vocabulary().every and following != "đều":
        return False
    if any(map(is_year, numerals_at(clause.words, at))):
        return False
    if clause.is_near(at, "games"):
        return True
    is_no_number = all(n.length == 1 or n.style is Style.DIGITS for n in numerals_at(clause.words, at))
    return is_no_number and clause.is_around(at, "sport")


def _scores(clause: Clause, at: int) -> Iterator[Match]:
    is_certain = clause.is_span or clause.follows(at, "before scores")
    for middle, home in _goals(clause, at):
        if clause.words[middle] == "đều" and (is_certain or clause.follows(at, "games")):
            yield Match(at, middle + 1, f"{home}-{home}")
        for end, away in _goals(clause, middle):
            if clause.is_span or _is_score(clause, at, end, is_certain):
                end, sets = (
                    _more_sets(clause, end)
                    if max(int(home), int(away)) > 5 and not clause.is_span
                    else (end, "")
                )
                yield Match(at, end, f"{home}-{away}{sets}")


def _more_sets(clause: Clause, at: int) -> tuple[int, str]:
    """The sets that follow the first: 6-4, 3-6, 7-5."""
    for middle, home in _goals(clause, at):
        for end, away in _goals(clause, middle):
            if (
                max(int(home), int(away)) > 5
                and not _goes_on(clause, end)
                and not clause.is_ordinary(end - 1)
            ):
                end, sets = _more_sets(clause, end)
                return end, f", {home}-{away}{sets}"
    return at, ""


def _goals(clause: Clause, at: int) -> Iterator[tuple[int, str]]:
    for numeral in numerals_at(clause.words, at):
        # hai lăm is 25, but sáu ba is a score of its own
        is_whole = (
            numeral.style is Style.FULL or clause.words[at + 1] not in vocabulary().digits or clause.is_span
        )
        if (
            is_whole
            and numeral.style is not Style.DIGITS
            and numeral.digits.isdecimal()
            and int(numeral.digits) <= HIGHEST_SCORE
        ):
            yield at + numeral.length, numeral.digits


def _goes_on(clause: Clause, at: int) -> bool:
    """Whether a word needs the number before it."""
    known, word = vocabulary(), clause.words[at]
    is_place = word in known.every and word not in known.digits and word not in known.ten
    return (is_place and not clause.is_ordinary(at)) or clause.unit(at) is not None


def _is_score(clause: Clause, at: int, end: int, is_certain: bool) -> bool:
    known, words = vocabulary(), clause.words
    if any(numeral.length >= end - at and numeral.style is Style.FULL for numeral in numerals_at(words, at)):
        return False
    if _goes_on(clause, end) or any(
        is_year(n)
        for start in range(at + 1, end + 1)
        for n in numerals_at(words, start)
        if words[start - 1] == "năm"
    ):
        return False
    if is_certain:
        return not (words[end - 1] == "năm" and clause.precedes(end, "after year") and words[end] != "trước")
    if clause.precedes(end, "counted") and not clause.precedes(end, "after scores"):
        return False
    is_everyday = "năm" in words[at:end] or clause.is_ordinary(end - 1) or clause.follows(at, "labels")
    return (
        end - at == 2
        and not is_everyday
        and (words[end] not in known.digits or "sáu" in words[at:end] or clause.is_ordinary(end))
    )
