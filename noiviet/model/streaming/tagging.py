"""Gives words the labels that the tagger's scores favour."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from noiviet.model.labels import kinds_by_label
from noiviet.model.streaming.backlog import Arrival
from noiviet.model.streaming.heard_words import Chances, Floats
from noiviet.schemas.pair import Tag


def tag_words(
    arrivals: Sequence[Arrival], scores: Floats, sizes: Sequence[int], kinds: tuple[str, ...]
) -> None:
    """`scores` is [streams, tokens, classes], with each head's `sizes` classes side by side."""
    words, rows = [], []
    for number, arrival in enumerate(arrivals):
        row = number * scores.shape[1]
        for word in arrival.words:
            if not word.is_end:
                words.append(word)
                rows.append(row)
            row += len(word.tokens)
    by_word = scores.reshape(-1, scores.shape[2])[rows]
    tags, *heads = (by_word[:, start:end] for start, end in pairwise(accumulate(sizes, initial=0)))
    tag_chances = _softmax(tags).tolist()
    for word, tag, chances in zip(words, tags.argmax(1).tolist(), tag_chances, strict=True):
        word.tag, word.doubt = tag, chances[Tag.OUTSIDE]
    if not heads:
        return
    kind_scores, cases, marks, *forms = heads
    names, labels = kinds_by_label(kinds), (head.argmax(1).tolist() for head in (kind_scores, cases, marks))
    for word, kind, case, mark in zip(words, *labels, strict=True):
        word.kind, word.case, word.mark = names[kind], case, mark
    if forms:
        batch = Chances(tag_chances, _softmax(kind_scores), forms[0])
        for row, word in enumerate(words):
            word.chances, word.chances_row = batch, row


def _softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(1, keepdims=True))
    chances: Floats = weights / weights.sum(1, keepdims=True)
    return chances
