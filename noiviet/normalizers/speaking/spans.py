"""Finds the spans of a batch that need a grammar, and has each one read."""

from collections.abc import Sequence
from typing import NamedTuple

from noiviet.normalizers.speaking.decisions import Decisions
from noiviet.normalizers.speaking.grammars.rules import Outcome, Said
from noiviet.normalizers.speaking.refusals import Refused
from noiviet.normalizers.speaking.tokens import CONTINUES, IS_TAKEN, NEEDS_GRAMMAR, OPENS, TAKES_A_WORD, Token
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Ints, Words

MOST_WORDS_IN_SPAN = 11  # a lottery draw with its dashes
_MAY_GO_ON, _MAY_FOLLOW = OPENS | TAKES_A_WORD, CONTINUES | IS_TAKEN


class Spans(NamedTuple):
    """In order. A start is a position among all the words of the batch."""

    sentences: Sequence[int] = ()
    starts: Sequence[int] = ()
    lengths: Sequence[int] = ()
    written: Sequence[str] = ()
    salts: Sequence[int] = ()  # of their first words
    said: Sequence[Said] = ()


def find_spans(
    decisions: Decisions, words: Words, tokens: list[Token], traits: Ints, refused: dict[int, Refused]
) -> Spans:
    """Read every word that needs a grammar. Sentences with one that cannot be read are added to `refused`."""
    (positions,) = (traits & NEEDS_GRAMMAR != 0).nonzero()
    if not len(positions):
        return Spans()
    by_id, offsets = columns.objects(tokens), words.offsets.tolist()
    numbers = words.offsets[1:].searchsorted(positions, side="right").tolist()
    firsts = by_id.take(words.ids.take(positions)).tolist()
    may_join = (traits.take(positions + 1, mode="clip") & _MAY_FOLLOW).tolist()
    found = []
    current, done = -1, 0
    for position, number, token, may_go_on in zip(positions.tolist(), numbers, firsts, may_join, strict=True):
        if position < done or number in refused:
            continue
        # Most foreign words and abbreviations have been met before, and asked nothing of their context.
        outcome, length, written = token.decision.outcome, 1, token.written
        if may_go_on or not isinstance(outcome, Said):
            if number != current:
                current, first = number, offsets[number]
                sentence = by_id.take(words.ids[first : offsets[number + 1]]).tolist()
            start = position - first
            if may_go_on and (several := _several_words(decisions, sentence, start)):
                outcome, length = several
                done = position + length
                written = " ".join([it.written for it in sentence[start : start + length]])
            else:
                outcome = decisions.decide(token.decision, token.word, sentence, start, start + 1)
        if isinstance(outcome, Said):
            found.append((number, position, length, written, token.salt, outcome))
        elif outcome:
            refused[number] = Refused(outcome, _text(sentence, start, start + length))
    return Spans(*zip(*found, strict=True))


def _several_words(decisions: Decisions, sentence: list[Token], start: int) -> tuple[Outcome, int] | None:
    """The longest reading that takes more than the word at `start`, and its length."""
    last, stop = sentence[start].traits, start + 1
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
    return None


def _text(sentence: list[Token], start: int, stop: int) -> str:
    return " ".join([token.word for token in sentence[start:stop]])
