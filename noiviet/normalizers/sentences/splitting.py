"""Lines or articles in, cleaned sentences out. A cleaned sentence is its row's `written`."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.normalizers.sentences import privacy, signs
from noiviet.normalizers.sentences.cleaning import Mark, Piece, clean
from noiviet.normalizers.sentences.punctuation import GAP_TEXTS, Gap, choose_gaps, join_lone_marks, traits_of
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Hashes, Ints, Words
from noiviet.normalizers.text.memo import Memo

_GAP_TEXTS = columns.strings(GAP_TEXTS)


@dataclass(frozen=True, slots=True)
class Sentences:
    text: pa.StringArray
    line: Ints  # the input line that each came from
    key_hash: Hashes


class Cut:
    """Lines, cut into cleaned sentences."""

    def __init__(self, lines: pa.StringArray) -> None:
        self._fields, ids, line_offsets = _cleaned(Words.split(signs.settle(lines)))
        traits = self._fields.take(columns.numbers(np.arange(2, len(self._fields), 3))).cast(pa.int32())
        self._ids, self._traits, line_offsets = join_lone_marks(
            ids, columns.int32s(traits)[ids], line_offsets
        )
        self._gaps = choose_gaps(self._traits, line_offsets)
        (self._ends,) = (self._gaps >= Gap.LAST_PERIOD).nonzero()
        self._offsets = np.concatenate([[0], self._ends + 1])
        self.line = line_offsets.searchsorted(self._ends, side="right") - 1

    def text(self) -> pa.StringArray:
        parts = np.empty(2 * len(self._ids), np.int32)
        parts[::2], parts[1::2] = 3 * self._ids + len(GAP_TEXTS), self._gaps
        return columns.concatenate(pa.concat_arrays([_GAP_TEXTS, self._fields]), parts, 2 * self._offsets)

    def key_hash(self, seed: int) -> Hashes:
        return columns.hashes(columns.concatenate(self._fields, 3 * self._ids + 1, self._offsets), seed)


def prepare(lines: pa.StringArray, *, seed: int, stand_ins: bool) -> Sentences:
    """Sentences for a release, with their keys; with `stand_ins`, their personal data is replaced."""
    cut = Cut(lines)
    text, key_hash = cut.text(), cut.key_hash(seed)
    if stand_ins and len(suspects := privacy.suspects(text)):
        text = _replace_personal_data(text, key_hash, suspects, seed)
    return Sentences(text, cut.line, key_hash)


def key_hashes(written: pa.StringArray, seed: int) -> Hashes:
    """The seeded hash of each sentence's key: its letters, lower-cased."""
    words = Words.split(written)
    letters = columns.strings([_letters(word) for word in words.vocabulary])
    return columns.hashes(columns.concatenate(letters, words.ids, words.offsets), seed)


def _letters(word: str) -> str:
    return (word if word.isalpha() else "".join(filter(str.isalpha, word))).lower()


def _cleaned(raw: Words) -> tuple[pa.StringArray, Ints, Ints]:
    """The fields of the pieces that the distinct words clean into; every piece's id; the lines' offsets."""
    records = columns.encoded_strings(list(map(_RECORDS.__getitem__, raw.vocabulary)))
    fields = pc.split_pattern(records, " ")
    firsts = columns.int32s(fields.offsets) // 3
    counts = columns.lengths_of(firsts)[raw.ids]
    offsets = columns.offsets_of(counts)
    ids = (firsts[raw.ids] - offsets[:-1]).repeat(counts)
    ids += np.arange(len(ids), dtype=np.int32)
    return fields.values, ids, offsets[raw.offsets]


def _record(raw: str) -> bytes:
    """Three fields a piece: its word, its letters and its traits. As one string, Arrow can unpack it."""
    pieces = clean(raw) or [Piece("", Mark.NONE)]
    return " ".join([f"{word} {_letters(word)} {traits_of(word) | mark}" for word, mark in pieces]).encode()


_RECORDS = Memo(_record, limit=1 << 19)


def _replace_personal_data(
    text: pa.StringArray, key_hash: Hashes, suspects: Ints, seed: int
) -> pa.StringArray:
    """The sentences with their stand-ins. An e-mail name is part of the key, so `key_hash` is updated."""
    originals = text.take(columns.numbers(suspects)).to_pylist()
    replaced = columns.strings([privacy.with_stand_ins(sentence, seed) for sentence in originals])
    key_hash[suspects] = key_hashes(replaced, seed)
    return columns.replace(text, suspects, replaced)
