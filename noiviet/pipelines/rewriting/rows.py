"""Files with an utterance on each row: Kaldi's text, manifests and tables. Only the text of a row changes."""

import json
from collections.abc import Iterable, Iterator

from noiviet.io.transcripts import File, read_together, telling
from noiviet.io.transcripts.tables import header_of

_DELIMITERS = {"csv": ",", "semicolon": ";"}


class Rows:
    def __init__(self, file: File, form: str, *, is_guessed: bool) -> None:
        self.file, self.header = file, header_of(file)
        if form == "table" and not self.header:
            raise file.error(1, "no header names the columns, such as id and text")
        (self.found,) = read_together([file], "auto" if form == "table" else form)
        if self.found.form == "text":  # it is blank
            self.found.texts = []
        if is_guessed and not self.found.records:
            telling.check_ids(file, self.found)
        self.lines = list(self.found.records) or self.found.lines

    def saved(self, texts: Iterable[str]) -> Iterator[str]:
        """Its lines, with these texts."""
        rows = zip(self.lines, self.found.ids or self.found.texts, self.found.texts, texts, strict=True)
        if self.header and self.found.form == "table":
            names = list(filter(None, self.header.names))
            if len(set(names)) < len(names):
                raise self.file.error(self.header.line, "two columns have the same name")
            yield from self.file.lines[: self.header.line]
            yield from (
                _cells(self._record(line, new).values(), self.header.delimiter) for line, *_, new in rows
            )
        elif delimiter := _DELIMITERS.get(self.found.form):
            yield from (_cells([name, new], delimiter) for _, name, _, new in rows)
        else:
            changed = {line: self._line(line, old.strip(), new) for line, _, old, new in rows}
            yield from (changed.get(number, line) for number, line in enumerate(self.file.lines, 1))

    def _record(self, line: int, text: str) -> dict[str, str]:
        return self.found.records[line] | {self.found.text_field: text}

    def _line(self, number: int, old: str, new: str) -> str:
        if self.found.form == "jsonl":
            return json.dumps(self._record(number, new), ensure_ascii=False)
        if not old:
            return self.file.lines[number - 1]
        line = self.file.lines[number - 1].rstrip(" ")
        before, found, after = line.partition(old) if self.found.form == "trn" else line.rpartition(old)
        if not found:
            raise self.file.error(number, "the text is quoted as in CSV; name the columns in a header")
        return (before + new + after).rstrip(" ")


def _cells(cells: Iterable[str], delimiter: str) -> str:
    """Between tabs or pipes, a quote is mostly only text."""
    special = {delimiter, '"'} if delimiter in _DELIMITERS.values() else {delimiter}
    quoted = (cell if special.isdisjoint(cell) else '"' + cell.replace('"', '""') + '"' for cell in cells)
    return delimiter.join(quoted)
