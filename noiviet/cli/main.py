"""The `noiviet` command: finds the subcommand, and turns a user's mistake into one line."""

import io
import os
import sys
from importlib import import_module

import click

from noiviet.errors import NoivietError, NotRunError

COMMANDS = (
    "build", "merge", "verify", "speak", "write", "score", "noisy", "profile", "train", "export", "evaluate",
)  # fmt: skip


class Commands(click.Group):
    """Imports `noiviet.cli.NAME` only when its command is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"noiviet.cli.{cmd_name}").command
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="noiviet")
def noiviet() -> None:
    """Vietnamese inverse text normalization: corpora, models and scores."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Vietnamese fits no other encoding that a locale may name
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        sys.exit(noiviet.main(prog_name="noiviet", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except click.Abort:
        _fail("interrupted", 130)
    except OSError as error:
        _fail(
            f"{error.filename}: {os.strerror(error.errno)}" if error.filename and error.errno else str(error)
        )
    except NotRunError as valid:
        click.echo(valid)
    except NoivietError as error:
        _fail(str(error))


def _fail(message: str, status: int = 1) -> None:
    click.echo(f"noiviet: {message}", err=True)
    sys.exit(status)
