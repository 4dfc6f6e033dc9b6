"""Writes running text: finds what is surely a number, a date or an address, and leaves the rest alone."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import overload

from noiviet.normalizers.style import DEFAULT, Style
from noiviet.normalizers.text.characters import LOWER, tidy
from noiviet.normalizers.text.syllables import place_tone
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.dictation.rejoining import mail_in_words, rejoined_strings
from noiviet.normalizers.writing.doubts import sure_matches
from noiviet.normalizers.writing.edits import as_edits, edited, with_edits
from noiviet.normalizers.writing.figures import free_words
from noiviet.normalizers.writing.hearing import hear
from noiviet.normalizers.writing.names import has_a_name_capital
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.search import OPENERS, find_matches
from noiviet.normalizers.writing.splicing import placed, spliced
from noiviet.normalizers.writing.styling import in_style
from noiviet.schemas.kinds import Kind

SHORTEST_TITLE = 3  # words; fewer with capitals are likelier a name
_PLAIN_SPEECH = re.compile(f"[{LOWER}]++(?: [{LOWER}]++)*+")  # as a recognizer gives it
_CLAUSE = re.compile(r"(?<!\w)(?<!\w[-./@'])[^\W\d_]+(?: [^\W\d_]+)*(?![-./@']?\w)")


@overload
def write(text: str, *, style: Style = ...) -> str: ...  # type: ignore[overload-overlap]
@overload
def write(text: Iterable[str], *, style: Style = ...) -> list[str]: ...
def write(text: str | Iterable[str], *, style: Style = DEFAULT) -> str | list[str]:
    """A text line for line, or each of many."""
    if isinstance(text, str):
        return "\n".join(write_line(line, style) for line in text.split("\n"))
    return [write_line(line, style) for line in text]


def write_line(line: str, style: Style = DEFAULT) -> str:
    """One line, as NFC with single spaces. Its case and marks are kept, and no number crosses a mark."""
    if _PLAIN_SPEECH.fullmatch(line):
        return write_words(line.split(" "), style)
    line = tidy(line)
    for find_edits in _passes(line, style):
        line = edited(line, find_edits(line))
    return line


def write_words(words: Sequence[str], style: Style = DEFAULT) -> str:
    """The lower-case words of one clause."""
    return spliced(words, _matches(words, words, None, style))


def rewritten_words(words: Sequence[str], style: Style = DEFAULT) -> list[Match]:
    """What `write_line` changes in a line of these words. Each text has the marks that touch its words."""
    line = " ".join(words)
    if _PLAIN_SPEECH.fullmatch(line):
        return _matches(words, words, None, style)
    pieces = [Match(at, at + 1, word) for at, word in enumerate(words)]
    for find_edits in _passes(line, style):
        if edits := find_edits(line):
            pieces, line = with_edits(pieces, edits), edited(line, edits)
    return [piece for piece in pieces if piece.kind is not Kind.PLAIN]


def _passes(line: str, style: Style) -> list[Callable[[str], list[Match]]]:
    is_title = line.istitle() and line.count(" ") >= SHORTEST_TITLE - 1
    return [mail_in_words, rejoined_strings, partial(_clause_edits, is_title=is_title, style=style)]


def _clause_edits(line: str, is_title: bool, style: Style) -> list[Match]:
    edits: list[Match] = []
    for place in _CLAUSE.finditer(line):
        given = place[0].split()
        lower = [place_tone(word.lower()) for word in given]
        if OPENERS.isdisjoint(lower):
            continue
        for at in () if is_title else range(1, len(given)):
            if has_a_name_capital(given, lower, at):
                lower[at] = given[at]  # which no grammar takes for a number
        if matches := _matches(given, lower, place, style):
            edits += as_edits(matches, given, place.start())
    return edits


def _matches(
    given: Sequence[str], lower: Sequence[str], place: re.Match[str] | None, style: Style
) -> list[Match]:
    """Of one clause. Its `place` in the line tells of any digits beside it."""
    if OPENERS.isdisjoint(lower):
        return []
    heard = hear(lower)
    clause = Clause(heard.words, style)
    if not (matches := find_matches(clause)):
        return []
    free = free_words(clause, place) if place else range(clause.size)
    kept = [match for match in sure_matches(clause, matches) if match.start in free and match.end - 1 in free]
    return list(placed(given, heard.places, in_style(clause, kept)))
