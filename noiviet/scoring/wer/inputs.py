"""Pairing transcripts, in files or in memory, by id or by order."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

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

Source: TypeAlias = str | Iterable[str] | Mapping[str, str] | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Layout:
    """How files hold their transcripts. The fields are those of JSON Lines, or a table's columns."""

    format: str = "auto"
    reference_field: str = "text"
    hypothesis_field: str | None = None  # a system's usual one, or the reference's in a file that has none
    id_field: str | None = None  # the first of the usual ones that the file has


def paired(
    references: Sequence[Source], hypotheses: Sequence[Source], layout: Layout
) -> tuple[list[str], list[list[str]]]:
    """The ids, and the texts of each source in turn, all in the order of the first reference."""
    fields = [layout.reference_field]
    if layout.reference_field == Layout().reference_field:
        fields += ["reference", "ref", *TEXT_FIELDS]
    opened = [_opened(source, "the reference", fields, layout) for source in references]
    for source in hypotheses:
        # A manifest that holds both sides must never be scored against itself.
        others = [] if _is_same_file(source, references[0]) else [layout.reference_field, *TEXT_FIELDS]
        fields = [layout.hypothesis_field] if layout.hypothesis_field else [*OUTPUT_FIELDS, *others]
        opened.append(_opened(source, "the hypothesis", fields, layout))
    first, *rest = _read(opened, layout.format)
    if not first.texts:
        raise NoivietError(f"{first.name} has no lines to score")
    ids = first.ids or [str(number + 1) for number in range(len(first.texts))]
    return ids, [first.texts, *(_in_order(first, other) for other in rest)]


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


def _read(sources: list[File | Transcripts], form: str) -> list[Transcripts]:
    ids = [name for source in sources if isinstance(source, Transcripts) for name in source.ids]
    try:
        read = iter(read_together([source for source in sources if isinstance(source, File)], form, ids))
    except UnclearFormError as error:
        raise NoivietError(f"{error} (or, if that is not so, give --format)") from None
    return [next(read) if isinstance(source, File) else source for source in sources]


def _is_same_file(one: Source, other: Source) -> bool:
    return isinstance(one, os.PathLike) and isinstance(other, os.PathLike) and Path(one).samefile(other)


def _in_order(reference: Transcripts, other: Transcripts) -> list[str]:
    for source in (reference, other):
        if len(set(source.ids)) < len(source.ids):
            repeated = [name for name, count in Counter(source.ids).items() if count > 1]
            raise NoivietError(f"{source.name} has duplicate ids: {_some(repeated)}")
    if reference.ids and other.ids:
        return _by_id(reference, other)
    if len(reference.texts) != len(other.texts):
        raise NoivietError(f"line counts differ: {_count(reference)} and {_count(other)}")
    if {reference.form, other.form} == {"kaldi", "text"} and any(other.texts):
        keyed = reference if reference.ids else other
        raise NoivietError(
            f"lines of {keyed.name} start with ids, but not those of every file; give --format"
        )
    return other.texts


def _by_id(reference: Transcripts, other: Transcripts) -> list[str]:
    ours, theirs = reference.ids, other.ids
    if ours == theirs:
        return other.texts
    if set(ours) != set(theirs):  # one side may name clips by their paths
        clips = [list(map(clip_id, ids)) for ids in (ours, theirs)]
        if all(len(set(ids)) == len(ids) for ids in clips):
            ours, theirs = clips
    texts, wanted = dict(zip(theirs, other.texts, strict=True)), set(ours)
    hint = "; if these are words, give --format text" if reference.form == "kaldi" else ""
    if missing := [name for name, key in zip(reference.ids, ours, strict=True) if key not in texts]:
        raise NoivietError(f"{other.name} is missing ids that {reference.name} has: {_some(missing)}{hint}")
    if extra := [name for name, key in zip(other.ids, theirs, strict=True) if key not in wanted]:
        raise NoivietError(f"{reference.name} is missing ids that {other.name} has: {_some(extra)}")
    return [texts[key] for key in ours]


def _count(source: Transcripts) -> str:
    """A blank last line may be an empty transcript, so it is counted, and pointed out."""
    ends_blank = source.texts and not source.texts[-1].strip()
    return f"{source.name} has {len(source.texts)}{' (the last is blank)' if ends_blank else ''}"


def _some(names: list[str]) -> str:
    shown = ", ".join(" ".join(name.split())[:80] for name in names[:3])
    return shown + (f" and {len(names) - 3} more" if len(names) > 3 else "")
