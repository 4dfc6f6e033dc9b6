"""Lays the spoken words out beside the written ones: the alignment comes from construction."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.normalizers.speaking.spans import Spans
from noiviet.normalizers.speaking.tokens import CASED_OR_MARKED, Token
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Ints, Words
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import ALIGNED_SCHEMA, SPAN, Tag

_KINDS = list(Kind)
_CODES = {kind: code for code, kind in enumerate(_KINDS, 1)}  # 0 is no span


class Alignment:
    """For each written word, what is said. A span's first word says all of it, and the others nothing."""

    def __init__(
        self,
        words: Words,
        tokens: list[Token],
        traits: Ints,
        spans: Spans,
        wordings: list[str],
        refused: list[int],
    ) -> None:
        self._words, self._traits, self._spans, self._refused = words, traits, spans, refused
        self._unchanged = columns.encoded_strings([token.spoken for token in tokens])
        self._wordings = columns.encoded_strings(" \n".join([*wordings, ""]).encode().split(b"\n"))
        self._silent = columns.positions_in(spans.starts + 1, spans.lengths - 1)
        if refused:
            lengths = columns.lengths_of(words.offsets)[refused]
            self._silent = np.concatenate(
                [self._silent, columns.positions_in(words.offsets[refused], lengths)]
            )

    def spoken(self) -> pa.StringArray:
        """Every sentence's spoken side; empty for a refused one."""
        parts = pa.concat_arrays([self._unchanged, self._wordings])
        ids = self._words.ids.copy()
        ids[self._spans.starts] = np.arange(len(self._unchanged), len(parts) - 1)
        ids[self._silent] = len(parts) - 1  # the last wording is empty
        return pc.ascii_rtrim_whitespace(columns.concatenate(parts, ids, self._words.offsets))

    def pairs(self, written: pa.StringArray) -> pa.RecordBatch:
        """The accepted sentences' rows."""
        kinds, counts = self._kinds(), self._spoken_counts()
        spoken_offsets = columns.offsets_of(counts)
        firsts = np.flatnonzero(kinds != 0)
        tags = np.zeros(spoken_offsets[-1], np.int8)
        starts = self._spans.starts
        tags[columns.positions_in(spoken_offsets[starts] + 1, np.maximum(counts[starts] - 1, 0))] = Tag.INSIDE
        tags[spoken_offsets[firsts]] = Tag.BEGIN

        # Refused sentences hold no tags and no spans, so leaving out their offsets leaves them out.
        accepted = np.delete(np.arange(len(written)), self._refused)
        edges = self._words.offsets[np.append(accepted, -1)]
        span_offsets = np.searchsorted(firsts, edges).astype(np.int32)
        sentence_starts = np.repeat(edges[:-1], columns.lengths_of(span_offsets))
        spoken_start = spoken_offsets[firsts] - spoken_offsets[sentence_starts]
        written_start = (firsts - sentence_starts).astype(np.int32)
        fields = (
            spoken_start,
            spoken_start + counts[firsts],
            written_start,
            written_start + self._lengths()[firsts],
        )
        names = columns.strings(_KINDS).take(columns.numbers(kinds[firsts] - np.int8(1)))
        spans = pa.StructArray.from_arrays([*map(columns.numbers, fields), names], fields=list(SPAN))
        arrays = [
            self.spoken().take(columns.numbers(accepted)),
            written.take(columns.numbers(accepted)),
            pa.ListArray.from_arrays(columns.numbers(spoken_offsets[edges]), columns.numbers(tags)),
            pa.ListArray.from_arrays(columns.numbers(span_offsets), spans),
        ]
        return pa.RecordBatch.from_arrays(arrays, schema=ALIGNED_SCHEMA)

    def _kinds(self) -> Ints:
        """The code of the span that each word starts. One said as it is written, like RAM, is plain."""
        starts = self._spans.starts
        kinds: Ints = (self._traits & CASED_OR_MARKED != 0) * np.int8(_CODES[Kind.PLAIN])
        as_written = self._unchanged.take(columns.numbers(self._words.ids[starts]))
        differs = columns.int32s(pc.not_equal(as_written, self._wordings[:-1]).cast(pa.int32())) != 0
        kinds[starts[differs]] = np.array([_CODES[said.kind] for said in self._spans.said], np.int8)[differs]
        kinds[self._silent] = 0
        return kinds

    def _spoken_counts(self) -> Ints:
        counts = np.ones(len(self._words.ids), np.int32)
        counts[self._spans.starts] = columns.int32s(pc.count_substring(self._wordings[:-1], " "))
        counts[self._silent] = 0
        return counts

    def _lengths(self) -> Ints:
        lengths = np.ones(len(self._words.ids), np.int8)
        lengths[self._spans.starts] = self._spans.lengths
        return lengths
