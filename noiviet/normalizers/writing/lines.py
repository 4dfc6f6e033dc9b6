"""Writes running text: finds what is surely a number, a date or an address, and leaves the rest alone."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import overload

from noiviet.normalizers.style import DEFAULT, Style
from noiviet.normalizers.text.characters import LOWER, tidy
from noiviet.normalizers.text.syllables import place_tone
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.dictation.rejoining import rejoined
from noiviet.normalizers.writing.doubts import sure_matches
from noiviet.normalizers.writing.figures import free_words
from noiviet.normalizers.writing.hearing import hear
from noiviet.normalizers.writing.names import has_a_name_capital
from noiviet.normalizers.writing.search import OPENERS, find_matches
from noiviet.normalizers.writing.splicing import spliced
from noiviet.normalizers.writing.styling import in_style

SHORTEST_TITLE = 3  # words; fewer with capitals are likelier a name
_PLAIN_SPEECH = re.compile(f"[{LOWER}]++(?: [{LOWER}]++)*+")  # as a recognizer gives it
_CLAUSE = re.compile(r"(?<!\w)(?<!\w[-./@'])[^\W\d_]+(?: [^\W\d_]+)*(?![-./@']?\w)")


@overload
def write(text: str, *, style: Style = ...) -> str: ...  # type: ignore[overload-overlap]
@overload
def write(text: Iterable[str], *, style: Style = ...) -> list[str]: ...
def write(text: str | Iterable[str], *, style: Style = DEFAULT) -> str | list[str]:
    """Write a spoken text, or each of many, by default in the style of Vietnamese news.

    >>> write("giá tăng ba phẩy năm phần trăm")
    'giá tăng 3,5%'
    """
    if isinstance(text, str):
        return "\n".join(write_line(line, style) for line in text.split("\n"))
    return [write_line(line, style) for line in text]


def write_line(line: str, style: Style = DEFAULT) -> str:
    """One line, as NFC with single spaces. Its case and marks are kept, and no number crosses a mark."""
    if not _PLAIN_SPEECH.fullmatch(line):
        line = tidy(line)
        if not _PLAIN_SPEECH.fullmatch(line):
            is_title = line.istitle() and line.count(" ") >= SHORTEST_TITLE - 1
            return _CLAUSE.sub(partial(_write_clause, is_title=is_title, style=style), rejoined(line))
    words = line.split(" ")
    return line if OPENERS.isdisjoint(words) else write_words(words, words, style=style)


def write_words(
    given: Sequence[str], lower: Sequence[str], place: re.Match[str] | None = None, style: Style = DEFAULT
) -> str:
    """The words of one clause. Its `place` in the line tells of any digits beside it."""
    heard = hear(lower)
    clause = Clause(heard.words, style)
    if not (matches := find_matches(clause)):
        return " ".join(given)
    free = free_words(clause, place) if place else range(clause.size)
    sure = sure_matches(clause, matches)
    kept = [match for match in sure if match.start in free and match.end - 1 in free]
    return spliced(given, heard.places, in_style(clause, kept))


def _write_clause(place: re.Match[str], is_title: bool, style: Style) -> str:
    given = place[0].split()
    lower = [place_tone(word.lower()) for word in given]
    if OPENERS.isdisjoint(lower):
        return place[0]
    for at in () if is_title else range(1, len(given)):
        if has_a_name_capital(given, lower, at):
            lower[at] = given[at]  # which no grammar takes for a number
    return write_words(given, lower, place, style)
