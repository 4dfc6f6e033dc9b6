"""What is known of one scored line, or of one wrong word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from noiviet.scoring.alignment import columns


@dataclass(frozen=True, slots=True)
class Confusion:
    """A wrong word. `hypothesis` is empty for a deletion, and `reference` for an insertion."""

    reference: str
    hypothesis: str
    count: int


@dataclass(frozen=True, slots=True)
class AlignedLine:
    """The words of a pair in columns. A deleted or inserted word stands beside an empty one."""

    id: str
    reference: list[str]
    hypothesis: list[str]
    errors: int


class Span(NamedTuple):
    """A number or a term that is counted: `words[start:end]`."""

    start: int
    end: int
    kind: str


class Compared(NamedTuple):
    """A pair's words as they were scored, and the edits between them."""

    ours: list[str]
    theirs: list[str]
    edits: list[tuple[str, int, int]]


class CountedLine(NamedTuple):
    reference: str
    hypothesis: str
    words: int
    characters: int
    character_errors: int = 0
    deletions: int = 0
    insertions: int = 0
    wrong: Sequence[str] = ()  # the reference's word in each error; empty for an insertion
    heard: Sequence[str] = ()  # the hypothesis's; empty for a deletion


def in_columns(ours: list[str], theirs: list[str]) -> tuple[list[str], list[str]]:
    """Each side's words, with an empty one beside each that only the other side has."""
    paired = columns(ours, theirs)
    return (
        ["" if at is None else ours[at] for at, _ in paired],
        ["" if at is None else theirs[at] for _, at in paired],
    )
