"""Reading transcripts as people keep them, and pairing them by id or by order."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from noiviet.errors import NoivietError, expecting_utf8, not_utf8
from noiviet.scoring import kaldi
from noiviet.scoring.manifests import is_manifest, read_manifest

Source: TypeAlias = str | Iterable[str] | Mapping[str, str] | os.PathLike[str]

FORMATS = ("auto", "text", "kaldi", "jsonl")


@dataclass(frozen=True, slots=True)
class Layout:
    """How files hold their transcripts. The fields are those of JSON Lines."""

    format: str = "auto"
    reference_field: str = "text"
    hypothesis_field: str | None = None  # pred_text, or text in a file that has none
    id_field: str | None = None  # the first of the usual ones that the file has


@dataclass(slots=True)
class Transcripts:
    name: str
    ids: list[str] | None
    texts: list[str]
    is_plain_file: bool = False


def paired(
    references: Sequence[Source], hypotheses: Sequence[Source], layout: Layout
) -> tuple[list[str], list[list[str]]]:
    """The ids, and the texts of each source in turn, all in the order of the first reference."""
    if layout.format not in FORMATS:
        raise NoivietError(f"format is {layout.format!r}; choose from {', '.join(FORMATS)}")
    sources = [_read(source, "the reference", [layout.reference_field], layout) for source in references]
    for source in hypotheses:
        fields = [layout.hypothesis_field or "pred_text"]
        # A manifest that holds both sides must never be scored against itself.
        if not layout.hypothesis_field and not _is_same_file(source, references[0]):
            fields += [layout.reference_field, "text"]
        sources.append(_read(source, "the hypothesis", fields, layout))
    plain = [source for source in sources if source.is_plain_file]
    known_ids = [source.ids for source in sources if source.ids]
    if layout.format == "kaldi" or (
        layout.format == "auto" and kaldi.have_ids({each.name: each.texts for each in plain}, known_ids)
    ):
        for each in plain:
            each.ids, each.texts = kaldi.split_ids(each.texts)
    first = sources[0]
    if not first.texts:
        raise NoivietError(f"{first.name} has no lines to score")
    ids = first.ids or [str(number + 1) for number in range(len(first.texts))]
    return ids, [first.texts, *(_in_order(first, other) for other in sources[1:])]


def _read(source: Source, role: str, fields: list[str], layout: Layout) -> Transcripts:
    if isinstance(source, os.PathLike):
        path = Path(source)
        lines = _lines(path)
        if layout.format == "jsonl" or (layout.format == "auto" and is_manifest(path, lines)):
            return Transcripts(str(path), *read_manifest(str(path), lines, fields, layout.id_field))
        return Transcripts(str(path), None, lines, is_plain_file=True)
    if isinstance(source, str):
        if "." in source and os.path.isfile(source):  # noqa: PTH113 (Path.is_file raises on a long sentence)
            raise NoivietError(f"{role} would be the sentence {source!r}; pass a Path to read that file")
        return Transcripts(role, None, [source])
    texts = list(source.values() if isinstance(source, Mapping) else source)
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise NoivietError(f"item {number} of {role} is {type(text).__name__}, not text")
    return Transcripts(role, list(map(str, source)) if isinstance(source, Mapping) else None, texts)


def _is_same_file(one: Source, other: Source) -> bool:
    if not isinstance(one, os.PathLike) or not isinstance(other, os.PathLike):
        return False
    return Path(one).resolve() == Path(other).resolve()


def _lines(path: Path) -> list[str]:
    with expecting_utf8(path):
        text = path.read_text(encoding="utf-8-sig")
    if "\0" in text:
        raise not_utf8(path)
    return text.removesuffix("\n").split("\n") if text else []


def _in_order(reference: Transcripts, other: Transcripts) -> list[str]:
    for source in (reference, other):
        if source.ids and len(set(source.ids)) < len(source.ids):
            repeated = [name for name, count in Counter(source.ids).items() if count > 1]
            raise NoivietError(f"{source.name} has duplicate ids: {_some(repeated)}")
    if reference.ids is None or other.ids is None:
        if len(reference.texts) != len(other.texts):
            raise NoivietError(f"line counts differ: {_count(reference)} and {_count(other)}")
        return other.texts
    texts, wanted = dict(zip(other.ids, other.texts, strict=True)), set(reference.ids)
    hint = "; if these are words, give --format text" if reference.is_plain_file else ""
    if missing := [name for name in reference.ids if name not in texts]:
        raise NoivietError(f"{other.name} is missing ids that {reference.name} has: {_some(missing)}{hint}")
    if extra := [name for name in other.ids if name not in wanted]:
        raise NoivietError(f"{reference.name} is missing ids that {other.name} has: {_some(extra)}")
    return [texts[name] for name in reference.ids]


def _count(source: Transcripts) -> str:
    """A blank last line may be an empty transcript, so it is counted, and pointed out."""
    ends_blank = source.texts and not source.texts[-1].strip()
    return f"{source.name} has {len(source.texts)}{' (the last is blank)' if ends_blank else ''}"


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
