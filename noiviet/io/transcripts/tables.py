"""Tables with a header, whose rows are records."""

from dataclasses import dataclass
from itertools import islice

from noiviet.io.transcripts.cells import DELIMITERS, Grid
from noiviet.io.transcripts.files import File, Transcripts
from noiviet.io.transcripts.ids import KnownIds
from noiviet.io.transcripts.records import (
    ID_FIELDS,
    PATH_FIELDS,
    WORDY_FIELDS,
    first_of,
    folded,
    from_records,
)

_MOST_TITLE_LINES = 5


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    delimiter: str
    names: list[str]


def header_of(file: File) -> Header | None:
    """Two known names make a header, even below a title. One does in a first line that is no sentence."""
    asked = [*file.fields.texts, *file.fields.others, file.fields.id]
    known = {*map(folded, filter(None, asked)), *WORDY_FIELDS, *ID_FIELDS, *PATH_FIELDS}
    for above, (number, line) in enumerate(islice(file.filled(), _MOST_TITLE_LINES)):
        for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
            cells = line.split(delimiter)
            names = [cell.strip(' "') for cell in cells]
            count = len(known.intersection(map(folded, names)))
            is_bare = len(cells) > 1 and " " not in line.strip()
            if count > 1 or (count and not above and (is_bare or file.suffix in (".csv", ".tsv"))):
                return Header(number, delimiter, names)
    return None


def read_table(file: File, header: Header, known: KnownIds) -> Transcripts:
    names = list(header.names)
    while not names[-1]:
        names.pop()
    text_field, last = first_of(file.fields.texts, names), len(names) - 1
    if text_field and list(map(folded, names)).count(folded(text_field)) > 1:
        raise file.error(header.line, f"two columns are named {text_field!r}")
    id_field = first_of([file.fields.id] if file.fields.id else [*ID_FIELDS, *PATH_FIELDS], names)
    grid = Grid(file, header.delimiter, len(names), names.index(id_field) if id_field else None)
    # Further cells come from the text's unquoted commas, if no other column can have any.
    ends_in_text = names[-1] == text_field and not first_of(WORDY_FIELDS, names[:-1])
    records = {}
    for row in grid.rows(header.line):
        # Editors trim a last tab. Any other short row may lack a cell before its text.
        is_trimmed = header.delimiter == "\t" and not (ends_in_text and " " in row.cells[-1].strip())
        cells = [*row.cells, ""] if len(row.cells) == last and (last == 1 or is_trimmed) else row.cells
        if any(map(str.strip, cells[last + 1 :])):
            if not ends_in_text or header.delimiter == "\t":
                raise file.error(row.line, f"{len(cells)} cells under {len(names)} headings")
            cells[last] = header.delimiter.join(cells[last:])
        if cells != header.names or not last:  # files that were joined repeat their header
            records[row.line] = dict(zip(names, cells, strict=False))
    return from_records(file, "table", records, known)
