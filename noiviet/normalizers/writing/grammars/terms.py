"""Codes that their subject shows, though their letters are everyday words too: L4 L5, vitamin D3, FM 99.9."""

import re
from collections.abc import Iterator

from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.grammars.notation import amounts
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.letters import dictated_names, letters_before, spelled
from noiviet.normalizers.writing.phrases import Match
from noiviet.schemas.kinds import Kind

# The codes that each list of cues allows.
SERIES = {
    "spine": re.compile(r"C[1-7]|[DT](?:[1-9]|1[0-2])|[LS][1-5]"),
    "vitamins": re.compile(r"B(?:[1-9]|12)|D[23]|K[12]"),
}


def matches(clause: Clause, at: int) -> Iterator[Match]:
    letter = dictated_names().ending(clause.words, at)
    if not letter or letter.start < clause.free:
        return
    for subject, shape in SERIES.items():
        for number in clause.integers(at, 1, 12):
            code = Match(letter.start, number.end, letter.text + number.text)
            if shape.fullmatch(code.text) and _is_meant(clause, code, subject):
                yield code
    band = letters_before(clause.words, at, clause.free)[-2:]
    if spelled(band) == "FM":
        for frequency in amounts(clause, at):
            if clause.is_near(band[0].start, "radio") or not frequency.text.isdecimal():
                yield Match(band[0].start, frequency.end, f"FM {frequency.text}")


def _is_meant(clause: Clause, code: Match, subject: str) -> bool:
    """tê hai chân is two numb legs even in talk of the spine, and lờ bốn lờ năm needs no such talk."""
    words, start, end = clause.words, code.start, code.end
    is_paired = any(words[at] == words[start] and clause.is_numeric(at + 1) for at in (start - 2, end))
    if not clause.precedes(start, "also verbs"):
        return clause.is_around(start, subject) or (is_paired and words[start] == "lờ")
    is_listed = is_paired or clause.follows(start, subject) or 0 < start == clause.free
    is_a_count = clause.is_counted(end) or clause.precedes(end, "paired")
    return is_listed and not is_a_count and clause.is_around(start, subject)


GRAMMAR = Grammar((Kind.CODE,), in_span=lambda span: (), in_text=matches)
