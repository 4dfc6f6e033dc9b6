"""One Parquet file of a release."""

import builtins
import hashlib
from dataclasses import dataclass
from typing import Self

import pyarrow as pa
import pyarrow.parquet as pq

from noiviet.io.locations import Location
from noiviet.schemas.pair import SPAN

PAGE_BYTES, VALUES_AT_ONCE = 1 << 20, 8192  # quicker to write than smaller pages, and no larger
# Dictionaries and statistics only cost time on sentences, which never repeat.
REPETITIVE_COLUMNS = [
    *(f"spans.list.element.{name}" for name in SPAN.names),
    *("tags.list.element", "source.file", "reason"),
]


@dataclass(frozen=True, slots=True)
class Shard:
    path: str  # from the release's folder, with forward slashes
    rows: int
    bytes: int
    sha256: str

    @classmethod
    def write(cls, table: pa.Table, folder: Location, path: str) -> Self:
        """Writes `folder/path` whole or not at all, and describes it."""
        sink = pa.BufferOutputStream()
        pq.write_table(
            table,
            sink,
            compression="zstd",
            data_page_size=PAGE_BYTES,
            write_batch_size=VALUES_AT_ONCE,
            use_dictionary=REPETITIVE_COLUMNS,
            write_statistics=False,
        )
        data = sink.getvalue()
        (folder / path).write_bytes(data)
        return cls(path, table.num_rows, data.size, hashlib.sha256(data).hexdigest())

    def describes(self, data: builtins.bytes) -> bool:
        return len(data) == self.bytes and hashlib.sha256(data).hexdigest() == self.sha256


def numbered_path(stem: str, number: int, count: int) -> str:
    return f"{stem}-{number:05}-of-{count:05}.parquet"
