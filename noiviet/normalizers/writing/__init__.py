"""Spoken Vietnamese to written, by rules. Each class has a module, whose `matches` is a `Rule`."""

from noiviet.normalizers.writing.lines import write, write_line
from noiviet.normalizers.writing.spans import write_span

__all__ = ["write", "write_line", "write_span"]
