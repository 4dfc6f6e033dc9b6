"""The files of `evaluate`: another system's outputs, and the rows that it saves."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from noiviet.errors import NoivietError
from noiviet.io.clips import clip_id
from noiviet.io.locations import Location, Place
from noiviet.io.outputs import is_among
from noiviet.io.transcripts import OUTPUT_FIELDS, TEXT_FIELDS, Fields, File, read_rows
from noiviet.schemas.pair import Pair

_SAVED_ROW = re.compile(rb'\{"id": ".+", "spoken": ')


def read_outputs(path: Path, ids: Sequence[str]) -> list[str]:
    """The output for each of these rows. Those for other rows are ignored."""
    file = File(str(path), path.read_bytes(), Fields(["output", *OUTPUT_FIELDS, *TEXT_FIELDS]))
    ids = list(map(clip_id, ids))
    found = read_rows(file, ids)
    by_id: dict[str, str] = {}
    for line, row_id, text in zip(found.lines, found.ids, found.texts, strict=True):
        if row_id in by_id:
            raise file.error(line, f"the id {row_id[:40]} comes twice")
        by_id[row_id] = text
    if missing := [row_id for row_id in ids if row_id not in by_id]:
        raise NoivietError(
            f"{path} has no output for {len(missing):,} of {len(ids):,} rows, such as {missing[0]}"
        )
    return [by_id[row_id] for row_id in ids]


def check_can_save(save: Place, files: Mapping[str, Place | None], folders: Sequence[Place]) -> None:
    """In the folders of the release and the model, only rows that were saved before may be replaced."""
    if not Location.of(save).is_local:
        raise NoivietError(f"cannot save to {save}: give a local file")
    target = _path(save)
    for role, file in files.items():
        if file and is_among(target, _path(file)):
            raise NoivietError(f"saving to {save} would overwrite the {role}, {file}; choose another file")
    for folder in folders:
        if is_among(target, _path(folder)) and not _has_saved_rows(target):
            raise NoivietError(f"saving to {save} would overwrite a file of {folder}; choose another file")


def save_outputs(save: Place, ids: Sequence[str], pairs: Sequence[Pair], outputs: Sequence[str]) -> None:
    """Writes the file whole or not at all, and leaves a link to it in place."""
    records = (
        {"id": row_id, "spoken": pair.spoken, "written": pair.written, "output": output}
        for row_id, pair, output in zip(ids, pairs, outputs, strict=True)
    )
    text, target = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), _path(save)
    if target.exists() and not target.is_file():  # a pipe or a device is written to, never replaced
        target.write_text(text, encoding="utf-8")
    else:
        Location.of(target).write_text(text)


def _path(place: Place) -> Path:
    """Resolved, since `new/../rows.jsonl` names a file even before `new` is made."""
    path = Path(Location.of(place).address)
    return path if path.exists() and not path.is_file() else path.resolve()


def _has_saved_rows(path: Path) -> bool:
    with path.open("rb") as file:
        return _SAVED_ROW.match(file.read(500)) is not None
