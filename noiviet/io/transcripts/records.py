"""Records, as in JSON Lines and NeMo's manifests: which field holds the text, and which the id."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from typing import Any

from noiviet.errors import NoivietError
from noiviet.io.texts import parse_json
from noiviet.io.transcripts.files import File, Records, Transcripts, not_read
from noiviet.io.transcripts.ids import KnownIds, is_id

OUTPUT_FIELDS = ("pred_text", "output", "hypothesis", "hyp", "prediction")  # of a system
TEXT_FIELDS = ("text", "transcript", "transcription", "sentence")
ID_FIELDS = ("id", "utt_id", "utterance_id", "key", "audio_filepath")

WORDY_FIELDS = (*OUTPUT_FIELDS, *TEXT_FIELDS, "reference", "ref", "spoken", "written")
PATH_FIELDS = ("path", "file", "file_name", "filename", "audio", "wav")
_JSON_OBJECT = re.compile(r"""\s*\{\s*["'][^"']*["']\s*:""")
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_json_lines(file: File) -> bool:
    return file.suffix in (".json", ".jsonl", ".ndjson") or any(map(_JSON_OBJECT.match, file.sample[:2]))


def read_json_lines(file: File, known: KnownIds) -> Transcripts:
    records = {number: _json_object(file, number, line) for number, line in file.filled()}
    return from_records(file, "jsonl", records, known)


def _json_object(file: File, number: int, line: str) -> dict[str, Any]:
    if not isinstance(record := parse_json(line, file.place(number), "object"), dict):
        raise file.error(number, "not one JSON object")
    return record


def from_records(file: File, form: str, records: Records, known: KnownIds) -> Transcripts:
    present = list(dict.fromkeys(chain.from_iterable(records.values())))
    text_field = first_of(file.fields.texts, present) or file.fields.texts[0]
    if form == "jsonl" and len(records) == 1 and not first_of([text_field, *WORDY_FIELDS], present):
        raise NoivietError(f"{not_read(file.name, 'one JSON document')} with a field {text_field!r}")
    id_field = _id_field(file, [name for name in present if name != text_field], records, known)
    found = Transcripts(file.name, form, records=records, text_field=text_field)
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
        return first_of([file.fields.id], present) or file.fields.id
    first = next(iter(records.values()), {})
    usual = [found for name in ID_FIELDS if (found := first_of([name], present))]
    others = [
        name
        for name in present
        if (is_id(_id(first, name)) or folded(name) in PATH_FIELDS or folded(name).endswith("_id"))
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


def first_of(wanted: Iterable[str], names: list[str]) -> str | None:
    spellings = {folded(name): name for name in names}
    found = (name if name in names else spellings.get(folded(name)) for name in wanted)
    return next(filter(None, found), None)


@lru_cache(maxsize=256)
def folded(name: str) -> str:
    return "_".join(unicodedata.normalize("NFC", name).lower().replace("-", " ").split())
