"""Foreign words: facebook. Only spans are written so; running text keeps the words."""

from collections.abc import Iterator

from noiviet.normalizers.writing.clause import KnownSpan
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match, spellings
from noiviet.schemas.kinds import Kind


def in_span(span: KnownSpan) -> Iterator[Match]:
    if known := spellings("foreign").starting(span.words, 0):
        yield known


GRAMMAR = Grammar((Kind.FOREIGN,), in_span)
