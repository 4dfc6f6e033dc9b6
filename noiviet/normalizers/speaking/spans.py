"""Finds the spans of a batch that need a grammar, and has each one read."""

from dataclasses import dataclass, field

from noiviet.normalizers.speaking.decisions import Decisions
from noiviet.normalizers.speaking.grammars.rules import Outcome, Said
from noiviet.normalizers.speaking.refusals import Refused
from noiviet.normalizers.speaking.tokens import CONTINUES, IS_TAKEN, NEEDS_GRAMMAR, OPENS, TAKES_A_WORD, Token
from noiviet.normalizers.text.columns import Ints, Words

MOST_WORDS_IN_SPAN = 11  # a lottery draw with its dashes
_MAY_GO_ON = OPENS | TAKES_A_WORD


@dataclass(frozen=True, slots=True)
class Spans:
    """In order. A start is a position among all the words of the batch."""

    sentences: list[int] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    written: list[str] = field(default_factory=list)
    salts: list[int] = field(default_factory=list)  # of their first words
    said: list[Said] = field(default_factory=list)


def find_spans(
    decisions: Decisions, words: Words, tokens: list[Token], traits: Ints, refused: dict[int, Refused]
) -> Spans:
    """Read every word that needs a grammar. Sentences with one that cannot be read are added to `refused`."""
    spans = Spans()
    (positions,) = (traits & NEEDS_GRAMMAR != 0).nonzero()
    if not len(positions):
        return spans
    ids, offsets = words.ids, words.offsets.tolist()
    numbers = words.offsets[1:].searchsorted(positions, side="right")
    current, done = -1, 0
    for position, number, word in zip(
        positions.tolist(), numbers.tolist(), ids[positions].tolist(), strict=True
    ):
        if position < done or number in refused:
            continue
        token = tokens[word]
        assert token.decision
        # Most foreign words and abbreviations have been met before, and asked nothing of their context.
        outcome, length, written = token.decision.outcome, 1, token.written
        if not isinstance(outcome, Said) or token.traits & _MAY_GO_ON:
            if number != current:
                current, first = number, offsets[number]
                sentence = [tokens[it] for it in ids[first : offsets[number + 1]].tolist()]
            start = position - first
            outcome, length = _longest_reading(decisions, sentence, start)
            if not isinstance(outcome, Said):
                if outcome:
                    refused[number] = Refused(outcome, _text(sentence, start, start + length))
                continue
            if length > 1:
                done = position + length
                written = " ".join([token.written for token in sentence[start : start + length]])
        spans.sentences.append(number)
        spans.starts.append(position)
        spans.lengths.append(length)
        spans.written.append(written)
        spans.salts.append(token.salt)
        spans.said.append(outcome)
    return spans


def _longest_reading(decisions: Decisions, sentence: list[Token], start: int) -> tuple[Outcome, int]:
    token, stop = sentence[start], start + 1
    last = token.traits
    while last & _MAY_GO_ON and stop < len(sentence) and stop - start < MOST_WORDS_IN_SPAN:
        following = sentence[stop].traits
        if not ((last & OPENS and following & CONTINUES) or (last & TAKES_A_WORD and following & IS_TAKEN)):
            break
        last, stop = following, stop + 1
    while stop > start + 1:
        text = _text(sentence, start, stop)
        if outcome := decisions.decide(decisions.trees[text], text, sentence, start, stop):
            return outcome, stop - start
        stop -= 1
    assert token.decision
    return decisions.decide(token.decision, token.word, sentence, start, stop), 1


def _text(sentence: list[Token], start: int, stop: int) -> str:
    return " ".join([token.word for token in sentence[start:stop]])
