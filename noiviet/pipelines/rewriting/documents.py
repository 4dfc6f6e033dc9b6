"""Writes a file that is more than sentences, and gives it back in its own format or another."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from noiviet.errors import NoivietError
from noiviet.io.transcripts import File, UnclearFormError
from noiviet.io.transcripts.timed.segments import words_of
from noiviet.pipelines.rewriting.captions import captions_of, composed
from noiviet.pipelines.rewriting.events import WriteEach, write_around_events
from noiviet.pipelines.rewriting.formats import SUBTITLES, opened
from noiviet.pipelines.rewriting.nist import Nist
from noiviet.pipelines.rewriting.passages import Timed, utterances_of
from noiviet.pipelines.rewriting.request import JSON, Request
from noiviet.pipelines.rewriting.rows import Rows
from noiviet.pipelines.rewriting.source import Source
from noiviet.pipelines.rewriting.subtitles import Subtitles
from noiviet.pipelines.rewriting.whisper import Whisper
from noiviet.schemas.items import HeardWord, Written

_TIMED: dict[str, Callable[[File, str], Timed]] = {
    "srt": Subtitles,
    "vtt": Subtitles,
    "ctm": Nist,
    "stm": Nist,
    "whisper": Whisper,
}


def write_document(source: Source, form: str, to: str, request: Request, write: WriteEach) -> Iterator[str]:
    if form in _TIMED:
        yield _write_timed(source, form, to, request, write)
    elif form == "text":
        for lines in source.batches():
            yield "".join(map(_as_json, write(lines)))
    else:
        yield from _write_rows(source, form, to, request, write)


def _write_timed(source: Source, form: str, to: str, request: Request, write: WriteEach) -> str:
    document = _TIMED[form](opened(source.name, source.whole(), None), form)
    utterances = utterances_of(document.passages, request.pause)
    writings = write_around_events(write, (utterance.words for utterance in utterances))
    for utterance, written in zip(utterances, writings, strict=True):
        utterance.fill(written)
    if to == form:
        return document.saved()
    if to in SUBTITLES and isinstance(document, Subtitles):
        return composed(document.captions(to), to)
    if to in SUBTITLES:
        return composed(captions_of(source.name, utterances, to), to)
    if to != JSON:
        return "".join(f"{utterance.written.text}\n" for utterance in utterances)
    return "".join(
        _as_json(
            it.written,
            id=it.first.segment.recording,
            channel=it.first.segment.channel,
            speaker=it.first.speaker,
        )
        for it in utterances
    )


def _write_rows(source: Source, form: str, to: str, request: Request, write: WriteEach) -> Iterator[str]:
    """Rows come back as they arrive, unless they need their header."""
    above = 0
    batches = ("".join(f"{line}\n" for line in lines).encode() for lines in source.batches())
    for content in [source.whole()] if form == "table" else batches:
        file = opened(source.name, content, request.text_field, above)
        try:
            rows = Rows(file, form, is_guessed=request.format == "auto")
        except UnclearFormError as error:
            raise NoivietError(f"{error} (or, if that is not so, give --format)") from None
        writings = write_around_events(write, (list(map(HeardWord, words_of(it))) for it in rows.found.texts))
        if to == JSON:
            ids = iter(rows.found.ids)
            yield "".join(_as_json(written, id=next(ids, "")) for written in writings)
        else:
            texts = (written.text for written in writings)
            yield "".join(f"{line}\n" for line in (rows.saved(texts) if to == form else texts))
        above += len(file.lines)


def _as_json(written: Written, **about: str) -> str:
    record: dict[str, Any] = {name: value for name, value in about.items() if value}
    return json.dumps(record | written.as_json(), ensure_ascii=False) + "\n"
