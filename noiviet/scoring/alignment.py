"""The cheapest word edits between two texts. Ties are broken as jiwer breaks them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import cast

from rapidfuzz.distance import Levenshtein


class Operation(StrEnum):
    SUBSTITUTION = "replace"
    DELETION = "delete"
    INSERTION = "insert"


@dataclass(frozen=True, slots=True)
class Edit:
    """One error. Where a side has no word in it, that side's position is that of its next word."""

    operation: Operation
    reference: int
    hypothesis: int


def edits(reference: Sequence[Hashable], hypothesis: Sequence[Hashable]) -> list[Edit]:
    """The errors, in order. Words that no edit names are right."""
    return [Edit(Operation(name), source, target) for name, source, target in steps(reference, hypothesis)]


def steps(
    reference: Sequence[Hashable], hypothesis: Sequence[Hashable], *, are_alike: bool = False
) -> list[tuple[str, int, int]]:
    """The fields of `edits` as plain tuples, for a whole test set. rapidfuzz's stub gives them five.

    Long texts that `are_alike` are aligned several times faster, but their ties need not break as in jiwer.
    """
    found = Levenshtein.editops(reference, hypothesis, score_hint=0 if are_alike else None)
    return cast("list[tuple[str, int, int]]", found.as_list())


def distance(reference: Sequence[Hashable], hypothesis: Sequence[Hashable]) -> int:
    """The number of errors, between two lists of words or between two strings' characters."""
    return Levenshtein.distance(reference, hypothesis)


def columns(
    reference: Sequence[Hashable], hypothesis: Sequence[Hashable]
) -> list[tuple[int | None, int | None]]:
    """Every word's position beside its partner's, in order. A deleted or inserted word's partner is None."""
    paired: list[tuple[int | None, int | None]] = []
    for name, start, end, other_start, other_end in Levenshtein.opcodes(reference, hypothesis).as_list():
        if name == Operation.DELETION:
            paired += [(position, None) for position in range(start, end)]
        elif name == Operation.INSERTION:
            paired += [(None, position) for position in range(other_start, other_end)]
        else:
            paired += zip(range(start, end), range(other_start, other_end), strict=True)
    return paired
