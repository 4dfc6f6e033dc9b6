"""Abbreviations: UBND, GDP. Only spans are written so; running text keeps the words."""

from collections.abc import Iterator
from functools import cache

from noiviet.normalizers.reading import every_reading, parse
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.syllables import split_tone
from noiviet.normalizers.writing.clause import Match, Span
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.letters import letters_from, spelled
from noiviet.normalizers.writing.phrases import Phrases
from noiviet.schemas.kinds import Kind


def in_span(span: Span) -> Iterator[Match]:
    if known := _abbreviations().starting(span.words, 0):
        yield Match(0, *known)
    if letters := letters_from(span.words, 0):
        yield Match(0, letters[-1].end, spelled(letters))


@cache
def _abbreviations() -> Phrases[str]:
    rows = [row for row in lexicon.rows("abbreviations") if row[1] in ("expand", "word")]
    entries = [(said, row[0]) for row in rows for said in every_reading(parse(row[2]))]
    # Of several spellings, the words' own initials come first, and then capitals.
    return Phrases(
        sorted(entries, key=lambda entry: (entry[1] != _initials(entry[0]), not entry[1].isupper()))
    )


def _initials(words: str) -> str:
    return split_tone("".join(word[0] for word in words.split()))[0].upper()


GRAMMAR = Grammar((Kind.ABBREVIATION,), in_span)
