"""A batch of aligned rows as flat arrays, so that a check is a few operations on whole columns."""

from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.pipelines.verifying.traits import Trait, traits
from noiviet.schemas.kinds import Kind

Numbers: TypeAlias = npt.NDArray[np.int64]
Mask: TypeAlias = npt.NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Side:
    """The words of one column, all rows end to end, and where each span lies among them."""

    name: str
    vocabulary: pa.StringArray  # of both sides
    codes: Numbers  # each word's place in the vocabulary
    traits: npt.NDArray[np.uint8]
    bounds: Numbers  # row `r` has the words from `bounds[r]` up to `bounds[r + 1]`
    starts: Numbers
    ends: Numbers

    def word(self, at: int) -> str:
        return str(self.vocabulary[self.codes[at]].as_py())

    def rows_of(self, words: Numbers) -> Numbers:
        return np.searchsorted(self.bounds, words, side="right") - 1

    def lacks(self, trait: Trait) -> Mask:
        lacking: Mask = (self.traits & trait.value) == 0
        return lacking

    def words_in(self, spans: Mask | Numbers) -> Numbers:
        """The place of every word of the chosen spans."""
        starts, ends = self.starts[spans], self.ends[spans]
        lengths = ends - starts
        return np.repeat(ends - np.cumsum(lengths), lengths) + np.arange(lengths.sum())

    def outside(self) -> Mask:
        """Whether each word is in no span."""
        outside = np.ones(len(self.codes), np.bool_)
        outside[self.words_in(np.arange(len(self.starts)))] = False
        return outside

    def texts(self, spans: Mask | Numbers) -> pa.StringArray:
        """The words of each chosen span, joined."""
        offsets = np.concatenate([[0], np.cumsum(self.ends[spans] - self.starts[spans])])
        words = self.vocabulary.take(self.codes[self.words_in(spans)])
        return pc.binary_join(pa.ListArray.from_arrays(offsets, words), " ")


@dataclass(frozen=True, slots=True)
class Columns:
    batch: pa.RecordBatch
    spoken: Side
    written: Side
    span_rows: Numbers
    kinds: pa.DictionaryArray

    @classmethod
    def of(cls, batch: pa.RecordBatch, spoken_column: str) -> Self:
        """The batch must have no nulls. Nothing else is assumed of it."""
        spans = batch["spans"].flatten()
        span_rows = _numbers(pc.list_parent_indices(batch["spans"]))
        names = (spoken_column, "written")
        sentences = [pc.split_pattern(batch[name], " ") for name in names]
        encoded = pa.chunked_array([words.flatten() for words in sentences]).dictionary_encode()
        vocabulary = encoded.chunks[-1].dictionary
        known = np.fromiter(map(traits, vocabulary.to_pylist()), np.uint8, len(vocabulary))

        def side(prefix: str, name: str, words: pa.ListArray, coded: pa.DictionaryArray) -> Side:
            codes, bounds = _numbers(coded.indices), _numbers(words.offsets)
            starts = bounds[span_rows] + _numbers(spans.field(f"{prefix}_start"))
            ends = bounds[span_rows] + _numbers(spans.field(f"{prefix}_end"))
            return Side(name, vocabulary, codes, known[codes], bounds, starts, ends)

        spoken, written = map(side, ("spoken", "written"), names, sentences, encoded.chunks)
        return cls(batch, spoken, written, span_rows, spans.field("kind").dictionary_encode())

    def are(self, *kinds: Kind) -> Mask:
        """Whether each span is of one of the kinds."""
        chosen = np.array([kind in kinds for kind in self.kinds.dictionary.to_pylist()], np.bool_)
        return chosen[_numbers(self.kinds.indices)]

    def describe(self, span: int) -> str:
        """A span whose offsets are known to be sound, for a message."""
        written, spoken = (side.texts(np.array([span]))[0].as_py() for side in (self.written, self.spoken))
        return f"the {self.kinds[span].as_py()} span {written!r} / {spoken!r}"


def _numbers(array: pa.Array) -> Numbers:
    return np.asarray(array, np.int64)
