"""Spoken Vietnamese to written, by rules. `grammars/` has the classes; the rest finds where they apply."""

from noiviet.normalizers.writing.lines import write, write_line
from noiviet.normalizers.writing.spans import span_writings, write_span

__all__ = ["span_writings", "write", "write_line", "write_span"]
