"""What a grammar rule is, and what it can answer."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import TypeAlias

from noiviet.normalizers.reading import Reading
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.schemas.kinds import Kind

Match: TypeAlias = re.Match[str]
DASH = " ?- ?"


@dataclass(frozen=True, slots=True)
class Said:
    kind: Kind
    reading: Reading


Outcome: TypeAlias = Said | Refusal | None


class UnreadableError(Exception):
    """A rule cannot read its text with confidence. Later rules are tried only for an unknown number."""

    def __init__(self, reason: Refusal) -> None:
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Rule:
    pattern: re.Pattern[str]
    read: Callable[[Match, Context], Said | None]

    def apply(self, text: str, context: Context) -> Said | None:
        """For a rule that reads part of its text by another."""
        match = self.pattern.fullmatch(text)
        return self.read(match, context) if match else None


def rule(pattern: str) -> Callable[[Callable[[Match, Context], Said | None]], Rule]:
    """Make a function the rule for texts that match `pattern` whole. It may depend on nothing else."""
    return lambda read: Rule(re.compile(pattern, re.ASCII), read)


def rules_of(*modules: ModuleType) -> list[Rule]:
    return [value for module in modules for value in vars(module).values() if isinstance(value, Rule)]
