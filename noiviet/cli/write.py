"""`noiviet write`: spoken to written, in sentences, subtitles and recognizers' files."""

import io
from typing import Any

import click

from noiviet.cli.streaming import given, streaming_options
from noiviet.errors import NoivietError
from noiviet.machine import collect_less_often
from noiviet.normalizers.style import Style
from noiviet.pipelines.rewriting.job import rewritten, write_to
from noiviet.pipelines.rewriting.request import JSON, LONGEST_PAUSE, Request
from noiviet.pipelines.rewriting.source import Source

ALSO_FOR_RULES = ("words", "fillers")


@click.command("write")
@click.argument("file", type=click.File("rb"), default="-")
@click.option(
    "--model", metavar="MODEL", help="`builtin`, or a model's folder. A model adds names, case and marks too."
)
@click.option(
    "--style", metavar="FILE", help="A TOML file that says how times, dates, numbers and units look."
)
@click.option(
    "--format",
    "file_format",
    metavar="FORMAT",
    default="auto",
    help="FILE's format, where auto cannot tell: text, srt, vtt, ctm, stm, whisper, jsonl (or nemo), kaldi "
    "or another of `score`'s. text is a sentence a line.",
)
@click.option("--to", metavar="FORMAT", help="srt, vtt or text.  [default: FILE's format]")
@click.option("--json", "as_json", is_flag=True, help="Print each utterance's items as a line of JSON.")
@click.option("--out", metavar="FILE", help="Save the output. A name in .srt or .vtt sets --to.")
@click.option("--text-field", help="A manifest's field to write.  [default: pred_text, else text]")
@click.option(
    "--pause",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    default=LONGEST_PAUSE,
    help="A longer silence between timed words ends a number and a sentence.",
)
@streaming_options
def command(
    file: io.BufferedReader,
    model: str | None,
    style: str | None,
    file_format: str,
    to: str | None,
    as_json: bool,
    out: str | None,
    text_field: str | None,
    pause: float,
    **options: Any,
) -> None:
    """Turn spoken Vietnamese into written.

    Reads FILE, or standard input: sentences, subtitles or a recognizer's file, whose ids and times stay.
    Rules write numbers, dates, units and addresses as news writes them. With a model, the words of a sentence
    are printed as they become final, without waiting for the end of their line.
    """
    collect_less_often()
    settings = given(options)
    if not model and (others := [name for name in settings if name not in ALSO_FOR_RULES]):
        raise NoivietError(f"--{others[0].replace('_', '-')} needs --model")
    if as_json and to:
        raise NoivietError("give --to or --json, not both")
    settings |= {"style": Style.load(style)} if style else {}
    device = settings.pop("device", None)
    request = Request(file_format, JSON if as_json else to, text_field, pause, model, device, settings)
    source = Source(file.name, file)
    if out and out != "-":
        write_to(out, source, request)
        return
    for text in rewritten(source, request):
        print(text, end="", flush=True)  # a recognizer at the other end of a pipe gets each line back at once
