"""House numbers with slashes, which are codes: 12/3/5, 45/7B."""

from collections.abc import Iterator

from noiviet.normalizers.numerals import numerals_at
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.letters import mark_names
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.normalizers.writing.splitting import is_grouped
from noiviet.schemas.kinds import Kind

LONGEST_PART = 4  # digits
MOST_PARTS = 6
_LETTERS = {"a": "A", "bê": "B", "b": "B", "xê": "C", "c": "C", "đê": "D", "d": "D"}


def matches(clause: Clause, at: int) -> Iterator[Match]:
    parts: list[Match] = []
    start, is_named = at, False
    while len(parts) < MOST_PARTS and (part := _before_a_slash(clause, at)):
        is_named = is_named or clause.words[part.end - 1] != "trên"
        parts.append(part)
        at = part.end
    if not parts:
        return
    # With `trên` alone, two plain parts are a fraction's business.
    last = _last_part(clause, at)
    is_shaped = len(parts) > 1 or not (parts[0].text + (last.text if last else "")).isdecimal()
    if last and (is_named or (is_shaped and clause.is_near(start, "street numbers"))):
        yield Match(start, last.end, "/".join(part.text for part in (*parts, last)))


def _before_a_slash(clause: Clause, at: int) -> Match | None:
    for number in _numbers(clause, at):
        part = _with_letter(clause, number)
        if (slash := _slash(clause, part.end)) and clause.words[slash.end] in known.EVERY:
            return Match(at, slash.end, part.text)
    return None


def _slash(clause: Clause, at: int) -> Match | None:
    mark = mark_names().starting(clause.words, at)
    return mark if mark and mark.text == "/" else cue("over").starting(clause.words, at)


def _last_part(clause: Clause, at: int) -> Match | None:
    """A street may be named by a number too: 25/7 Ba Tháng Hai."""
    for number in _numbers(clause, at):
        is_cut = clause.words[number.end] in known.PLACES
        is_street = number.end > at + 1 and clause.precedes(number.end - 1, "numbered streets")
        if not is_cut and not is_street and (number.end == at + 1 or not clause.is_ordinary(number.end - 1)):
            return None if clause.is_measured(number.end) else _with_letter(clause, number)
    return None


def _numbers(clause: Clause, at: int) -> Iterator[Match]:
    for numeral in numerals_at(clause.words, at):
        end, digits = at + numeral.length, numeral.digits
        if (
            digits.isdecimal()
            and len(digits) <= LONGEST_PART
            and not is_grouped(clause.words[at:end], numeral)
        ):
            yield Match(at, end, digits)


def _with_letter(clause: Clause, number: Match) -> Match:
    letter = _LETTERS.get(clause.words[number.end], "")
    return Match(number.start, number.end + len(letter), number.text + letter)


GRAMMAR = Grammar((Kind.CODE,), in_text=matches, followers=[*mark_names().first_words, *_LETTERS])
