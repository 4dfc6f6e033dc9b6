"""The cells of CSV and its kin. A stray quote never takes in the rows below it."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, takewhile

from noiviet.io.transcripts.files import File
from noiviet.io.transcripts.ids import is_id

DELIMITERS = "\t|,;"
IN_SENTENCES = ",;"  # so files with these delimiters quote their cells, and the others often do not


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]
    height: int = 1  # in lines


@dataclass(frozen=True, slots=True)
class Grid:
    file: File
    delimiter: str
    width: int
    id_column: int | None

    def rows(self, start: int = 0) -> Iterator[Row]:
        """The rows from this index of the lines on. A blank one counts only in a lone column."""
        lines, at = self.file.lines, start
        while at < len(lines):
            row = ('"' in lines[at] and self._quoted(at)) or Row(at + 1, lines[at].split(self.delimiter))
            if self.width == 1 or any(map(str.strip, row.cells)):
                yield row
            at += row.height

    def _quoted(self, at: int) -> Row | None:
        """None if its quotes are only text."""
        lines = self.file.lines
        below = takewhile(self._continues_cell, map(lines.__getitem__, range(at + 1, len(lines))))
        text = (line.rstrip(" ") + "\n" for line in chain([lines[at]], below))
        reader = csv.reader(text, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        try:
            return Row(at + 1, [cell.replace("\n", " ") for cell in next(reader)], reader.line_num)
        except csv.Error as error:
            if self.delimiter in IN_SENTENCES and lines[at].count('"') % 2:
                raise self.file.error(at + 1, "a quote opens a cell and is not closed in that row") from None
            if "limit" in str(error) and reader.line_num == 1:
                raise self.file.error(at + 1, f"a quoted cell is too long ({error})") from None
        return None

    def _continues_cell(self, line: str) -> bool:
        """Whether this line cannot be a row of its own."""
        cells = line.split(self.delimiter)
        if len(cells) < self.width:
            return not is_id(cells[0])
        if self.id_column is None or self.delimiter not in IN_SENTENCES:
            return False
        name = cells[self.id_column].strip()
        return " " in name and not is_id(name) and not name[-1].isdecimal()
