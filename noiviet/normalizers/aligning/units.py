"""A written side as the grammars see it: ordinary words, and tokens with the ways to say them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from noiviet.normalizers.reading import Choice, Reading
from noiviet.normalizers.speaking.grammars.rules import Outcome, Said
from noiviet.normalizers.speaking.refusals import Refused
from noiviet.normalizers.speaking.spans import find_spans
from noiviet.normalizers.speaking.tokens import Token, token_table
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Words
from noiviet.normalizers.user_words import UserWords
from noiviet.schemas.kinds import MARKS, Kind


@dataclass(frozen=True, slots=True)
class Unit:
    """A word, or the few that the grammars read as one."""

    written: str  # with its mark
    kind: Kind | None = None  # None for an ordinary word
    reading: Reading = ""  # empty if no grammar can say it

    @property
    def bare(self) -> str:
        return self.written.rstrip(MARKS) or self.written

    def said_until(self, said: Sequence[str], start: int) -> set[int]:
        """Where each of its readings that the words have at `start` ends."""
        return _ends(self.reading, said, {start}) - {start}

    def vocabulary(self) -> set[str]:
        return set(_words(self.reading))


def units_of(texts: Sequence[str], user_words: UserWords) -> Iterator[list[Unit]]:
    """The texts must be clean. Unlike a build, this reads on past what the grammars refuse."""
    # The grammars know the end of a sentence by its mark.
    ended = [text if not text or text[-1] in MARKS else f"{text}." for text in texts]
    words, table = Words.split(columns.strings(ended)), token_table(user_words)
    distinct = list(map(table.tokens.__getitem__, words.vocabulary))
    traits = np.array([token.traits for token in distinct], np.uint16).take(words.ids)
    refused: dict[int, Refused] = {}
    found = find_spans(table.decisions, words, distinct, traits, refused)
    spans = dict(zip(found.starts, zip(found.lengths, found.said, strict=True), strict=True))
    for number, (text, first) in enumerate(zip(texts, words.offsets.tolist(), strict=False)):
        written, units, at = text.split(), [], 0
        tokens: list[Token] = (
            list(map(table.tokens.__getitem__, ended[number].split())) if number in refused else []
        )
        while at < len(written):
            outcome: Outcome
            length, outcome = spans.get(first + at, (1, None))
            if not outcome and tokens and (decision := tokens[at].decision):
                outcome = table.decisions.decide(decision, tokens[at].word, tokens, at, at + 1)
            units.append(_unit(" ".join(written[at : at + length]), outcome))
            at += length
        yield units


def _unit(written: str, outcome: Outcome) -> Unit:
    if isinstance(outcome, Said):
        return Unit(written, None if outcome.kind is Kind.PLAIN else outcome.kind, outcome.reading)
    return Unit(written, _kind_by_shape(written) if outcome else None)


def _kind_by_shape(written: str) -> Kind:
    has_letters = any(map(str.isalpha, written))
    if any(map(str.isdigit, written)):
        return Kind.CODE if has_letters else Kind.CARDINAL
    if "@" in written or "://" in written:
        return Kind.ELECTRONIC
    return Kind.ABBREVIATION if written.isupper() else Kind.FOREIGN if has_letters else Kind.SYMBOL


def _ends(reading: Reading, said: Sequence[str], starts: set[int]) -> set[int]:
    if isinstance(reading, str):
        words = reading.split()
        return {at + len(words) for at in starts if said[at : at + len(words)] == words}
    if isinstance(reading, Choice):
        return set().union(*(_ends(option, said, starts) for option in reading.options))
    for part in reading:
        starts = starts and _ends(part, said, starts)
    return starts


def _words(reading: Reading) -> Iterator[str]:
    if isinstance(reading, str):
        yield from reading.split()
    else:
        for part in reading.options if isinstance(reading, Choice) else reading:
            yield from _words(part)
