"""A bounded cache that is as quick to read as a dictionary."""

from collections.abc import Callable, Hashable
from operator import length_hint
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

LONGEST_KEY = 256


class Memo(dict[Key, Value]):
    """`memo[key]` is `compute(key)`. A hit is one look-up, since nothing counts its uses.

    When full, it forgets its newer half: the commonest keys are among the first to come.
    """

    def __init__(self, compute: Callable[[Key], Value], limit: int = 1 << 18) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, key: Key) -> Value:
        value = self._compute(key)
        if len(self) >= self._limit:
            while len(self) > self._limit // 2:
                self.popitem()
        if length_hint(key) <= LONGEST_KEY:
            self[key] = value
        return value
