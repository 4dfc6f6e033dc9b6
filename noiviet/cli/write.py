"""`noiviet write`: spoken to written, line for line."""

import codecs
import io
from collections.abc import Iterator
from typing import Any

import click

from noiviet.cli.streaming import given, streaming_options
from noiviet.errors import NoivietError, expecting_utf8
from noiviet.normalizers.style import DEFAULT, Style

ENCODING = "utf-8-sig"
PIECE_BYTES = 1 << 20


@click.command("write")
@click.argument("file", type=click.File("rb"), default="-")
@click.option(
    "--model", metavar="MODEL", help="`builtin`, or a model's folder. A model adds names, case and marks too."
)
@click.option(
    "--style", metavar="FILE", help="A TOML file that says how times, dates, numbers and units look."
)
@streaming_options
def command(file: io.BufferedReader, model: str | None, style: str | None, **options: Any) -> None:
    """Turn spoken Vietnamese into written, line for line.

    Reads FILE, or standard input. Rules write numbers, dates, units and addresses as news writes them. With a
    model, words are printed as they become final, without waiting for the end of their line.
    """
    settings = given(options)
    if settings and not model:
        raise NoivietError(f"--{next(iter(settings)).replace('_', '-')} needs --model")
    with expecting_utf8(file.name):
        if model:
            _by_model(file, model, style=Style.load(style) if style else None, **settings)
        else:
            _by_rules(file, Style.load(style) if style else DEFAULT)


def _by_rules(file: io.BufferedReader, style: Style) -> None:
    from noiviet.normalizers.writing import write_line

    # A recognizer at the other end of a pipe gets each line back at once.
    is_live = not file.seekable()
    for line in io.TextIOWrapper(file, ENCODING):
        print(write_line(line, style), flush=is_live)


def _by_model(file: io.BufferedReader, folder: str, device: str | None = None, **settings: Any) -> None:
    from noiviet.model import load

    for text in load(folder, device).write_as_it_comes(_as_it_comes(file), **settings):
        print(text, end="", flush=True)


def _as_it_comes(file: io.BufferedReader) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(ENCODING)(), translate=True)
    while data := file.read1(PIECE_BYTES):
        yield decoder.decode(data)
    yield decoder.decode(b"", final=True)
