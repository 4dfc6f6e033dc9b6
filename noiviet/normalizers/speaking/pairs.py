"""Lays the spoken words out beside the written ones: the alignment comes from construction."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.normalizers.speaking.pieces import CODES, KINDS, SPAN_PIECES, Piece
from noiviet.normalizers.speaking.spans import Spans
from noiviet.normalizers.speaking.tokens import Token
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Ints, Words
from noiviet.schemas.pair import ALIGNED_SCHEMA, SPAN, Tag


@dataclass(frozen=True, slots=True)
class Alignment:
    """Sentence `i` is the pieces `ids[offsets[i]:offsets[i + 1]]`. A refused sentence has none."""

    pieces: list[Piece]
    ids: Ints
    offsets: Ints
    refused: list[int]

    @classmethod
    def of(
        cls, words: Words, tokens: list[Token], spans: Spans, wordings: list[str], refused: list[int]
    ) -> Self:
        pieces = [token.piece for token in tokens]
        ids, starts = words.ids.copy(), np.array(spans.starts, np.int32)
        ids[starts] = np.arange(len(pieces), len(pieces) + len(starts))
        kinds = [said.kind for said in spans.said]
        pieces += map(SPAN_PIECES.__getitem__, zip(spans.written, wordings, kinds, strict=True))
        gone = columns.positions_in(starts + 1, np.array(spans.lengths, np.int32) - 1)
        if refused:
            lengths = columns.lengths_of(words.offsets)[refused]
            gone = np.union1d(gone, columns.positions_in(words.offsets[refused], lengths))
        return cls(pieces, np.delete(ids, gone), words.offsets - gone.searchsorted(words.offsets), refused)

    def kind_codes(self) -> Ints:
        """Of each of `pieces`."""
        return np.frombuffer(bytes([CODES[piece.kind] for piece in self.pieces]), np.int8)

    def pairs(self) -> pa.RecordBatch:
        """The accepted sentences' rows."""
        edges = np.delete(self.offsets, self.refused)
        kinds = self.kind_codes().take(self.ids)
        (firsts,) = (kinds != 0).nonzero()
        span_offsets = firsts.searchsorted(edges).astype(np.int32)
        sentence_starts = edges[:-1].repeat(columns.lengths_of(span_offsets))

        spoken, written = columns.fields([piece.sides for piece in self.pieces], 2)
        said, shown = self._word_offsets(spoken), self._word_offsets(written)
        fields = [side[at] - side[sentence_starts] for side in (said, shown) for at in (firsts, firsts + 1)]
        names = columns.strings(KINDS).take(columns.numbers(kinds[firsts] - np.int8(1)))
        spans = pa.StructArray.from_arrays([*map(columns.numbers, fields), names], fields=list(SPAN))

        tags = np.full(said[-1], Tag.INSIDE, np.int8)
        tags[said[:-1]] = kinds != 0  # which is Tag.BEGIN, or else Tag.OUTSIDE
        arrays = [
            self._joined(spoken, edges),
            self._joined(written, edges),
            pa.ListArray.from_arrays(columns.numbers(said[edges]), columns.numbers(tags)),
            pa.ListArray.from_arrays(columns.numbers(span_offsets), spans),
        ]
        return pa.RecordBatch.from_arrays(arrays, schema=ALIGNED_SCHEMA)

    def _joined(self, side: pa.StringArray, edges: Ints) -> pa.StringArray:
        return pc.ascii_rtrim_whitespace(columns.concatenate(side, self.ids, edges))

    def _word_offsets(self, side: pa.StringArray) -> Ints:
        return columns.offsets_of(columns.int32s(pc.count_substring(side, " ")).take(self.ids))
