"""The whole of `write`. Sentences by the rules take a short way, which imports no reader and no model."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from noiviet.errors import NoivietError
from noiviet.normalizers.style import DEFAULT, Style
from noiviet.pipelines.rewriting.request import JSON, LONGEST_PAUSE, Request
from noiviet.pipelines.rewriting.source import Source

if TYPE_CHECKING:
    from noiviet.io.locations import Place
    from noiviet.model.runnable import Runnable

_BY_SUFFIX = {".srt": "srt", ".vtt": "vtt"}


def write_file(
    file: str | os.PathLike[str],
    out: "Place | None" = None,
    *,
    format: str = "auto",
    to: str | None = None,
    text_field: str | None = None,
    pause: float = LONGEST_PAUSE,
    model: "Place | Runnable | None" = None,
    device: str | None = None,
    **settings: Any,
) -> str:
    """Writes the words of a text, subtitles, CTM, STM, Whisper's JSON, a manifest or Kaldi's text.

    Gives the new file's content, and saves it as `out`. `to="json"` gives what `--json` prints. `settings`
    are those of `Runnable.engine`, such as `style`, `words` and `fillers`.
    """
    request = Request(format, to, text_field, pause, model, device, settings)
    with Path(file).open("rb") as stream:
        source = Source(os.fspath(file), stream)
        return write_to(out, source, request) if out else "".join(rewritten(source, request))


def write_to(out: "Place", source: Source, request: Request) -> str:
    """`out` is replaced only when all is written."""
    from noiviet.io.locations import Location
    from noiviet.io.outputs import is_among

    target = Location.of(out)
    if target.is_local and is_among(Path(target.address), Path(source.name)):
        raise NoivietError(f"{out} is the input, whose words as they were heard would be lost")
    to = request.to or _BY_SUFFIX.get(Path(target.name).suffix.lower())
    target.write_text(text := "".join(rewritten(source, request._replace(to=to))))
    return text


def rewritten(source: Source, request: Request) -> Iterator[str]:
    """The output, in pieces. Those of sentences and rows come as soon as their input has."""
    form, to = _formats(source, request)
    if form == to == "text" and not (request.model or request.device or set(request.settings) - {"style"}):
        return _by_rules(source, request.settings.get("style") or DEFAULT)
    runner, settings = _runner(request)
    if form == to == "text":
        return runner.write_as_it_comes(source.pieces, **settings)
    from noiviet.pipelines.rewriting.documents import write_document

    return write_document(source, form, to, request, partial(runner.write_each, **settings))


def _formats(source: Source, request: Request) -> tuple[str, str]:
    form = source.tell_format(request.text_field) if request.format == "auto" else request.format
    if form == "text" and request.to in (None, JSON) and not request.text_field:
        return form, request.to or form
    from noiviet.pipelines.rewriting.formats import checked

    return checked(source.name, form, request)


def _by_rules(source: Source, style: Style) -> Iterator[str]:
    from noiviet.normalizers.writing import write_line

    for lines in source.batches():
        yield "\n".join([write_line(line, style) for line in lines]) + "\n"


def _runner(request: Request) -> tuple["Runnable", dict[str, Any]]:
    from noiviet.model import RULES, load
    from noiviet.model.runnable import Runnable
    from noiviet.model.word_list import WordList

    model, settings = request.model or RULES, dict(request.settings)
    if isinstance(words := settings.get("words"), str | os.PathLike):  # once, and not for each batch
        settings["words"] = WordList.load(words)
    return model if isinstance(model, Runnable) else load(model, request.device), settings
