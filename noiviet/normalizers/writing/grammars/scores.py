"""Scores, formations and added time: 2-1, 4-2-3-1, 90+3."""

from collections.abc import Iterator
from itertools import chain, islice

from noiviet.normalizers.numerals import Manner, numerals_at, values
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.splitting import is_year
from noiviet.schemas.kinds import Kind

OUTFIELD_PLAYERS = 10
ENDS_OF_HALVES = ("45+", "90+", "105+", "120+")
LONGEST_MINUTE = 4  # words
HIGHEST_SCORE = 150
GAMES_IN_A_SET = 6
SHORTEST_RALLY_GAME = 15  # points
RALLY_GAMES = (21, 25)
MOST_SETS = 7
MOST_CUTS_TRIED = 200


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    if clause.words[at + 1] in known.DIGITS and clause.words[at + 2] in known.DIGITS:
        yield from (lines for lines in _formations(clause, at) if _is_a_team(clause, lines))
    if "cộng" in clause.words[at : at + LONGEST_MINUTE + 1]:
        yield from (time for time in _added_time(clause, at) if time.text.startswith(ENDS_OF_HALVES))
    if _is_about_a_game(clause, at):
        if clause.is_near(at, "draws"):
            yield from _draws(clause, at)
        yield from (_with_sets(clause, pair) for pair in _pairs(clause, at) if _is_score(clause, pair))


def in_span(span: KnownSpan) -> Iterator[Match]:
    return chain(_formations(span, 0), _added_time(span, 0), _draws(span, 0), _numbers_in_a_row(span))


def _formations(clause: Clause, at: int) -> Iterator[Match]:
    digits = known.DIGITS
    lines: list[int] = []
    while (players := digits.get(clause.words[at + len(lines)])) and sum(lines) < OUTFIELD_PLAYERS:
        lines.append(players)
    end = at + len(lines)
    if len(lines) > 2 and sum(lines) == OUTFIELD_PLAYERS and 3 <= lines[0] <= 5 and not _goes_on(clause, end):
        yield Match(at, end, "-".join(map(str, lines)))


def _is_a_team(clause: Clause, lines: Match) -> bool:
    is_alone = known.DIGITS.keys().isdisjoint((clause.words[lines.start - 1], clause.words[lines.end]))
    return clause.is_near(lines.start, "formations") or (is_alone and clause.is_around(lines.start, "sport"))


def _added_time(clause: Clause, at: int) -> Iterator[Match]:
    for minute in clause.likeliest(at):
        end = at + minute.length
        if clause.words[end] == "cộng":
            for added in clause.integers(end + 1, 1, 15):
                yield Match(at, added.end, f"{minute.digits}+{added.text}")


def _draws(clause: Clause, at: int) -> Iterator[Match]:
    for goals in _goals(clause, at):
        if clause.words[goals.end] == "đều":
            yield Match(at, goals.end + 1, f"{goals.text}-{goals.text}")


def _numbers_in_a_row(clause: Clause) -> Iterator[Match]:
    """Two short numbers or more, as few as the words allow: 25-19, 90-60-90."""
    rows = [row for row in islice(values(" ".join(clause.words)), MOST_CUTS_TRIED) if len(row) > 1]
    if rows:
        yield Match(0, clause.size, "-".join(min(rows, key=_oddity)))


def _oddity(row: tuple[str, ...]) -> tuple[int, int]:
    return max(2, *map(len, row)), len(row)


def _pairs(clause: Clause, at: int) -> Iterator[Match]:
    for home in _goals(clause, at):
        for away in _goals(clause, home.end, is_high=int(home.text) >= SHORTEST_RALLY_GAME):
            if not _goes_on(clause, away.end):
                yield Match(at, away.end, f"{home.text}-{away.text}")


def _goals(clause: Clause, at: int, *, is_high: bool = False) -> Iterator[Match]:
    # hai lăm is 25, but sáu ba is a score of its own
    loosest = Manner.FULL if clause.words[at + 1] in known.DIGITS and not is_high else Manner.CLIPPED
    for numeral in numerals_at(clause.words, at):
        if numeral.style <= loosest and numeral.digits.isdecimal() and int(numeral.digits) <= HIGHEST_SCORE:
            yield Match(at, at + numeral.length, numeral.digits)


def _with_sets(clause: Clause, score: Match) -> Match:
    """A set's score, and those of the sets that follow: 6-4, 3-6, 7-5."""
    sets = [score]
    while _is_a_set(sets[-1]) and len(sets) < MOST_SETS:
        following = next(filter(_is_a_set, _pairs(clause, sets[-1].end)), None)
        if not following or clause.is_ordinary(following.end - 1):
            break
        sets.append(following)
    return Match(score.start, sets[-1].end, ", ".join(each.text for each in sets))


def _is_a_set(score: Match) -> bool:
    return max(map(int, score.text.split("-"))) >= GAMES_IN_A_SET


def _goes_on(clause: Clause, at: int) -> bool:
    """Whether a word needs the number before it."""
    word = clause.words[at]
    is_place = clause.is_numeric(at) and word not in known.DIGITS and word not in known.TEN
    return is_place or word == "tuổi" or clause.unit(at) is not None


def _is_about_a_game(clause: Clause, at: int) -> bool:
    following = clause.words[at + 1]
    if following not in known.EVERY and following != "đều":
        return False
    is_near = clause.is_near(at, "games")
    if not is_near and following in known.PLACES:
        return False
    numerals = numerals_at(clause.words, at)
    is_no_number = all(numeral.length == 1 or numeral.style is Manner.DIGITS for numeral in numerals)
    if not is_near and not (is_no_number and clause.is_around(at, "sport")):
        return False
    return not any(map(is_year, numerals)) and not (clause.words[at] == "năm" and clause.is_year(at + 1))


def _is_score(clause: Clause, pair: Match) -> bool:
    at, end, words = pair.start, pair.end, clause.words
    home, away = map(int, pair.text.split("-"))
    if any(at + numeral.length >= end and numeral.style is Manner.FULL for numeral in numerals_at(words, at)):
        return False
    if words[end - 1] == "năm" and _is_years(clause, end):
        return False
    is_in_order = home >= away or clause.is_near(at, "before losses")
    if clause.follows(at, "before scores"):
        return is_in_order or words[end - 1] != "năm"
    if max(home, away) in RALLY_GAMES and min(home, away) >= 10 and clause.is_near(at, "sets"):
        return not _is_something_else(clause, at, end)
    if end - at > 2 or "năm" in words[at:end] or _is_something_else(clause, at, end):
        return False
    if words[end] in known.DIGITS and not clause.is_ordinary(end):
        return _is_a_set(pair) and (words[end + 1] not in known.DIGITS or _with_sets(clause, pair) != pair)
    return is_in_order or home < 2  # hai bảy is likelier 27


def _is_years(clause: Clause, at: int) -> bool:
    is_dated = any(map(is_year, numerals_at(clause.words, at)))
    return is_dated or (clause.precedes(at, "after year") and clause.words[at] not in ("trước", "sau"))


def _is_something_else(clause: Clause, at: int, end: int) -> bool:
    is_count = clause.precedes(end, "counted") and not clause.precedes(end, "after scores")
    is_phrase = clause.is_ordinary(end - 1) or clause.follows(at + 1, "ordinary ends")
    return is_count or is_phrase or clause.follows(at, "labels")


GRAMMAR = Grammar((Kind.SCORE,), in_span, in_text, followers=["đều", "cộng"])
