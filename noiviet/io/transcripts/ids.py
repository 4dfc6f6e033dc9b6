"""Telling ids from words."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from noiviet.io.clips import clip_id, is_clip

# No sentence begins with utt7, spk_a, 1272-128104-0000 or a release's id. One may with U23 or 0012.
_SURE = re.compile(
    r"(?=[^\s,;|\"]+$)(?!covid|\w+://|.*@.*\.[a-z])"
    r"(?:(?:.*/)?(?:[a-z]{3}[a-z.-]*\d.*|\d+-\d{3,}-\d{4,}|[\da-fA-F]{16})$|.+_.|[A-Z]{2,}\d{3,}-\d{4,}$)",
    re.ASCII,
)
_LIKELY = re.compile(r"[A-Za-z][A-Za-z./-]*\d[\w./-]*|0\d+|\d{3,}(?:-\d+){2,}", re.ASCII)
_LONGEST = 300


def is_id(word: str) -> bool:
    return len(word) < _LONGEST and (is_clip(word) or _SURE.match(word) is not None)


def may_be_id(word: str) -> bool:
    return len(word) < _LONGEST and _LIKELY.fullmatch(word) is not None


def count_lines(words: Sequence[str]) -> bool:
    """Whether these are the numbers from 0 or 1 up, in any order."""
    counted = {word.rstrip(".:)") for word in words} - {"0"}
    return len(words) > 2 and counted == {str(number + 1) for number in range(len(words) - ("0" in words))}


def some_ids(names: list[str]) -> str:
    shown = ", ".join(" ".join(name.split())[:80] for name in names[:3])
    return shown + (f" and {len(names) - 3} more" if len(names) > 3 else "")


class KnownIds:
    """The ids of a release's rows, or of the files read so far."""

    def __init__(self, ids: Iterable[str]) -> None:
        self.given = list(ids)

    def __contains__(self, name: str) -> bool:
        return clip_id(name) in self._clips

    @cached_property
    def _clips(self) -> set[str]:
        return set(map(clip_id, self.given)) - {""}
