"""Names spelled letter by letter, after words that announce it: đánh vần là hát u y e nờ."""

from collections.abc import Iterator

from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.dictation.endings import ends_a_turn
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.letters import dictated_names, is_a_name, letters_from, spellings_of
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.schemas.kinds import Kind

REACH = 8  # words from the cue to the first letter
SHORTEST_UNKNOWN = 3  # letters of what is no Vietnamese name


def matches(clause: Clause, at: int) -> Iterator[Match]:
    is_announced = clause.follows(at + 1, "spelling")
    if not is_announced and not clause.follows(at + 1, "naming"):
        return
    for start in range(at + 1, min(at + 1 + REACH, clause.size)):
        if clause.numbers(start):  # which this match would pass over
            return
        if len(letters := letters_from(clause.words, start, dictated_names())) > 1:
            yield from _spelled(clause, letters, is_announced)


def _spelled(clause: Clause, letters: list[Match], is_announced: bool) -> Iterator[Match]:
    first, last = letters[0], letters[-1]
    may_be_a_word = clause.precedes(first.start, "seldom letters") and clause.words[first.start - 1] != "là"
    if may_be_a_word and (clause.follows(first.start, "before people") or not _name(clause, letters)):
        return
    if clause.precedes(last.start, "seldom letters"):  # em, as M or as the one spoken to
        is_a_letter = _name(clause, letters) and ends_a_turn(clause, last.end)
        if not is_a_letter or (_name(clause, letters[:-1]) and clause.words[last.end] in ("nhé", "nha")):
            letters = letters[:-1]
    is_clear = any(not clause.precedes(letter.start, "everyday letters") for letter in letters)
    is_long = len(letters) >= SHORTEST_UNKNOWN
    name = _name(clause, letters)
    if len(letters) > 1 and ((name and is_long and is_clear) or (is_announced and (name or is_long))):
        yield Match(first.start, letters[-1].end, name or next(spellings_of(clause.words, letters)))


def _name(clause: Clause, letters: list[Match]) -> str:
    return next(filter(is_a_name, spellings_of(clause.words, letters)), "")


GRAMMAR = Grammar(
    kinds=(Kind.ABBREVIATION,),
    in_span=lambda span: (),
    in_text=matches,
    openers=[*cue("spelling").last_words, *cue("naming").last_words],
)
