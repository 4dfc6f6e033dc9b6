"""A user's table of words: text with tabs, CSV or JSON, each word with what stands beside it."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from noiviet.errors import NoivietError
from noiviet.io.texts import lines_of, parse_json

_WORD_HEADINGS = {"word", "words", "token", "spelling", "written", "term", "name", "text", "từ", "tên"}
_READING_HEADINGS = {"reading", "readings", "pronunciation", "spoken", "cách đọc", "phát âm", "phiên âm"}
_NUMBER_HEADINGS = {"id", "index", "count", "frequency", "score", "stt"}


@dataclass(frozen=True, slots=True)
class Entry:
    place: str  # for messages
    word: str
    beside: tuple[str, ...]  # the row's other cells

    def readings(self) -> list[str]:
        """The ways to say the word, which share one cell, so that a note is never taken for one."""
        if len(self.beside) > 1:
            raise self.refused("expected a word and one column of readings, parted by |")
        return [" ".join(reading.split()) for cell in self.beside for reading in cell.split("|")]

    def refused(self, why: str) -> NoivietError:
        return NoivietError(f"{self.place}: {why}")


@dataclass(frozen=True, slots=True)
class _Row:
    place: str
    cells: list[str]


def read_entries(path: str | PathLike[str]) -> list[Entry]:
    """A file is CSV or JSON if its name says so."""
    lines = lines_of(path, Path(path).read_bytes())
    text = "\n".join(lines)
    suffix = Path(path).suffix.lower()
    if suffix == ".csv":
        return _entries(_csv_rows(text, path))
    if suffix in (".json", ".jsonl") or text.lstrip().startswith(('{"', "{\n ", '["', "[\n ")):
        return _entries(_json_rows(text, path))
    return entries_of(lines, f"{path}, line")


def entries_of(lines: Iterable[str], place: str = "entry") -> list[Entry]:
    """Lines whose cells are parted by tabs."""
    return _entries(
        _Row(f"{place} {number}", list(map(_unquoted, line.split("\t"))))
        for number, line in enumerate(lines, 1)
    )


def _unquoted(cell: str) -> str:
    """Spreadsheets put quotes around some cells."""
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _csv_rows(text: str, path: object) -> Iterator[_Row]:
    reader = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=text.count), strict=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line:
                raise csv.Error("a quote is not closed on its line")
            yield _Row(f"{path}, line {line}", cells)
            line += 1
    except csv.Error as error:
        raise NoivietError(f"{path}, line {line}: not CSV ({error})") from None


def _json_rows(text: str, path: object) -> Iterator[_Row]:
    table = parse_json(text, path)
    match table:
        case {"model": {"vocab": vocabulary}}:  # Hugging Face's tokenizer.json
            table = vocabulary
        case {"vocab": list(words)} | {"words": list(words)} if len(table) == 1:
            table = words
    items = table.items() if isinstance(table, dict) else table if isinstance(table, list) else [None]
    for number, item in enumerate(items, 1):
        match item:
            case str(word):
                cells = [word]
            case [str(word), str() | int() | float() as value]:
                cells = [word, str(value)]
            case [str(word), list(readings)] if all(isinstance(reading, str) for reading in readings):
                cells = [word, "|".join(readings)]
            case _:
                raise NoivietError(f"{path}: expected a JSON list of words, or words with readings or ids")
        yield _Row(f"{path}, entry {number}", cells)


def _entries(rows: Iterable[_Row]) -> list[Entry]:
    entries: list[Entry] = []
    columns: list[int] | None = None
    for row in rows:
        cells = [unicodedata.normalize("NFC", cell).replace("\ufeff", "").strip() for cell in row.cells]
        if not any(cells) or cells[0].startswith("# "):
            continue
        if named := _named_columns(cells):
            if entries and not columns:
                raise entries[0].refused("this stands above the header: remove it, or move the header up")
            columns = named
            continue
        if columns:
            cells = [cells[at] if at < len(cells) else "" for at in columns]
        word, *beside = [cells[0], *filter(None, cells[1:])] if columns else filter(None, cells)
        entries.append(Entry(row.place, word, tuple(beside)))
    return entries


def _named_columns(cells: list[str]) -> list[int] | None:
    """If the row is a header: the word's column, then any of readings."""
    names = [cell.lower() for cell in cells]
    words, readings, numbers = (
        [at for at, name in enumerate(names) if name in headings]
        for headings in (_WORD_HEADINGS, _READING_HEADINGS, _NUMBER_HEADINGS)
    )
    others = [at for at, name in enumerate(names) if name and at not in readings + numbers]
    is_header = (words and (readings or numbers)) or (others and readings and readings[0] > others[0])
    return (words + others)[:1] + readings if is_header else None
