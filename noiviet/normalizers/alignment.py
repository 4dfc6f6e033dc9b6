"""Lays the spoken words out beside the written ones: the alignment comes from construction."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.normalizers import columns
from noiviet.normalizers.columns import Ints, Words
from noiviet.normalizers.tokens import SPAN, Token
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import ALIGNED_SCHEMA, SPAN as SPAN_TYPE, Tag

_KINDS = list(Kind)
_CODES = {kind: code for code, kind in enumerate(_KINDS, 1)}  # 0 is no span


@dataclass(frozen=True, slots=True)
class ReadSpans:
    """The spans that a grammar read, by their position among all the words of a batch."""

    starts: Ints
    lengths: Ints
    kinds: list[Kind]
    wordings: list[str]


class Alignment:
    """For each written word, what is said. A span's first word says all of it, and the others nothing."""

    def __init__(
        self, words: Words, tokens: list[Token], traits: Ints, spans: ReadSpans, refused: list[int]
    ) -> None:
        self._offsets = words.offsets
        self._accepted = np.delete(np.arange(len(words.offsets) - 1), refused)
        self._spans = spans
        wordings = [f"{wording} ".encode() for wording in spans.wordings]
        self._parts = columns.encoded_strings([*(token.spoken for token in tokens), *wordings, b""])

        self._ids = words.ids.copy()
        self._ids[spans.starts] = np.arange(len(tokens), len(tokens) + len(wordings))
        self._kinds = (traits & SPAN != 0) * np.int8(_CODES[Kind.PLAIN])
        self._kinds[spans.starts] = [_CODES[kind] for kind in spans.kinds]
        self._counts = np.ones(len(words.ids), np.int32)
        self._counts[spans.starts] = [wording.count(b" ") for wording in wordings]

        silent = np.concatenate(
            [
                _positions(spans.starts + 1, spans.starts + spans.lengths),
                _positions(words.offsets[:-1][refused], words.offsets[1:][refused]),
            ]
        )
        self._ids[silent], self._kinds[silent], self._counts[silent] = len(self._parts) - 1, 0, 0

    def spoken(self) -> pa.StringArray:
        """Every sentence's spoken side; empty for a refused one."""
        return pc.ascii_rtrim_whitespace(columns.concatenate(self._parts, self._ids, self._offsets))

    def pairs(self, written: pa.StringArray) -> pa.RecordBatch:
        """The accepted sentences' rows."""
        spoken_offsets = columns.offsets_of(self._counts)
        firsts = np.flatnonzero(self._kinds)
        tags = np.repeat((self._kinds != 0) * np.int8(Tag.INSIDE), self._counts)
        tags[spoken_offsets[firsts]] = Tag.BEGIN

        # Refused sentences hold no tags and no spans, so leaving out their offsets leaves them out.
        edges = self._offsets[np.append(self._accepted, -1)]
        span_offsets = np.searchsorted(firsts, edges).astype(np.int32)
        spans = self._span_structs(firsts, np.repeat(edges[:-1], np.diff(span_offsets)), spoken_offsets)
        accepted = columns.numbers(self._accepted)
        arrays = [
            self.spoken().take(accepted),
            written.take(accepted),
            pa.ListArray.from_arrays(columns.numbers(spoken_offsets[edges]), columns.numbers(tags)),
            pa.ListArray.from_arrays(columns.numbers(span_offsets), spans),
        ]
        return pa.RecordBatch.from_arrays(arrays, schema=ALIGNED_SCHEMA)

    def _span_structs(self, firsts: Ints, sentence_starts: Ints, spoken_offsets: Ints) -> pa.StructArray:
        lengths = np.ones(len(self._ids), np.int8)
        lengths[self._spans.starts] = self._spans.lengths
        spoken_start = spoken_offsets[firsts] - spoken_offsets[sentence_starts]
        written_start = (firsts - sentence_starts).astype(np.int32)
        offsets = (
            spoken_start,
            spoken_start + self._counts[firsts],
            written_start,
            written_start + lengths[firsts],
        )
        kinds = columns.strings(_KINDS).take(columns.numbers(self._kinds[firsts] - np.int8(1)))
        return pa.StructArray.from_arrays([*map(columns.numbers, offsets), kinds], fields=list(SPAN_TYPE))


def _positions(starts: Ints, stops: Ints) -> Ints:
    """Every position from each start up to its stop."""
    lengths = stops - starts
    offsets = columns.offsets_of(lengths)
    positions: Ints = np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])
    return positions
