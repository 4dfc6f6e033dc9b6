"""Reads a batch of cleaned sentences aloud. Python runs only on the few words that need a grammar."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from noiviet.normalizers import columns, decisions
from noiviet.normalizers.alignment import Alignment, ReadSpans
from noiviet.normalizers.columns import Flags, Ints, Words
from noiviet.normalizers.grammars.rules import Outcome, Said
from noiviet.normalizers.reading import commonest, sample
from noiviet.normalizers.refusals import FEWEST_WORDS, MOST_WORDS, Refusal
from noiviet.normalizers.tokens import ACCENTED, ALPHABETIC, CONTINUES, NEEDS_GRAMMAR, OPENS, Token, tokenizer
from noiviet.normalizers.user_words import UserWords

MOST_WORDS_IN_SPAN = 7
# A speaker for each value of three random bits: half are careful northerners, as newsreaders are.
_SPEAKERS = np.array([0, 0, 0, 1, 1, 2, 2, 3])
_NO_USER_WORDS = UserWords()


@dataclass(frozen=True, slots=True)
class Verbalized:
    pairs: pa.RecordBatch  # the accepted sentences, in order
    refusals: pa.StringArray  # a reason or null for every sentence


@dataclass(frozen=True, slots=True)
class Refused:
    reason: Refusal
    word: str = ""


@dataclass(slots=True)
class Classified:
    """A batch whose spans are found and understood, though no wording is chosen yet."""

    words: Words
    tokens: list[Token]  # by word id
    traits: Ints  # by position
    refused: dict[int, Refused] = field(default_factory=dict)  # by sentence
    starts: list[int] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    said: list[Said] = field(default_factory=list)


def verbalize(
    sentences: pa.StringArray, *, seed: int | None, user_words: UserWords = _NO_USER_WORDS
) -> Verbalized:
    """Aligned pairs for a release. With no seed, each span gets its commonest reading."""
    batch = classify(sentences, user_words, for_release=True)
    reasons = columns.strings([refused.reason for refused in batch.refused.values()])
    refusals = columns.replace(pa.nulls(len(sentences), pa.string()), list(batch.refused), reasons)
    return Verbalized(align(batch, sentences, seed).pairs(sentences), refusals)


def classify(sentences: pa.StringArray, user_words: UserWords, *, for_release: bool) -> Classified:
    """Find and understand every span. A release also refuses fragments and run-on text."""
    words = Words.split(sentences)
    tokens = list(map(tokenizer(user_words), words.vocabulary))
    traits = np.array([token.traits for token in tokens], np.uint8)[words.ids]
    batch = Classified(words, tokens, traits)
    for reason, unfit in _unfit_sentences(batch, for_release).items():
        batch.refused.update(dict.fromkeys(np.flatnonzero(unfit).tolist(), Refused(reason)))
    _read_spans(batch)
    return batch


def align(batch: Classified, sentences: pa.StringArray, seed: int | None) -> Alignment:
    """Choose each span's wording, from the seed and its sentence alone."""
    starts = np.array(batch.starts, np.int64)
    if seed is None:
        wordings = [commonest(said.reading) for said in batch.said]
    else:
        sentence = np.searchsorted(batch.words.offsets, starts, side="right") - 1
        hashes = columns.hashes(sentences, seed)[sentence]
        dice = _dice(hashes, starts - batch.words.offsets[sentence])
        readings = [said.reading for said in batch.said]
        wordings = list(map(sample, readings, _SPEAKERS[hashes & np.uint64(7)].tolist(), dice))
    spans = ReadSpans(starts, np.array(batch.lengths, np.int32), [said.kind for said in batch.said], wordings)
    return Alignment(batch.words, batch.tokens, batch.traits, spans, refused=list(batch.refused))


def _dice(hashes: columns.Hashes, positions: Ints) -> list[float]:
    """A number in [0, 1) for each hash and position, by SplitMix64."""
    mixed = hashes + (positions + 1).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    dice: list[float] = ((mixed >> np.uint64(11)) / 2**53).tolist()
    return dice


def _unfit_sentences(batch: Classified, for_release: bool) -> dict[Refusal, Flags]:
    """A later reason replaces an earlier one."""
    offsets = batch.words.offsets
    alphabetic, accented = (
        np.diff(columns.offsets_of(batch.traits & trait != 0)[offsets]) for trait in (ALPHABETIC, ACCENTED)
    )
    # Four words in five carry an accent, so a sentence with under one in five is something else.
    foreign = 5 * accented < alphabetic
    if not for_release:
        return {Refusal.NOT_VIETNAMESE: foreign & (alphabetic > 4) & _has_unread_lower_case(batch)}
    lengths = np.diff(offsets)
    return {
        Refusal.NOT_VIETNAMESE: foreign | (accented == 0),
        Refusal.TOO_SHORT: lengths < FEWEST_WORDS,
        Refusal.TOO_LONG: lengths > MOST_WORDS,
    }


def _has_unread_lower_case(batch: Classified) -> Flags:
    unread = np.array([bool(token.decision) and token.word.islower() for token in batch.tokens], bool)
    found: Flags = np.diff(columns.offsets_of(unread[batch.words.ids])[batch.words.offsets]) > 0
    return found


def _read_spans(batch: Classified) -> None:
    offsets = batch.words.offsets
    positions = np.flatnonzero(batch.traits & NEEDS_GRAMMAR)
    owners = np.searchsorted(offsets, positions, side="right") - 1
    all_tokens = np.array(batch.tokens, object)[batch.words.ids]
    firsts, lasts = offsets[owners].tolist(), offsets[owners + 1].tolist()

    current, done = -1, 0
    for position, reach, owner, first, last in zip(
        positions.tolist(), _reaches(batch.traits, positions), owners.tolist(), firsts, lasts, strict=True
    ):
        if position < done or owner in batch.refused:
            continue
        if owner != current:
            current, sentence = owner, all_tokens[first:last].tolist()
        outcome, length = _longest_reading(sentence, position - first, reach)
        if isinstance(outcome, Said):
            batch.starts.append(position)
            batch.lengths.append(length)
            batch.said.append(outcome)
            done = position + length
        elif outcome:
            batch.refused[owner] = Refused(outcome, sentence[position - first].word)


def _reaches(traits: Ints, positions: Ints) -> list[int]:
    """The most words that a span from each position can hold. A sentence's last word has a mark, so opens none."""
    reaches = np.ones(len(positions), np.int64)
    growing = np.arange(len(positions))
    while len(growing) and reaches[growing[0]] < MOST_WORDS_IN_SPAN:
        growing = growing[traits[positions[growing] + reaches[growing] - 1] & OPENS != 0]
        growing = growing[traits.take(positions[growing] + reaches[growing], mode="clip") & CONTINUES != 0]
        reaches[growing] += 1
    lengths: list[int] = reaches.tolist()
    return lengths


def _longest_reading(sentence: list[Token], start: int, reach: int) -> tuple[Outcome, int]:
    for stop in range(start + reach, start + 1, -1):
        text = " ".join([token.word for token in sentence[start:stop]])
        if outcome := decisions.decide(decisions.tree(text), text, sentence, start, stop):
            return outcome, stop - start
    token = sentence[start]
    assert token.decision
    return decisions.decide(token.decision, token.word, sentence, start, start + 1), 1
