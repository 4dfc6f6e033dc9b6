"""JSON Lines manifests, such as NeMo's."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from noiviet.errors import NoivietError

ID_FIELDS = ("id", "utt_id", "utterance_id", "key", "audio_filepath")


def is_manifest(path: Path, lines: list[str]) -> bool:
    first = next(filter(str.strip, lines), "")
    return path.suffix.lower() in (".json", ".jsonl", ".ndjson") or bool(
        re.match(r'\s*\{\s*"[^"]*"\s*:', first)
    )


def read_manifest(
    name: str, lines: list[str], fields: Sequence[str], id_field: str | None
) -> tuple[list[str] | None, list[str]]:
    """The ids, if there are any, and the texts in the first of these fields that the manifest has."""
    records = {number: _record(name, number, line) for number, line in enumerate(lines, 1) if line.strip()}
    present = set().union(*records.values())
    field = next((field for field in fields if field in present), fields[0])
    id_field = id_field or next((field for field in ID_FIELDS if field in present), None)
    for number, record in records.items():
        if not isinstance(record.get(field), str):
            raise NoivietError(
                f"{name} line {number} has no text in {field!r}; its fields are {', '.join(record)}"
            )
        if id_field and record.get(id_field) is None:
            raise NoivietError(f"{name} line {number} has no id in {id_field!r}")
    ids = [_id(record, id_field) for record in records.values()] if id_field else None
    return ids, [record[field] for record in records.values()]


def _record(name: str, number: int, line: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise NoivietError(f"{name} line {number} is not one JSON object: {error.msg}") from error
    if not isinstance(record, dict):
        raise NoivietError(f"{name} line {number} is not one JSON object")
    return record


def _id(record: dict[str, Any], id_field: str) -> str:
    # NeMo cuts several utterances from one recording.
    offset = record.get("offset") if id_field == "audio_filepath" else None
    return (
        f"{record[id_field]}@{offset:.3f}"
        if offset and isinstance(offset, int | float)
        else str(record[id_field])
    )
