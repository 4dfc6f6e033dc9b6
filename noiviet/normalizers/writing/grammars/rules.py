"""What each grammar declares."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.phrases import Match
from noiviet.schemas.kinds import Kind


@dataclass(frozen=True, slots=True)
class Grammar:
    """Both entry points yield their matches, the best first. Word lists are functions, to load lazily."""

    kinds: tuple[Kind, ...]  # of the spans that it can write; its own kinds come first, and try it first
    in_span: Callable[[KnownSpan], Iterable[Match]]
    in_text: Callable[[Clause, int], Iterator[Match]] | None = None  # None if running text keeps the words
    openers: Callable[[], Iterable[str]] = tuple  # where `in_text` is tried, besides at number words
    # A lone `không`, `một`, `hai` or `tư` is tried only after some grammar's leader or before a follower.
    leaders: Callable[[], Iterable[str]] = tuple
    followers: Callable[[], Iterable[str]] = tuple
