"""Dictated strings of digits: how they can be read, where they end, and whether they are one."""

from noiviet.normalizers.writing.dictation.evidence import dictated_at
from noiviet.normalizers.writing.dictation.readings import strings_at

__all__ = ["dictated_at", "strings_at"]
