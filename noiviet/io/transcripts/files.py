"""A file before it is read, and the transcripts that it gives."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PurePath

from noiviet.errors import NoivietError, expecting_utf8, not_utf8

LINES_TO_SAMPLE = 200

_HAS_CONTENT = re.compile(r"[^\s,;|]").search  # a spreadsheet's empty row has its delimiters
_BINARY_FORMS = {
    b"PK\x03\x04": "a spreadsheet, a Word document or a ZIP archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF",
    b"PAR1\x15": "Parquet",
    b"\x1f\x8b": "compressed with gzip",
}


class UnclearFormError(NoivietError):
    """The lines are in a form that is not read, unless they are sentences that only look like it."""


@dataclass(frozen=True, slots=True)
class Fields:
    """What to take from JSON Lines or a table."""

    texts: Sequence[str]  # the first that the file has
    id: str | None = None  # by default, a usual one
    others: Sequence[str] = ()  # these help to tell a header


class File:
    def __init__(self, name: str, content: bytes, fields: Fields) -> None:
        self.name, self.fields = name, fields
        self.suffix = PurePath(name).suffix.lower()
        self.lines = _lines(name, content)
        self.sample = list(islice(filter(_HAS_CONTENT, self.lines), LINES_TO_SAMPLE))

    def filled(self) -> Iterator[tuple[int, str]]:
        """Each line that is not blank, after its number."""
        return ((number, line) for number, line in enumerate(self.lines, 1) if line.strip())

    def error(self, line: int, problem: str) -> NoivietError:
        return NoivietError(f"{self.name}, line {line}: {problem}")


@dataclass(slots=True)
class Transcripts:
    name: str
    form: str
    texts: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # none if the texts are known only by their order
    lines: list[int] = field(default_factory=list)  # where each id stands in its file

    def add(self, line: int, name: str, text: str) -> None:
        self.lines.append(line)
        self.ids.append(name)
        self.texts.append(text)


def most(answers: Iterable[object]) -> bool:
    votes = list(map(bool, answers))
    return 2 * sum(votes) > len(votes)


def not_read(name: str, form: str) -> str:
    return f"{name} is {form}, which is not read as transcripts; save them as text, CSV or JSON Lines"


def _lines(name: str, content: bytes) -> list[str]:
    for signature, form in _BINARY_FORMS.items():
        if content.startswith(signature):
            raise NoivietError(not_read(name, form))
    with expecting_utf8(name):
        text = content.decode("utf-8-sig")
    if "\0" in text:
        raise not_utf8(name)
    text = text.replace("\ufeff", "")  # files that were joined keep their byte order marks
    if "\r" in text:  # not `splitlines`, which also parts a line at U+2028
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\n").split("\n") if text else []
