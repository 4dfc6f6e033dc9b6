"""A file before it is read, and the transcripts that it gives."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PurePath
from typing import Any, TypeAlias

from noiviet.errors import NoivietError
from noiviet.io.texts import lines_of

LINES_TO_SAMPLE = 200

_HAS_CONTENT = re.compile(r"[^\s,;|]").search  # a spreadsheet's empty row has its delimiters

Records: TypeAlias = dict[int, dict[str, Any]]  # by line


class UnclearFormError(NoivietError):
    """The lines are in a form that is not read, unless they are sentences that only look like it."""


@dataclass(frozen=True, slots=True)
class Fields:
    """What to take from JSON Lines or a table."""

    texts: Sequence[str]  # the first that the file has
    id: str | None = None  # by default, a usual one
    others: Sequence[str] = ()  # these help to tell a header


class File:
    def __init__(self, name: str, content: bytes, fields: Fields, above: int = 0) -> None:
        self.name, self.fields = name, fields
        self.above = above  # lines that came before the content, if that is only a part of the file
        self.suffix = PurePath(name).suffix.lower()
        self.lines = lines_of(name, content)
        self.sample = list(islice(filter(_HAS_CONTENT, self.lines), LINES_TO_SAMPLE))

    def filled(self) -> Iterator[tuple[int, str]]:
        """Each line that is not blank, after its number."""
        return ((number, line) for number, line in enumerate(self.lines, 1) if line.strip())

    def place(self, line: int) -> str:
        return f"{self.name}, line {self.above + line}"

    def error(self, line: int, problem: str) -> NoivietError:
        return NoivietError(f"{self.place(line)}: {problem}")


@dataclass(slots=True)
class Transcripts:
    name: str
    form: str
    texts: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # none if the texts are known only by their order
    lines: list[int] = field(default_factory=list)  # where each id stands in its file
    records: Records = field(default_factory=dict)  # all the fields beside each text, if the form has fields
    text_field: str = ""

    def add(self, line: int, name: str, text: str) -> None:
        self.lines.append(line)
        self.ids.append(name)
        self.texts.append(text)


def most(answers: Iterable[object]) -> bool:
    votes = list(map(bool, answers))
    return 2 * sum(votes) > len(votes)


def not_read(name: str, form: str) -> str:
    return f"{name} is {form}, which is not read as transcripts; save them as text, CSV or JSON Lines"
