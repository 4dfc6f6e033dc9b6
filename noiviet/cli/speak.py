"""`noiviet speak`: written to spoken, line for line."""

import json
import sys
from dataclasses import asdict
from typing import TextIO

import click

from noiviet.errors import expecting_utf8
from noiviet.machine import collect_less_often


@click.command("speak")
@click.argument("file", type=click.File(encoding="utf-8-sig"), default="-")
@click.option("--seed", type=int, help="Sample a speaker and readings, as `build` does with this seed.")
@click.option(
    "--all", "list_readings", is_flag=True, help="Print JSON lines with every reading of each span."
)
@click.option(
    "--lexicon", type=click.Path(exists=True, dir_okay=False), help="Your own word<TAB>reading lines."
)
@click.option(
    "--vocabulary", type=click.Path(exists=True, dir_okay=False), help="Words to leave as they are."
)
def command(
    file: TextIO, seed: int | None, list_readings: bool, lexicon: str | None, vocabulary: str | None
) -> None:
    """Turn written Vietnamese into spoken, line for line.

    Reads FILE, or standard input. A refused line prints empty, with the reason on standard error.
    """
    from noiviet.normalizers.speaking.lines import speak_lines
    from noiviet.normalizers.user_words import UserWords

    collect_less_often()
    user_words = UserWords.load(lexicon, vocabulary)
    # Someone who is typing gets each line back at once.
    chunks = ([line] for line in file) if file.isatty() else [file]
    lines = (
        line
        for chunk in chunks
        for line in speak_lines(chunk, seed, user_words=user_words, list_readings=list_readings)
    )
    with expecting_utf8(file.name):
        for number, line in enumerate(lines, 1):
            if line.refusal:
                print(f"line {number}: {line.refusal}", file=sys.stderr)
            text = json.dumps(asdict(line), ensure_ascii=False) if list_readings else line.text
            sys.stdout.write(f"{text}\n")
