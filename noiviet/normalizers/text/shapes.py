"""Tries many patterns on a word in one call, which is several times as quick as a call for each."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Generic, TypeVar

Name = TypeVar("Name")


class Shapes(Generic[Name]):
    """Named patterns, which have no groups of their own."""

    def __init__(self, patterns: Mapping[Name, str]) -> None:
        self._pattern = re.compile("".join(f"(?:(?={pattern})()|)" for pattern in patterns.values()))
        self._names = cache(
            lambda groups: tuple(name for name, it in zip(patterns, groups, strict=True) if it is not None)
        )

    def of(self, word: str) -> tuple[Name, ...]:
        """The names of those that match at the word's start."""
        found = self._pattern.match(word)
        assert found
        return self._names(found.groups())
