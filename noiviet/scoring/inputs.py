"""Reading transcripts as people keep them, and pairing them by id or by order."""

import json
import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from noiviet.errors import NoivietError

Source: TypeAlias = str | Iterable[str] | Mapping[str, str] | os.PathLike[str]

FORMATS = ("auto", "text", "kaldi", "jsonl")
ID_FIELDS = ("id", "utt_id", "utterance_id", "key", "audio_filepath")
STANDARD_INPUT = Path("-")

# utt7, spk_a, 1272-128104-0000: no sentence begins so. U23 and 0012 might, so they need a match in the other file.
_SURE_ID = re.compile(r"[a-z]{3}[a-z.-]*\d\S*|\S+_\S+|\d+-\d{3,}-\d{4,}|\S+\.(?:wav|flac|mp3)", re.ASCII)
_LIKELY_ID = re.compile(r"[A-Za-z][A-Za-z.-]*\d[\w.-]*|0\d+|\d+-\d+-\d+(?:-\d+)*", re.ASCII)

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Layout:
    """How files hold their transcripts. The fields are those of JSON Lines."""

    format: str = "auto"
    reference_field: str = "text"
    hypothesis_field: str | None = None  # pred_text, or text in a file that has none
    id_field: str | None = None  # the first of ID_FIELDS that the file has


@dataclass(slots=True)
class Transcripts:
    name: str
    texts: list[str]
    ids: list[str] | None = None
    may_be_kaldi: bool = False


def paired(
    reference: Source, others: Sequence[Source], layout: Layout, *, more_references: int = 0
) -> tuple[list[str], list[str], list[list[str]]]:
    """The ids, the reference's texts, and the texts of each other source in the reference's order.

    The last `more_references` of the others are references too, and are read from that field.
    """
    if layout.format not in FORMATS:
        raise NoivietError(f"format is {layout.format!r}; choose from {', '.join(FORMATS)}")
    files = {Path(source): None for source in (reference, *others) if isinstance(source, os.PathLike)}
    reader = _Reader(layout, {path: _lines(path) for path in files})
    first = reader.read(reference, "the reference", layout.reference_field)
    rest = []
    for position, other in enumerate(others):
        is_alone = isinstance(other, os.PathLike) and other == reference
        if position >= len(others) - more_references:
            rest.append(reader.read(other, "the other reference", layout.reference_field))
        elif layout.hypothesis_field or is_alone:
            rest.append(
                reader.read(
                    other, "the hypothesis", layout.hypothesis_field or "pred_text", is_alone=is_alone
                )
            )
        else:
            rest.append(reader.read(other, "the hypothesis", "pred_text", layout.reference_field))
    if layout.format == "kaldi" or (layout.format == "auto" and _have_kaldi_ids(first, rest)):
        first, *rest = map(_with_kaldi_ids, (first, *rest))
    if not first.texts:
        raise NoivietError(f"{first.name} has no lines to score")
    ids = first.ids or [str(number) for number in range(1, len(first.texts) + 1)]
    return ids, first.texts, [_in_order(first, other) for other in rest]


@dataclass(frozen=True, slots=True)
class _Reader:
    layout: Layout
    lines: dict[Path, list[str]]

    def read(self, source: Source, role: str, *fields: str, is_alone: bool = False) -> Transcripts:
        if isinstance(source, os.PathLike):
            path = Path(source)
            lines = self.lines[path]
            if self.layout.format == "jsonl" or (self.layout.format == "auto" and _is_manifest(path, lines)):
                return _manifest(str(path), lines, fields, self.layout.id_field)
            return Transcripts(str(path), lines, may_be_kaldi=True)
        if isinstance(source, str):
            if os.path.isfile(source) and Path(source).suffix:  # noqa: PTH113 (Path.is_file fails on a long sentence)
                raise NoivietError(
                    f"{role} {source!r} would be scored as a sentence; pass Path({source!r}) to read the file"
                )
            return Transcripts(role, [source])
        ids = [str(name) for name in source] if isinstance(source, Mapping) else None
        texts = list(source.values() if isinstance(source, Mapping) else source)
        for number, text in enumerate(texts, 1):
            if not isinstance(text, str):
                raise NoivietError(f"item {number} of {role} is {type(text).__name__}, not text")
        return Transcripts(role, texts, ids)


def _lines(path: Path) -> list[str]:
    try:
        with open(
            sys.stdin.fileno() if path == STANDARD_INPUT else path,
            encoding="utf-8-sig",
            closefd=path != STANDARD_INPUT,
        ) as file:  # noqa: PTH123
            text = file.read()
    except UnicodeDecodeError as error:
        raise NoivietError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    if "\0" in text:
        raise NoivietError(f"{path} is not UTF-8 text; save it as UTF-8")
    return text.removesuffix("\n").split("\n") if text else []


def _is_manifest(path: Path, lines: list[str]) -> bool:
    first = next(filter(str.strip, lines), "")
    return path.suffix.lower() in (".json", ".jsonl", ".ndjson") or bool(
        re.match(r'\s*\{\s*"[^"]*"\s*:', first)
    )


def _manifest(name: str, lines: list[str], fields: Sequence[str], id_field: str | None) -> Transcripts:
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
    return Transcripts(name, [record[field] for record in records.values()], ids)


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


def _have_kaldi_ids(reference: Transcripts, others: list[Transcripts]) -> bool:
    """Whether the first word of every line is an id, which some other file bears out."""
    plain = [source for source in (reference, *others) if source.may_be_kaldi]
    if not plain:
        return False
    if len({len(source.texts) for source in plain}) == 1 and _first_word_is_prose(plain[0]):
        return False
    firsts = [[line.split(maxsplit=1)[0] for line in source.texts if line.strip()] for source in plain]
    every = [word for words in firsts for word in words]
    if not firsts[0]:
        return False
    if all(map(_SURE_ID.fullmatch, firsts[0])) and all(
        _SURE_ID.fullmatch(words[0]) for words in firsts if words
    ):
        return True
    known = [set(source.ids) for source in (reference, *others) if source.ids] + [
        set(words) for words in firsts
    ]
    if len(known) < 2 or len(set(firsts[0])) < 2 or not set.intersection(*known):
        return False
    if not any(len(line.split()) > 1 for source in plain for line in source.texts):
        return False
    if all(map(_LIKELY_ID.fullmatch, every)):
        return True
    if all(ids == known[0] for ids in known) and all(len(words) == len(known[0]) for words in firsts):
        is_counted = all(map(str.isdecimal, every)) and known[0] - {"0"} == {
            str(n) for n in range(1, len(known[0] - {"0"}) + 1)
        }
        if (
            is_counted
            and len(known[0]) > 2
            or (any(words != firsts[0] for words in firsts) and all(map(str.isascii, every)))
        ):
            return True
        if len(known[0]) > 4:
            logger.warning(
                "every line starts with a different word, scored as text; if these are ids, use --format kaldi"
            )
    return False


def _first_word_is_prose(source: Transcripts) -> bool:
    """A quick way out for most text: its first lines already repeat a plain first word."""
    firsts = [word for line in source.texts[:200] for word in line.split()[:1] if word.isalpha()]
    return len(set(firsts)) < len(firsts)


def _with_kaldi_ids(source: Transcripts) -> Transcripts:
    if not source.may_be_kaldi:
        return source
    rows = [line.split(maxsplit=1) for line in source.texts if line.strip()]
    return Transcripts(source.name, ["".join(row[1:]) for row in rows], [row[0] for row in rows])


def _in_order(reference: Transcripts, other: Transcripts) -> list[str]:
    for source in (reference, other):
        if source.ids and len(set(source.ids)) < len(source.ids):
            repeated = [name for name, count in Counter(source.ids).items() if count > 1]
            raise NoivietError(f"{source.name} has duplicate ids: {_some(repeated)}")
    if reference.ids is None or other.ids is None:
        if len(reference.texts) != len(other.texts):
            raise NoivietError(
                f"line counts differ: {reference.name} has {len(reference.texts)} and {other.name} has {len(other.texts)}"
            )
        return other.texts
    texts, wanted = dict(zip(other.ids, other.texts, strict=True)), set(reference.ids)
    if missing := [name for name in reference.ids if name not in texts]:
        raise NoivietError(f"{other.name} is missing ids that {reference.name} has: {_some(missing)}")
    if extra := [name for name in other.ids if name not in wanted]:
        raise NoivietError(f"{reference.name} is missing ids that {other.name} has: {_some(extra)}")
    return [texts[name] for name in reference.ids]


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
