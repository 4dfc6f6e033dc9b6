"""Transcripts in the spoken side's form, and users' own files of them."""

import csv
import io
import json
import re
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from typing import Any

from noiviet.errors import NoivietError, expecting_utf8
from noiviet.normalizers.characters import fold
from noiviet.normalizers.syllables import place_tone
from noiviet.schemas.storage import Location

TEXT_FIELDS = ("transcript", "pred_text", "text")  # NeMo adds the second to a manifest that has the third
ID_FIELDS = ("id", "audio_filepath")

_NOT_SAID = re.compile(r"<[^<>\s]+>|\[[^\[\]\s]+\]")  # <unk>, [noise]
_WORD = re.compile(r"[^\W_]+")
_HEADER = re.compile(r"""(?:.*?([\t,;]))?[" ]*id[" ]*(?(1)(?:\1|$)|([\t,;]))""", re.IGNORECASE)
_AROUND_ID = re.compile(r".*[/\\]|\.(?:wav|flac|mp3|ogg|aiff?)$")  # recognizers name a clip by its path
_ID_AND_TEXT = re.compile(r"""\s*"?([^\s,;"]*)"?(.*)""")


def tidy(transcript: str) -> str:
    """Lower-case NFC words with single spaces, no marks, and tones placed as on the spoken side."""
    return " ".join(map(_place_tone, _WORD.findall(fold(_NOT_SAID.sub(" ", transcript)).lower())))


_place_tone = lru_cache(maxsize=1 << 15)(place_tone)


def read_transcripts(file: Location, ids: Container[str]) -> dict[str, str]:
    """Reads JSON Lines, a table with a header, or lines that each have an id and then its text."""
    with expecting_utf8(file):
        content = file.read_bytes().decode("utf-8-sig")
    texts: dict[str, str] = {}
    for line, record in _records(io.StringIO(content, newline=None).readlines()):
        try:
            row_id, text = _id_and_text(record)
            if row_id not in ids:
                raise ValueError(f"{row_id[:40]!r} is not the id of a row in the test split")
            if texts.setdefault(row_id, text) != text:
                raise ValueError(f"{row_id} already has another transcript")
        except ValueError as error:
            raise NoivietError(f"{file}, line {line}: {error}") from None
    return texts


def _records(lines: list[str]) -> Iterator[tuple[int, str | Mapping[str, Any]]]:
    """Each record with its line's number. JSON is left to be parsed where its errors are reported."""
    filled = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip(" \t\n,;")]
    if not filled or filled[0][1].startswith("{"):
        yield from filled
    elif header := _HEADER.match(filled[0][1]):
        above = filled[0][0] - 1
        table = csv.reader(lines[above:], delimiter=header[1] or header[2], skipinitialspace=True)
        names = [name.strip().lower() for name in next(table)]
        for cells in filter(lambda cells: "".join(cells).strip(), table):
            if names[-1] in TEXT_FIELDS:  # any further cells come from its unquoted commas
                cells[len(names) - 1 :] = [" ".join(cells[len(names) - 1 :])]
            is_too_long = any(cells[len(names) :])
            yield above + table.line_num, {} if is_too_long else dict(zip(names, cells, strict=False))
    else:
        for number, line in filled:
            parts = _ID_AND_TEXT.match(line)
            assert parts, "every group may be empty"
            has_more_columns = "\t" in parts[2].strip()
            yield number, {} if has_more_columns else {"id": parts[1], "text": parts[2]}


def _id_and_text(record: str | Mapping[str, Any]) -> tuple[str, str]:
    fields = json.loads(record) if isinstance(record, str) else record
    names = fields.keys() if isinstance(fields, dict) else ()
    key, text = (next((name for name in known if name in names), None) for known in (ID_FIELDS, TEXT_FIELDS))
    if key is None or text is None:
        raise ValueError(
            f"expected an id and a transcript, or fields named id and {' or '.join(TEXT_FIELDS)}"
        )
    return _AROUND_ID.sub("", str(fields[key]).strip().lower()), tidy(str(fields[text] or ""))
