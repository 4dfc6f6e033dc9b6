"""Symbols: &, ông/bà. Only spans are written so; running text keeps the words."""

from collections.abc import Iterator

from noiviet.normalizers.writing.clause import KnownSpan
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match, spellings
from noiviet.schemas.kinds import Kind


def in_span(span: KnownSpan) -> Iterator[Match]:
    if known := spellings("symbols").starting(span.words, 0):
        yield known
    words = [word for word in span.words[: span.size] if word not in ("hoặc", "hay", "trên")]
    if len(words) == 2:
        yield Match(0, span.size, "/".join(words))


GRAMMAR = Grammar((Kind.SYMBOL,), in_span)
