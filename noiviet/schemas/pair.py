"""One aligned sentence, as a Python object and as Arrow columns."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Self

import pyarrow as pa

from noiviet.schemas.kinds import Kind


class Tag(IntEnum):
    OUTSIDE = 0
    BEGIN = 1
    INSIDE = 2


OFFSET_FIELDS = ("spoken_start", "spoken_end", "written_start", "written_end")
SPAN = pa.struct([*((name, pa.int32()) for name in OFFSET_FIELDS), ("kind", pa.string())])
SOURCE = pa.struct([("file", pa.string()), ("line", pa.int64())])

ALIGNED_SCHEMA = pa.schema(
    [
        ("spoken", pa.string()),
        ("written", pa.string()),
        ("tags", pa.list_(pa.int8())),
        ("spans", pa.list_(SPAN)),
    ]
)
ROW_SCHEMA = pa.schema([("id", pa.string()), *ALIGNED_SCHEMA, ("source", SOURCE)])
REJECTED_SCHEMA = pa.schema([("text", pa.string()), ("reason", pa.string()), ("source", SOURCE)])


@dataclass(frozen=True, slots=True)
class Span:
    """Words that differ between the two sides, as half-open word offsets."""

    spoken_start: int
    spoken_end: int
    written_start: int
    written_end: int
    kind: Kind


@dataclass(frozen=True, slots=True)
class Pair:
    """A sentence as it is spoken and as it is written, with one tag for each spoken word."""

    spoken: str
    written: str
    tags: list[int]
    spans: list[Span]

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> Self:
        spans = [Span(**{**span, "kind": Kind(span["kind"])}) for span in row["spans"]]
        return cls(row["spoken"], row["written"], row["tags"], spans)

    def sides(self, span: Span) -> tuple[str, str]:
        """The spoken and the written words of a span."""
        spoken = self.spoken.split()[span.spoken_start : span.spoken_end]
        written = self.written.split()[span.written_start : span.written_end]
        return " ".join(spoken), " ".join(written)
