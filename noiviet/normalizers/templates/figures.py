"""Has the grammars read filled templates, with each slot's figure held to its kind."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from noiviet.normalizers.speaking.decisions import Decision
from noiviet.normalizers.speaking.grammars.rules import Outcome, Said
from noiviet.normalizers.speaking.refusals import Refused
from noiviet.normalizers.speaking.spans import find_spans
from noiviet.normalizers.speaking.tokens import (
    CASED_OR_MARKED,
    NEEDS_GRAMMAR,
    OPENS,
    Token,
    TokenTable,
    token_table,
)
from noiviet.normalizers.speaking.verbalizer import Classified
from noiviet.normalizers.templates.filling import Filled, ends_sentence
from noiviet.normalizers.templates.values import Figure
from noiviet.normalizers.text.columns import Words
from noiviet.normalizers.user_words import UserWords


def classify_filled(rows: Sequence[Filled], texts: pa.StringArray, user_words: UserWords) -> Classified:
    split, table = Words.split(texts), token_table(user_words)
    tokens = [_token(table, word) for word in split.vocabulary]
    ids, offsets = split.ids.tolist(), split.offsets.tolist()
    for row, start, stop in zip(rows, offsets, offsets[1:], strict=False):
        sentence = [tokens[it] for it in ids[start:stop]] if row.figures else []
        for at, figure in row.figures.items():
            if held := _held(table, figure, sentence, at):
                ids[start + at] = len(tokens)
                tokens.append(held)
            if at and (before := tokens[ids[start + at - 1]]).traits & OPENS:
                ids[start + at - 1] = len(tokens)  # a figure never goes on from the word before
                tokens.append(replace(before, traits=before.traits & ~OPENS))
    words = replace(split, ids=np.array(ids, np.int32))
    traits = np.array([token.traits for token in tokens], np.uint16)[words.ids]
    refused: dict[int, Refused] = {}
    spans = find_spans(table.decisions, words, tokens, traits, refused)
    return Classified(words, tokens, spans, refused)


def _token(table: TokenTable, word: str) -> Token:
    """A row may have several sentences, and no cue reaches across the end of one."""
    token = table.tokens[word]
    return replace(token, pauses=True) if ends_sentence(word.rstrip()) else token


def _held(table: TokenTable, figure: Figure, sentence: list[Token], at: int) -> Token | None:
    """A token whose reading is settled, and which joins no other. None, to leave it to the grammars."""
    if not figure.kind:
        return None
    outcome = Said(figure.kind, figure.reading) if figure.reading else _read(table, sentence, at)
    if not isinstance(outcome, Said) or outcome.kind is not figure.kind:
        setting = figure.setting.split()
        words = [table.tokens[word.format(figure.text)] for word in setting]
        outcome = _read(table, words, setting.index("{}"))
    elif figure.takes_unit:
        return None
    traits = NEEDS_GRAMMAR | sentence[at].traits & CASED_OR_MARKED
    return replace(sentence[at], traits=traits, decision=Decision(outcome, is_known=True))


def _read(table: TokenTable, sentence: list[Token], at: int) -> Outcome:
    word = sentence[at].word
    return table.decisions.decide(table.decisions.trees[word], word, sentence, at, at + 1)
