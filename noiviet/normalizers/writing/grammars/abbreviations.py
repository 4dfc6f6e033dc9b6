"""Abbreviations: UBND, GDP. Only spans are written so; running text keeps the words."""

from collections.abc import Iterator
from functools import cache

from noiviet.normalizers.style.abbreviations import common
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.syllables import split_tone
from noiviet.normalizers.writing.clause import KnownSpan
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.letters import is_a_name, letters_from, spellings_of
from noiviet.normalizers.writing.phrases import Match, Phrases
from noiviet.schemas.kinds import Kind


def in_span(span: KnownSpan) -> Iterator[Match]:
    if short := common().get(" ".join(span.words[: span.size])):
        yield Match(0, span.size, short)
    if known := _abbreviations().starting(span.words, 0):
        yield known
    if letters := letters_from(span.words, 0):
        texts = list(spellings_of(span.words, letters))
        # A spelled name has the Y or the E that its syllable needs.
        for text in sorted(
            texts, key=lambda text: (text not in lexicon.written_forms(), not is_a_name(text))
        ):
            yield Match(0, letters[-1].end, text)


@cache
def _abbreviations() -> Phrases:
    entries = [(said, short) for short, names in lexicon.wordings("abbreviations").items() for said in names]
    return Phrases(sorted(entries, key=lambda entry: _rank(*entry)))


def _rank(said: str, written: str) -> tuple[bool, bool]:
    """Of several spellings, the words' own initials come first, and then capitals."""
    initials = split_tone("".join(word[0] for word in said.split()))[0].upper()
    return written != initials, not written.isupper()


GRAMMAR = Grammar((Kind.ABBREVIATION,), in_span)
