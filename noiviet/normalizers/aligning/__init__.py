"""Finds the spans of pairs that noiviet did not make, by laying what was said beside what was written."""

from noiviet.normalizers.aligning.aligner import align, link
from noiviet.normalizers.aligning.links import Link

__all__ = ["Link", "align", "link"]
