"""Finds the spans of a batch that need a grammar, and has each one read."""

from dataclasses import dataclass

import numpy as np

from noiviet.normalizers.speaking.decisions import Decisions
from noiviet.normalizers.speaking.grammars.rules import Outcome, Said
from noiviet.normalizers.speaking.refusals import Refused
from noiviet.normalizers.speaking.tokens import CONTINUES, IS_TAKEN, NEEDS_GRAMMAR, OPENS, TAKES_A_WORD, Token
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Ints, Words

MOST_WORDS_IN_SPAN = 11  # a lottery draw with its dashes
_MAY_JOIN = CONTINUES | TAKES_A_WORD | IS_TAKEN


@dataclass(frozen=True, slots=True)
class Spans:
    """In order. A start is a position among all the words of the batch."""

    sentences: Ints
    starts: Ints
    lengths: Ints
    said: list[Said]


def find_spans(
    decisions: Decisions, words: Words, tokens: list[Token], traits: Ints, refused: dict[int, Refused]
) -> Spans:
    """Read every word that needs a grammar. Sentences with one that cannot be read are added to `refused`."""
    (positions,) = (traits & NEEDS_GRAMMAR != 0).nonzero()
    sentences = words.offsets.searchsorted(positions, side="right") - 1
    lengths = np.ones(len(positions), np.int32)
    if not len(positions):
        return Spans(sentences, positions, lengths, [])

    # Most foreign words and abbreviations have been met before, and asked nothing of their context.
    settled = np.fromiter(map(_settled, tokens), object, len(tokens))
    said = settled[words.ids[positions]]
    is_open = ~said.astype(bool)
    if refused:
        is_open &= ~np.isin(sentences, list(refused))
    said[is_open], lengths[is_open] = _read_in_context(
        decisions,
        words,
        tokens,
        positions[is_open],
        sentences[is_open],
        _reaches(traits, positions[is_open]),
        refused,
    )
    kept = said.astype(bool)
    return Spans(sentences[kept], positions[kept], lengths[kept], said[kept].tolist())


def _settled(token: Token) -> Said | None:
    outcome = token.decision and not token.traits & _MAY_JOIN and token.decision.outcome
    return outcome if isinstance(outcome, Said) else None


def _reaches(traits: Ints, positions: Ints) -> list[int]:
    """The most words that a span from each position can hold. A word with a mark ends it."""
    reaches = np.ones(len(positions), np.int64)
    growing = np.arange(len(positions))
    while len(growing) and reaches[growing[0]] < MOST_WORDS_IN_SPAN:
        at = positions[growing] + reaches[growing]
        last, following = traits[at - 1], traits.take(at, mode="clip")
        joins = (last & OPENS != 0) & (following & CONTINUES != 0)
        growing = growing[joins | ((last & TAKES_A_WORD != 0) & (following & IS_TAKEN != 0))]
        reaches[growing] += 1
    lengths: list[int] = reaches.tolist()
    return lengths


def _read_in_context(
    decisions: Decisions,
    words: Words,
    tokens: list[Token],
    positions: Ints,
    sentences: Ints,
    reaches: list[int],
    refused: dict[int, Refused],
) -> tuple[list[Said | None], list[int]]:
    """What is said from each position, and for how many words. Nothing, for a word inside an earlier span."""
    distinct = np.unique(sentences)
    rows = columns.stretches(
        columns.objects(tokens), words.ids, words.offsets[distinct], words.offsets[distinct + 1]
    )
    offsets = words.offsets.tolist()
    said: list[Said | None] = [None] * len(positions)
    lengths = [1] * len(positions)
    current, done = -1, 0
    for index, (position, number, reach) in enumerate(
        zip(positions.tolist(), sentences.tolist(), reaches, strict=True)
    ):
        if number != current:
            current, first, sentence = number, offsets[number], next(rows)
        if position < done:
            continue
        outcome, length = _longest_reading(decisions, sentence, position - first, reach)
        if isinstance(outcome, Said):
            said[index], lengths[index], done = outcome, length, position + length
        elif outcome:
            refused[number] = Refused(outcome, _text(sentence, position - first, length))
            done = offsets[number + 1]
    return said, lengths


def _longest_reading(
    decisions: Decisions, sentence: list[Token], start: int, reach: int
) -> tuple[Outcome, int]:
    while reach > 1:
        text = _text(sentence, start, reach)
        if outcome := decisions.decide(decisions.trees[text], text, sentence, start, start + reach):
            return outcome, reach
        reach -= 1
    token = sentence[start]
    assert token.decision
    return decisions.decide(token.decision, token.word, sentence, start, start + 1), 1


def _text(sentence: list[Token], start: int, length: int) -> str:
    return " ".join([token.word for token in sentence[start : start + length]])
