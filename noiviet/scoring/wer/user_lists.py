"""A user's terms, words to ignore and synonyms, from a file or from Python."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from noiviet.errors import NoivietError
from noiviet.io.word_tables import Entry, entries_of, read_entries

WordList: TypeAlias = str | os.PathLike[str] | Iterable[str | Iterable[str]]

# fstalign's files have `a | b ; c`. A comma between digits belongs to its number.
_BETWEEN_FORMS = re.compile(r"[|;]|=>?|(?<!\d),|,(?!\d)")


@dataclass(frozen=True, slots=True)
class Listed:
    """One line of a list."""

    place: str
    forms: tuple[str, ...]

    def refused(self, why: str) -> NoivietError:
        return NoivietError(f"{self.place}: {why}")


def read_terms(source: WordList | None) -> tuple[Listed, ...]:
    """Each line's first cell, so that a recognizer's list of words with weights will do."""
    if source is None:
        return ()
    if not (entries := _entries(source, "terms")):
        raise NoivietError(f"{source if isinstance(source, str | os.PathLike) else 'the list'} has no terms")
    return tuple(Listed(entry.place, (entry.word,)) for entry in entries)


def read_forms(source: WordList | None, name: str) -> tuple[Listed, ...]:
    """All the words and phrases of each line."""
    return tuple(
        Listed(entry.place, tuple(filter(None, map(str.strip, _BETWEEN_FORMS.split(cells)))))
        for entry in (() if source is None else _entries(source, name))
        for cells in ["|".join([entry.word, *entry.beside])]
    )


def _entries(source: WordList, name: str) -> list[Entry]:
    if isinstance(source, str | os.PathLike):
        return read_entries(source)
    rows = source.items() if isinstance(source, dict) else source
    return entries_of(map(_as_line, rows), f"{name}, entry")


def _as_line(row: object) -> str:
    return (
        "\t".join(map(_as_line, row)) if isinstance(row, Iterable) and not isinstance(row, str) else str(row)
    )
