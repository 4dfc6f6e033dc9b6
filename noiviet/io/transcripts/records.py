"""Files with named fields: JSON Lines, such as NeMo's manifests, and tables with a header."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import chain, islice
from typing import Any, TypeAlias

from noiviet.errors import NoivietError
from noiviet.io.texts import parse_json
from noiviet.io.transcripts.cells import DELIMITERS, Grid
from noiviet.io.transcripts.files import File, Transcripts, not_read
from noiviet.io.transcripts.ids import KnownIds, is_id

OUTPUT_FIELDS = ("pred_text", "output", "hypothesis", "hyp", "prediction")  # of a system
TEXT_FIELDS = ("text", "transcript", "transcription", "sentence")
ID_FIELDS = ("id", "utt_id", "utterance_id", "key", "audio_filepath")

_WORDY_FIELDS = (*OUTPUT_FIELDS, *TEXT_FIELDS, "reference", "ref", "spoken", "written")
_PATH_FIELDS = ("path", "file", "file_name", "filename", "audio", "wav")
_JSON_OBJECT = re.compile(r"""\s*\{\s*["'][^"']*["']\s*:""")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_TITLE_LINES = 5

Records: TypeAlias = dict[int, dict[str, Any]]  # by line


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    delimiter: str
    names: list[str]


def is_json_lines(file: File) -> bool:
    return file.suffix in (".json", ".jsonl", ".ndjson") or any(map(_JSON_OBJECT.match, file.sample[:2]))


def read_json_lines(file: File, known: KnownIds) -> Transcripts:
    records = {number: _json_object(file, number, line) for number, line in file.filled()}
    return _transcripts(file, "jsonl", records, known)


def header_of(file: File) -> Header | None:
    """Two known names make a header, even below a title. One does in a first line that is no sentence."""
    asked = [*file.fields.texts, *file.fields.others, file.fields.id]
    known = {*map(_folded, filter(None, asked)), *_WORDY_FIELDS, *ID_FIELDS, *_PATH_FIELDS}
    for above, (number, line) in enumerate(islice(file.filled(), _MOST_TITLE_LINES)):
        for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
            cells = line.split(delimiter)
            names = [cell.strip(' "') for cell in cells]
            count = len(known.intersection(map(_folded, names)))
            is_bare = len(cells) > 1 and " " not in line.strip()
            if count > 1 or (count and not above and (is_bare or file.suffix in (".csv", ".tsv"))):
                return Header(number, delimiter, names)
    return None


def read_table(file: File, header: Header, known: KnownIds) -> Transcripts:
    names = list(header.names)
    while not names[-1]:
        names.pop()
    text_field, last = _first_of(file.fields.texts, names), len(names) - 1
    if text_field and list(map(_folded, names)).count(_folded(text_field)) > 1:
        raise file.error(header.line, f"two columns are named {text_field!r}")
    id_field = _first_of([file.fields.id] if file.fields.id else [*ID_FIELDS, *_PATH_FIELDS], names)
    grid = Grid(file, header.delimiter, len(names), names.index(id_field) if id_field else None)
    # Further cells come from the text's unquoted commas, if no other column can have any.
    ends_in_text = names[-1] == text_field and not _first_of(_WORDY_FIELDS, names[:-1])
    records = {}
    for row in grid.rows(header.line):
        cells = row.cells if len(row.cells) != last else [*row.cells, ""]
        if any(map(str.strip, cells[last + 1 :])):
            if not ends_in_text or header.delimiter == "\t":
                raise file.error(row.line, f"{len(cells)} cells under {len(names)} headings")
            cells[last] = header.delimiter.join(cells[last:])
        if cells != header.names or not last:  # files that were joined repeat their header
            records[row.line] = dict(zip(names, cells, strict=False))
    return _transcripts(file, "table", records, known)


def _json_object(file: File, number: int, line: str) -> dict[str, Any]:
    if not isinstance(record := parse_json(line, f"{file.name}, line {number}"), dict):
        raise file.error(number, "not one JSON object")
    return record


def _transcripts(file: File, form: str, records: Records, known: KnownIds) -> Transcripts:
    present = list(dict.fromkeys(chain.from_iterable(records.values())))
    text_field = _first_of(file.fields.texts, present) or file.fields.texts[0]
    if form == "jsonl" and len(records) == 1 and not _first_of([text_field, *_WORDY_FIELDS], present):
        raise NoivietError(f"{not_read(file.name, 'one JSON document')} with a field {text_field!r}")
    id_field = _id_field(file, [name for name in present if name != text_field], records, known)
    found = Transcripts(file.name, form)
    for number, record in records.items():
        if not isinstance(text := record.get(text_field), str):
            fields = ", ".join(map(repr, record))
            raise file.error(number, f"no text in {text_field!r}; its fields are {fields:.200}")
        if "\\" in file.lines[number - 1] and _SURROGATE.search(text):
            raise file.error(number, "the text has half of a character, a lone surrogate")
        if not id_field:
            found.texts.append(text)
        elif name := _id(record, id_field):
            found.add(number, name, text)
        else:
            raise file.error(number, f"no id in {id_field!r}")
    return found


def _id_field(file: File, present: list[str], records: Records, known: KnownIds) -> str | None:
    """The field that was asked for; else one with known ids, one with a usual name, or one that holds ids."""
    if file.fields.id:
        return _first_of([file.fields.id], present) or file.fields.id
    first = next(iter(records.values()), {})
    usual = [found for name in ID_FIELDS if (found := _first_of([name], present))]
    others = [
        name
        for name in present
        if (is_id(_id(first, name)) or _folded(name) in _PATH_FIELDS or _folded(name).endswith("_id"))
        and name not in usual
        and len({_id(record, name) for record in records.values()} - {""}) == len(records)
    ]
    if len(fields := usual + others) > 1:
        fields.sort(key=lambda name: _id(first, name) not in known)
    return next(iter(fields), None)


def _id(record: dict[str, Any], field: str) -> str:
    name = str(value).strip() if type(value := record.get(field)) in (str, int, float) else ""
    # NeMo cuts several utterances from one recording.
    offset = record.get("offset") if field == "audio_filepath" else None
    return f"{name}@{Decimal(offset):.3f}" if offset and isinstance(offset, int | float) else name


def _first_of(wanted: Iterable[str], names: list[str]) -> str | None:
    spellings = {_folded(name): name for name in names}
    found = (name if name in names else spellings.get(_folded(name)) for name in wanted)
    return next(filter(None, found), None)


@lru_cache(maxsize=256)
def _folded(name: str) -> str:
    return "_".join(unicodedata.normalize("NFC", name).lower().replace("-", " ").split())
