"""Abbreviations, foreign words and symbols. Only spans are written so; running text keeps the words."""

from collections.abc import Iterator
from functools import cache

from noiviet.normalizers import lexicon
from noiviet.normalizers.reading import every_reading, parse
from noiviet.normalizers.syllables import split_tone
from noiviet.normalizers.writing.clause import Clause, Match
from noiviet.normalizers.writing.letters import letters_from, spelled
from noiviet.normalizers.writing.phrases import Phrases, spellings


def abbreviations(clause: Clause, at: int) -> Iterator[Match]:
    if known := _abbreviations().starting(clause.words, at):
        yield Match(at, *known)
    if letters := letters_from(clause.words, at):
        yield Match(at, letters[-1].end, spelled(letters))


def foreign(clause: Clause, at: int) -> Iterator[Match]:
    if known := spellings("foreign").starting(clause.words, at):
        yield Match(at, *known)


def symbols(clause: Clause, at: int) -> Iterator[Match]:
    if known := spellings("symbols").starting(clause.words, at):
        yield Match(at, *known)
    words = [word for word in clause.words[at : clause.size] if word not in ("hoặc", "hay", "trên")]
    if len(words) == 2:
        yield Match(at, clause.size, "/".join(words))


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
