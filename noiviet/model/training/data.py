"""The releases that a run learns from, as one. No split has a row that another release holds out."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil

import pyarrow as pa

from noiviet.combining import HeldOut
from noiviet.schemas.pair import Pair
from noiviet.schemas.release import Columns, Release


class TrainingData:
    def __init__(self, releases: Sequence[Release]) -> None:
        self.releases = releases
        self.held_out = HeldOut.of(releases)

    def rows(self, split: str) -> int:
        """Before any is left out."""
        return sum(release.manifest.rows(split) for release in self.releases)

    def batches(self, split: str, columns: Columns) -> Iterator[pa.RecordBatch]:
        for release in self.releases:
            yield from self._batches(release, split, columns)

    def sample(self, split: str, rows: int) -> Iterator[Pair]:
        """About that many of a split's first rows, from each release by its size."""
        for release in self.releases:
            share = ceil(rows * release.manifest.rows(split) / max(self.rows(split), 1))
            found = (row for batch in self._batches(release, split) for row in batch[:share].to_pylist())
            yield from map(Pair.from_row, islice(found, share))

    def _batches(self, release: Release, split: str, columns: Columns = None) -> Iterator[pa.RecordBatch]:
        return (self.held_out.filter(batch, split, release) for batch in release.batches(split, columns))
