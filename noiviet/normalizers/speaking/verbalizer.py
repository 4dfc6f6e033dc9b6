"""Reads a batch of cleaned sentences aloud. Python runs only on the few words that need a grammar."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from noiviet.normalizers.reading import Speaker, commonest, sample
from noiviet.normalizers.speaking.fitness import unfit_sentences
from noiviet.normalizers.speaking.pairs import Alignment
from noiviet.normalizers.speaking.refusals import Refused
from noiviet.normalizers.speaking.spans import Spans, find_spans
from noiviet.normalizers.speaking.tokens import Token, token_table
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Hashes, Ints, Words
from noiviet.normalizers.user_words import UserWords

# Each speaker's share of 24 sentences: most are careful, as newsreaders are.
_SPEAKERS = np.repeat(list(Speaker), [8, 5, 5, 2, 2, 2])
NO_USER_WORDS = UserWords()


@dataclass(frozen=True, slots=True)
class Verbalized:
    pairs: pa.RecordBatch  # the accepted sentences, in order
    refusals: pa.StringArray  # a reason or null for every sentence


@dataclass(frozen=True, slots=True)
class Classified:
    """A batch whose spans are found and understood, though no wording is chosen yet."""

    words: Words
    tokens: list[Token]  # by word id
    spans: Spans
    refused: dict[int, Refused]  # by sentence


def verbalize(
    sentences: pa.StringArray,
    *,
    seed: int | None,
    user_words: UserWords = NO_USER_WORDS,
    restyle: Callable[[Alignment], Alignment] = lambda as_written: as_written,
) -> Verbalized:
    """Aligned pairs for a release. With no seed, each span gets its commonest reading."""
    batch = classify(sentences, user_words, for_release=True)
    reasons = columns.strings([refused.reason for refused in batch.refused.values()])
    refusals = columns.replace(pa.nulls(len(sentences), pa.string()), list(batch.refused), reasons)
    return Verbalized(restyle(align(batch, sentences, seed)).pairs(), refusals)


def classify(sentences: pa.StringArray, user_words: UserWords, *, for_release: bool) -> Classified:
    """Find and understand every span. A release also refuses fragments and run-on text."""
    words = Words.split(sentences)
    table = token_table(user_words)
    tokens = list(map(table.tokens.__getitem__, words.vocabulary))
    traits = np.array([token.traits for token in tokens], np.uint16).take(words.ids)
    refused = unfit_sentences(words, traits, for_release=for_release)
    spans = find_spans(table.decisions, words, tokens, traits, refused)
    return Classified(words, tokens, spans, refused)


def align(
    batch: Classified, sentences: pa.StringArray, seed: int | None, speakers: Ints = _SPEAKERS
) -> Alignment:
    wordings = choose_wordings(batch.spans, sentences, seed, speakers)
    return Alignment.of(batch.words, batch.tokens, batch.spans, wordings, refused=list(batch.refused))


def choose_wordings(
    spans: Spans, sentences: pa.StringArray, seed: int | None, speakers: Ints = _SPEAKERS
) -> list[str]:
    """Each span's wording, from the seed and its sentence alone."""
    readings = [said.reading for said in spans.said]
    if seed is None or not readings:
        return list(map(commonest, readings))
    hashes = columns.hashes(sentences, seed).take(spans.sentences)
    dice = _dice(hashes, np.array(spans.salts, np.uint64))
    return list(map(sample, readings, speakers[hashes % np.uint64(len(speakers))].tolist(), dice))


def _dice(hashes: Hashes, salts: Hashes) -> list[float]:
    """A number in [0, 1) for each hash and salt, by SplitMix64."""
    mixed = hashes + salts * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    dice: list[float] = ((mixed >> np.uint64(25)) / 2**39).tolist()
    return dice
