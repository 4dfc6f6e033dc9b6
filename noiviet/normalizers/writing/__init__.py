"""Spoken Vietnamese to written, by rules. `grammars/` has the classes; the rest finds where they apply."""

from noiviet.normalizers.writing.lines import rewritten_words, write, write_line
from noiviet.normalizers.writing.spans import span_writings, write_span

__all__ = ["rewritten_words", "span_writings", "write", "write_line", "write_span"]
