"""Lines or articles in, cleaned sentences out. A row's `written` is a cleaned sentence, in a style."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from noiviet.normalizers.sentences import privacy, signs
from noiviet.normalizers.sentences.keys import key_hashes
from noiviet.normalizers.sentences.pieces import Pieces
from noiviet.normalizers.sentences.punctuation import GAP_TEXTS, Gap, choose_gaps, join_lone_marks
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Hashes, Ints

_GAP_TEXTS = [text.encode() for text in GAP_TEXTS]
_JOINS = np.array([gap < Gap.LAST_PERIOD and " " not in text for gap, text in enumerate(GAP_TEXTS)])


@dataclass(frozen=True, slots=True)
class Sentences:
    text: pa.StringArray
    line: Ints  # the input line that each came from
    key_hash: Hashes


class Cut:
    """Lines, cut into cleaned sentences."""

    def __init__(self, lines: pa.StringArray) -> None:
        self._pieces = pieces = Pieces.of(signs.settle(lines))
        traits = pieces.traits.take(pieces.ids)
        self._ids, traits, line_offsets = join_lone_marks(pieces.ids, traits, pieces.line_offsets)
        self._gaps = choose_gaps(traits, line_offsets)
        (ends,) = (self._gaps >= Gap.LAST_PERIOD).nonzero()
        self._offsets = np.concatenate([[0], ends + 1])
        self.firsts: Ints = ends.searchsorted(line_offsets)  # each line's first sentence, and then the end

    @property
    def line(self) -> Ints:
        """That each sentence came from."""
        return np.arange(len(self.firsts) - 1).repeat(columns.lengths_of(self.firsts))

    def text(self) -> pa.StringArray:
        """Each word, and then the gap after it."""
        ids = np.empty((len(self._ids), 2), np.int32)
        ids[:, 0], ids[:, 1] = self._ids + len(_GAP_TEXTS), self._gaps
        return columns.joined(_GAP_TEXTS + self._pieces.words, ids.ravel(), 2 * self._offsets)

    def key_hash(self, text: pa.StringArray, seed: int) -> Hashes:
        """From the pieces' keys, except where two are joined into a word that may have its own."""
        hashes = columns.hashes(columns.joined(self._pieces.keys, self._ids, self._offsets), seed)
        (joints,) = _JOINS.take(self._gaps).nonzero()
        if len(joined := np.unique(self._offsets.searchsorted(joints, side="right") - 1)):
            hashes[joined] = key_hashes(text.take(columns.numbers(joined)), seed)
        return hashes


def prepare(lines: pa.StringArray, *, seed: int, stand_ins: bool) -> Sentences:
    """Sentences for a release, with their keys; with `stand_ins`, their personal data is replaced."""
    cut = Cut(lines)
    key_hash = cut.key_hash(text := cut.text(), seed)
    if stand_ins and len(suspects := privacy.suspects(text)):
        text = _replace_personal_data(text, key_hash, suspects, seed)
    return Sentences(text, cut.line, key_hash)


def _replace_personal_data(
    text: pa.StringArray, key_hash: Hashes, suspects: Ints, seed: int
) -> pa.StringArray:
    """The sentences with their stand-ins. An e-mail name is part of the key, so `key_hash` is updated."""
    originals = text.take(columns.numbers(suspects)).to_pylist()
    replaced = {
        at: with_stand_ins
        for at, sentence in zip(suspects.tolist(), originals, strict=True)
        if (with_stand_ins := privacy.with_stand_ins(sentence, seed)) != sentence
    }
    if not replaced:
        return text
    places, others = list(replaced), columns.strings(list(replaced.values()))
    key_hash[places] = key_hashes(others, seed)
    return columns.replace(text, places, others)
