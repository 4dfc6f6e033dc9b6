"""Reading a release, local or in `gs://`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import pyarrow as pa
import pyarrow.parquet as pq

from noiviet.errors import NoivietError
from noiviet.io.locations import Location, Place
from noiviet.schemas.manifest import INCOMING, MANIFEST, Manifest
from noiviet.schemas.pair import ALIGNED_SCHEMA, Pair
from noiviet.schemas.shard import Shard

BATCH_ROWS = 8192
Columns = Sequence[str] | None


@dataclass(frozen=True, slots=True)
class Release:
    """A folder with a manifest. `Release(folder, manifest)` reads one whose manifest is yet to be written."""

    location: Location
    manifest: Manifest

    @classmethod
    def open(cls, place: Place) -> Self:
        location = Location.of(place)
        if is_being_replaced(location):
            location /= INCOMING
        file = location / MANIFEST
        if not file.exists():
            cause = f"it has no {MANIFEST}" if location.exists() else "there is no such folder"
            raise NoivietError(f"{location} is not a release: {cause}")
        try:
            return cls(location, Manifest.from_json(file.read_bytes()))
        except NoivietError as error:
            raise NoivietError(f"{file}: {error}") from None

    def shards(self, split: str) -> list[Shard]:
        self._check_name("split", split, self.manifest.splits)
        return self.manifest.splits[split]

    def batches(self, split: str, columns: Columns = None) -> Iterator[pa.RecordBatch]:
        """A split's rows in order, a few thousand at a time."""
        return self.read(self.shards(split), columns)

    def pairs(self, split: str, limit: int | None = None) -> Iterator[Pair]:
        return map(Pair.from_row, _rows(self.batches(split, ALIGNED_SCHEMA.names), limit))

    def noisy_shards(self, name: str) -> list[Shard]:
        self._check_name("noisy set", name, self.manifest.noisy)
        return self.manifest.noisy[name].shards

    def noisy_batches(self, name: str, columns: Columns = None) -> Iterator[pa.RecordBatch]:
        return self.read(self.noisy_shards(name), columns)

    def noisy_pairs(self, name: str, limit: int | None = None) -> Iterator[Pair]:
        """A noisy set's rows, with the transcript as the spoken side."""
        batches = self.noisy_batches(name, ["transcript", "written", "tags", "spans"])
        return (Pair.from_row(row | {"spoken": row["transcript"]}) for row in _rows(batches, limit))

    def rejected_batches(self, columns: Columns = None) -> Iterator[pa.RecordBatch]:
        return self.read(self.manifest.rejected, columns)

    def read(self, shards: Sequence[Shard], columns: Columns = None) -> Iterator[pa.RecordBatch]:
        """The rows of any of the release's shards. One that was changed is refused."""
        for shard in shards:
            yield from self._checked(shard).iter_batches(BATCH_ROWS, columns=columns)

    def whole(self, shard: Shard, columns: Columns = None) -> pa.RecordBatch:
        table = self._checked(shard).read(columns and list(columns))
        return pa.record_batch([column.combine_chunks() for column in table.columns], schema=table.schema)

    def stored(self, shard: Shard) -> bytes:
        file = self.location / shard.path
        if not file.exists():
            raise NoivietError(f"{file} is missing")
        return file.read_bytes()

    def _checked(self, shard: Shard) -> pq.ParquetFile:
        if shard.describes(data := self.stored(shard)):
            file = pq.ParquetFile(pa.BufferReader(data))
            if file.metadata.num_rows == shard.rows:
                return file
        raise NoivietError(
            f"{self.location / shard.path} is damaged: it is not the file that the manifest lists"
        )

    def _check_name(self, what: str, name: str, known: Mapping[str, object]) -> None:
        if name not in known:
            names = ", ".join(known) or "none"
            raise NoivietError(f"{self.location} has no {what} {name!r} (it has {names})")


def is_being_replaced(folder: Location) -> bool:
    """Whether a whole new release has yet to take its place. The folder's own files may then be a mixture."""
    return (folder / INCOMING / MANIFEST).info() is not None


def batches_in(data: bytes, columns: Columns = None) -> Iterator[pa.RecordBatch]:
    yield from pq.ParquetFile(pa.BufferReader(data)).iter_batches(BATCH_ROWS, columns=columns)


def _rows(batches: Iterator[pa.RecordBatch], limit: int | None) -> Iterator[dict[str, Any]]:
    return islice((row for batch in batches for row in batch[:limit].to_pylist()), limit)
