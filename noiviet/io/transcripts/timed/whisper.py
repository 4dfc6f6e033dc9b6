"""Whisper's JSON, as it and WhisperX, whisper.cpp, Transformers and the OpenAI API save it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from noiviet.errors import NoivietError
from noiviet.io.texts import parse_json
from noiviet.io.transcripts.files import File
from noiviet.io.transcripts.records import OUTPUT_FIELDS
from noiviet.io.transcripts.timed.segments import Segment

SEGMENT_LISTS = ("segments", "chunks", "transcription")
WORD_LISTS = ("words", "word_segments")
WORD_TEXTS = ("word", "text")
CONFIDENCES = ("probability", "score", "confidence")

_OPENS_OBJECT = re.compile(r'\s*\{\s*"')
_HAS_LIST = re.compile(rf'"(?:{"|".join(SEGMENT_LISTS + WORD_LISTS)})"\s*:\s*\[')
_IS_RECOGNIZERS = re.compile(rf'{_HAS_LIST.pattern}|"(?:start|timestamp)"\s*:|^\s*\{{\s*"text"\s*:')
_LATEST = 1e9  # seconds

Record: TypeAlias = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Document:
    root: Any
    records: list[Record]  # within `root`, one for each segment
    segments: list[Segment]


def is_recognizers(file: File) -> bool:
    """Whether a JSON document is neither some other list of texts, nor a manifest of one row."""
    head = "".join(file.sample)
    fields = (name for name in (*file.fields.texts, *OUTPUT_FIELDS) if name not in ("", "text"))
    is_row = len(file.sample) == 1 and any(re.search(rf'"{re.escape(it)}"\s*:\s*"', head) for it in fields)
    return not is_row and _IS_RECOGNIZERS.search(head) is not None


def is_document(file: File) -> bool:
    """Whether a file that opens as a row of JSON Lines does is one object with segments or words."""
    if file.suffix in (".jsonl", ".ndjson") or not file.sample or not _OPENS_OBJECT.match(file.sample[0]):
        return False
    first, *rest = file.sample
    if rest:
        return first.rstrip().endswith((",", "[", "{"))
    return _HAS_LIST.search(first) is not None and '"audio_filepath"' not in first


def read_whisper(file: File) -> Document:
    root = parse_json("\n".join(file.lines), file.name if file.lines[1:] else file.place(1), "document")
    name = first_key(root, SEGMENT_LISTS) if isinstance(root, dict) else None
    if isinstance(root, dict) and not root.get(name) and "text" in root:  # only a text, and perhaps its words
        return Document(root, [root], [Segment(1, text_of(root, ("text",), file.name), None, None)])
    records = objects_in(root[name] if name else root, f"{file.name} is JSON, but has no list of segments")
    segments = [_segment(file, *numbered) for numbered in enumerate(records, 1)]
    for at, before in enumerate(records[:-1], 1):
        if before.get("speaker_turn_next"):  # whisper.cpp's --tinydiarize
            segments[at] = replace(segments[at], opens_turn=True)
    return Document(root, records, segments)


def in_words(document: Document) -> Iterator[Segment]:
    """A segment for each word, where a segment lists its words with their times."""
    for record, segment in zip(document.records, document.segments, strict=True):
        listed, texts = record.get("words"), segment.text.split()
        words = [it for it in listed if _has_times(it)] if isinstance(listed, list) else []
        if words and len(words) == len(texts):
            for text, word in zip(texts, words, strict=True):
                yield replace(segment, text=text, start=word["start"], end=word["end"])
        else:
            yield segment


def _has_times(word: object) -> bool:
    return isinstance(word, dict) and all(
        type(time := word.get(name)) in (int, float) and 0 <= (time or 0) < _LATEST
        for name in ("start", "end")
    )


def _segment(file: File, number: int, record: Record) -> Segment:
    place = f"{file.name}, segment {number}"
    text = text_of(record, ("text",), place)
    match record:
        case {"timestamp": [start, end]}:  # whose end is null if the audio was cut off
            start, end = times_of(start, start if end is None else end, place)
        case {"offsets": {"from": int(start), "to": int(end)}}:
            start, end = (time / 1000 for time in times_of(start, end, place))
        case _:
            start, end = times_of(record.get("start"), record.get("end"), place)
    return Segment(number, text, start, end, speaker=str(record.get("speaker") or ""))


def first_key(record: Record, names: tuple[str, ...]) -> str | None:
    return next((name for name in names if record.get(name) is not None), None)


def objects_in(found: Any, problem: str) -> list[Record]:
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise NoivietError(problem)
    return found


def text_of(record: Record, names: tuple[str, ...], place: str) -> str:
    if not isinstance(text := record.get(first_key(record, names) or ""), str):
        raise NoivietError(f"{place}: no text in {names[0]!r}")
    if re.search("[\ud800-\udfff]", text):
        raise NoivietError(f"{place}: the text has half of a character, a lone surrogate")
    return text


def times_of(start: Any, end: Any, place: str) -> tuple[float, float]:
    for name, time in (("start", start), ("end", end)):
        if type(time) not in (int, float) or not 0 <= time < _LATEST:
            found = "missing" if time is None else f"{time!r:.40}"
            raise NoivietError(f"{place}: its {name} is {found}, not a number of seconds")
    if end < start:
        raise NoivietError(f"{place}: it ends before it starts")
    return start, end
