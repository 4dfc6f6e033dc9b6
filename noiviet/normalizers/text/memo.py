"""A bounded cache that is as quick to read as a dictionary."""

from collections.abc import Callable
from typing import Any, TypeVar

Key = TypeVar("Key", bound=str | tuple[Any, ...])
Value = TypeVar("Value")

LONGEST_KEY = 256


class Memo(dict[Key, Value]):
    """`memo[key]` is `compute(key)`. It starts afresh when full, so that a hit is one look-up."""

    def __init__(self, compute: Callable[[Key], Value], limit: int = 1 << 18) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, key: Key) -> Value:
        value = self._compute(key)
        if len(self) >= self._limit:
            self.clear()
        if len(key) <= LONGEST_KEY:
            self[key] = value
        return value
