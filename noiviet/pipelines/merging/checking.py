"""Measures how many of the merged test rows still have a near-duplicate in another split."""

from collections.abc import Sequence

import pyarrow as pa

from noiviet.combining.near_claims import are_compared, first_rows, keeps_apart
from noiviet.combining.resemblance.sample import MOST_CHECKED, Sample
from noiviet.combining.resemblance.search import Search
from noiviet.normalizers.text.columns import Flags
from noiviet.schemas.manifest import NearDuplicates
from noiviet.schemas.release import Release


class Check:
    def __init__(self, releases: Sequence[Release], sample: Sample) -> None:
        wanted = sample.to_check(first_rows(releases, "test", MOST_CHECKED))
        self._search, self._checked = Search(wanted), len(wanted)
        self._kept_apart = any(map(keeps_apart, releases))
        self._found: set[int] = set()

    def see(self, rows: pa.RecordBatch, stay: Flags) -> None:
        """Rows of validation or train."""
        for owners, _ in self._search.pairs(rows.filter(stay & are_compared(rows))):
            self._found.update(owners.tolist())

    def result(self) -> NearDuplicates:
        return NearDuplicates(self._checked, len(self._found), self._kept_apart)
