"""Puts the written side of aligned sentences in one style. The spoken side and every value stay."""

from noiviet.normalizers.restyling.edits import in_style

__all__ = ["in_style"]
