"""A bounded cache for loops that look up every distinct word of a batch."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")

LONGEST_KEY = 256


class Memo(dict[str, Value]):
    """`memo[text]` is `compute(text)`. It starts afresh when full, so that a hit is one look-up."""

    def __init__(self, compute: Callable[[str], Value], limit: int) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, text: str) -> Value:
        value = self._compute(text)
        if len(self) >= self._limit:
            self.clear()
        if len(text) <= LONGEST_KEY:
            self[text] = value
        return value
