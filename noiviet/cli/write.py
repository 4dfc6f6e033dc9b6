"""`noiviet write`: spoken to written, line for line."""

from typing import TextIO

import click

from noiviet.errors import NoivietError


@click.command("write")
@click.argument("file", type=click.File(encoding="utf-8-sig"), default="-")
def command(file: TextIO) -> None:
    """Turn spoken Vietnamese into written, line for line.

    Reads FILE, or standard input. Numbers, dates, units and addresses are written as news writes them.
    """
    from noiviet.normalizers.writing import write_line

    # A recognizer at the other end of a pipe gets each line back at once.
    is_live = not file.seekable()
    try:
        for line in file:
            print(write_line(line), flush=is_live)
    except UnicodeDecodeError as error:
        raise NoivietError(f"{file.name} is not UTF-8 text; save it as UTF-8") from error
