"""The error that users are meant to see."""


class NoivietError(Exception):
    """A problem that the user can fix. The message is one line that names the cause."""
