"""Pairing transcripts, in files or in memory, by id, by order, or by their words."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from noiviet.errors import NoivietError
from noiviet.io.clips import clip_id
from noiviet.io.transcripts import (
    OUTPUT_FIELDS,
    TEXT_FIELDS,
    Fields,
    File,
    Transcripts,
    UnclearFormError,
    read_together,
)
from noiviet.io.transcripts.ids import some_ids
from noiviet.io.transcripts.timed import form_with_times, read_segments
from noiviet.scoring.wer.groups import Paired, groupings
from noiviet.scoring.wer.settings import ScoreSettings

if TYPE_CHECKING:
    from noiviet.scoring.wer.recordings.timelines import Timeline

Source: TypeAlias = str | Iterable[str] | Mapping[str, str] | os.PathLike[str]
Line = TypeVar("Line")


@dataclass(frozen=True, slots=True)
class Layout:
    """How files hold their transcripts. The fields are those of JSON Lines, or a table's columns."""

    format: str = "auto"
    reference_field: str = "text"
    hypothesis_field: str | None = None  # a system's usual one, or the reference's in a file that has none
    id_field: str | None = None  # the first of the usual ones that the file has
    resegment: bool = False  # the lines are running text, which the two sides cut differently


def paired(
    references: Sequence[Source],
    hypotheses: Sequence[Source],
    layout: Layout,
    settings: ScoreSettings,
    group_by: str | Iterable[str] = (),
) -> Paired:
    """The texts of each source in turn, all in the order and the lines of the first reference."""
    fields = [layout.reference_field]
    if layout.reference_field == Layout().reference_field:
        fields += ["reference", "ref", *TEXT_FIELDS]
    opened = [_opened(source, "the reference", fields, layout) for source in references]
    for source in hypotheses:
        # A manifest that holds both sides must never be scored against itself.
        others = [] if _is_same_file(source, references[0]) else [layout.reference_field, *TEXT_FIELDS]
        fields = [layout.hypothesis_field] if layout.hypothesis_field else [*OUTPUT_FIELDS, *others]
        opened.append(_opened(source, "the hypothesis", fields, layout))
    sides = _read(opened, layout.format)
    if not (sides[0].texts if isinstance(sides[0], Transcripts) else sides[0].segments):
        raise NoivietError(f"{sides[0].name} has no lines to score")
    asked = list(dict.fromkeys([group_by] if isinstance(group_by, str) else group_by))
    untimed = [side for side in sides if isinstance(side, Transcripts)]
    if len(sides) == 1 or (len(untimed) == len(sides) and not layout.resegment):
        return _line_by_line(untimed, asked)
    from noiviet.scoring.wer.recordings.lining import in_lines

    return in_lines(sides, settings, asked)


def _line_by_line(sides: list[Transcripts], asked: list[str]) -> Paired:
    first = sides[0]
    orders = [None, *(_order(first, other) for other in sides[1:])]
    ids = first.ids or [str(number + 1) for number in range(len(first.texts))]
    texts = [_arranged(side.texts, order) for side, order in zip(sides, orders, strict=True)]
    if not asked:
        return Paired(ids, texts)
    records = [_arranged(_records(side), order) for side, order in zip(sides, orders, strict=True)]
    found = groupings(asked, [(side.name, rows) for side, rows in zip(sides, records, strict=True)])
    groups = [{it.asked: it.value(records[it.side][line]) for it in found} for line in range(len(ids))]
    return Paired(ids, texts, groups)


def _arranged(lines: list[Line], order: list[int] | None) -> list[Line]:
    return lines if order is None else [lines[at] for at in order]


def _records(side: Transcripts) -> list[dict[str, Any]]:
    if side.form == "trn":  # whose ids begin with their speaker, for sclite
        return [{"speaker": re.split("[-_]", name)[0]} for name in side.ids]
    return list(side.records.values()) or [{}] * len(side.texts)


def _opened(source: Source, role: str, fields: list[str], layout: Layout) -> File | Transcripts:
    if isinstance(source, os.PathLike):
        both_sides = [layout.reference_field, layout.hypothesis_field or ""]
        return File(os.fspath(source), Path(source).read_bytes(), Fields(fields, layout.id_field, both_sides))
    if isinstance(source, str):
        if "." in source and os.path.isfile(source):  # noqa: PTH113 (Path.is_file raises on a long sentence)
            raise NoivietError(f"{role} would be the sentence {source!r}; pass a Path to read that file")
        return Transcripts(role, "given", [source])
    texts = list(source.values() if isinstance(source, Mapping) else source)
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise NoivietError(f"item {number} of {role} is {type(text).__name__}, not text")
    return Transcripts(role, "given", texts, list(map(str, source)) if isinstance(source, Mapping) else [])


def _read(sources: list[File | Transcripts], form: str) -> "list[Transcripts | Timeline]":
    sides = [(isinstance(source, File) and _timeline(source, form)) or source for source in sources]
    ids = [name for side in sides if isinstance(side, Transcripts) for name in side.ids]
    timed = (side for side in sides if not isinstance(side, File | Transcripts))
    ids += {segment.recording for side in timed for segment in side.segments} - {""}
    files = [side for side in sides if isinstance(side, File)]
    try:
        read = iter(read_together(files, form, ids) if files else ())
    except UnclearFormError as error:
        raise NoivietError(f"{error} (or, if that is not so, give --format)") from None
    return [next(read) if isinstance(side, File) else side for side in sides]


def _timeline(file: File, given: str) -> "Timeline | None":
    if not (form := form_with_times(file, given)):
        return None
    from noiviet.scoring.wer.recordings.timelines import Timeline

    return Timeline(file.name, form, read_segments(file, form))


def _is_same_file(one: Source, other: Source) -> bool:
    return isinstance(one, os.PathLike) and isinstance(other, os.PathLike) and Path(one).samefile(other)


def _order(reference: Transcripts, other: Transcripts) -> list[int] | None:
    """The place of each of the reference's lines in the other, or None if they are in the same order."""
    for source in (reference, other):
        if len(set(source.ids)) < len(source.ids):
            repeated = [name for name, count in Counter(source.ids).items() if count > 1]
            raise NoivietError(f"{source.name} has duplicate ids: {some_ids(repeated)}")
    if reference.ids and other.ids:
        return _by_id(reference, other)
    if len(reference.texts) != len(other.texts):
        raise NoivietError(
            f"line counts differ: {_count(reference)} and {_count(other)}; "
            "if they are one text that is cut differently, give --resegment"
        )
    if {reference.form, other.form} == {"kaldi", "text"} and any(other.texts):
        keyed = reference if reference.ids else other
        raise NoivietError(
            f"lines of {keyed.name} start with ids, but not those of every file; give --format"
        )
    return None


def _by_id(reference: Transcripts, other: Transcripts) -> list[int] | None:
    ours, theirs = reference.ids, other.ids
    if ours == theirs:
        return None
    if set(ours) != set(theirs):  # one side may name clips by their paths
        clips = [list(map(clip_id, ids)) for ids in (ours, theirs)]
        if all(len(set(ids)) == len(ids) for ids in clips):
            ours, theirs = clips
    places, wanted = {key: at for at, key in enumerate(theirs)}, set(ours)
    hint = "; if these are words, give --format text" if reference.form == "kaldi" else ""
    if missing := [name for name, key in zip(reference.ids, ours, strict=True) if key not in places]:
        raise NoivietError(
            f"{other.name} is missing ids that {reference.name} has: {some_ids(missing)}{hint}"
        )
    if extra := [name for name, key in zip(other.ids, theirs, strict=True) if key not in wanted]:
        raise NoivietError(f"{reference.name} is missing ids that {other.name} has: {some_ids(extra)}")
    return [places[key] for key in ours]


def _count(source: Transcripts) -> str:
    """A blank last line may be an empty transcript, so it is counted, and pointed out."""
    ends_blank = source.texts and not source.texts[-1].strip()
    return f"{source.name} has {len(source.texts)}{' (the last is blank)' if ends_blank else ''}"
