"""What each grammar declares."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.phrases import Match
from noiviet.schemas.kinds import Kind


@dataclass(frozen=True, slots=True)
class Grammar:
    """Both entry points yield their matches, the best first. One of them may be left out."""

    kinds: tuple[Kind, ...]  # of the spans that it can write; its own kinds come first, and try it first
    in_span: Callable[[KnownSpan], Iterable[Match]] | None = None  # by default, `in_text` at the first word
    in_text: Callable[[Clause, int], Iterable[Match]] | None = None  # None if running text keeps the words
    openers: Collection[str] = ()  # where `in_text` is tried, besides at number words
    # A lone `không`, `một`, `hai` or `tư` is tried only after some grammar's leader or before a follower.
    leaders: Collection[str] = ()
    followers: Collection[str] = ()

    def spans(self, span: KnownSpan) -> Iterable[Match]:
        return self.in_span(span) if self.in_span else self.in_text(span, 0) if self.in_text else ()
