"""The error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class NoivietError(Exception):
    """A problem that the user can fix. The message is one line that names the cause."""


class JobError(NoivietError):
    """The job stopped through no fault of its input, so its finished work is worth keeping."""


class NotRunError(NoivietError):
    """The job is valid, and the runner was asked not to run it."""


def check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and count < 1:
            raise NoivietError(f"{name} must be at least 1, not {count}")


@contextmanager
def expecting_utf8(file: object) -> Iterator[None]:
    """Names the file if what is read within does not decode."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise NoivietError(f"{file} is not UTF-8 text; save it as UTF-8") from error
