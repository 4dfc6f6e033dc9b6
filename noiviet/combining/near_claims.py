"""The held-out rows of several releases, whose near-duplicates must leave every later split."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import Self

import numpy as np
import pyarrow as pa

from noiviet.combining.resemblance.sample import SAMPLE_ROWS, Sample
from noiviet.combining.resemblance.search import Search
from noiviet.combining.resemblance.sketches import SIDES
from noiviet.combining.resemblance.wanted import wanted
from noiviet.combining.traces import generated_rows, imported_rows
from noiviet.normalizers.sentences.keys import key_hashes
from noiviet.normalizers.text.columns import Flags
from noiviet.schemas.manifest import FILL_ORDER
from noiviet.schemas.release import Release

# A held-out row cannot be passed over any more, so it is worth more rows than in a build. One that has
# more near-duplicates than this share of train, as `Vâng.` does, keeps them.
SPARED_SHARE = 1 / 5000
_NO_ROWS = pa.record_batch({side: pa.array([], pa.string()) for side in SIDES})


@dataclass(frozen=True, slots=True)
class NearClaims:
    sample: Sample  # of train
    searches: dict[str, Search]  # by the split that must yield

    @classmethod
    def read(cls, releases: Sequence[Release]) -> Self:
        rows = first_rows(releases, "train", SAMPLE_ROWS)
        sample = Sample(
            rows, key_hashes(rows["written"], 0), sum(it.manifest.rows("train") for it in releases)
        )
        claimed, searches = [wanted(_NO_ROWS, sample.rarity)], {}
        for split, later in pairwise(FILL_ORDER):
            batches = (batch for it in releases if keeps_apart(it) for batch in _batches(it, split))
            rows = pa.concat_batches([_NO_ROWS, *batches])
            table = wanted(rows, sample.rarity)
            claimed.append(
                table.filter(~sample.are_stock(table, key_hashes(rows["written"], 0), SPARED_SHARE))
            )
            searches[later] = Search(pa.concat_tables(claimed))
        return cls(sample, searches)

    def clashes(self, rows: pa.RecordBatch, split: str) -> Flags:
        is_near = np.zeros(len(rows), bool)
        if split in self.searches:
            is_compared = are_compared(rows)
            is_near[is_compared] = self.searches[split].matches(rows.filter(is_compared))
        return is_near


def are_compared(rows: pa.RecordBatch) -> Flags:
    """Generated rows are alike by design, and have their templates kept apart. A user's pairs all stay."""
    return ~(generated_rows(rows) | imported_rows(rows))


def keeps_apart(release: Release) -> bool:
    """Not if its build chose to keep near-duplicates."""
    measured = release.manifest.counts.near_duplicates
    return measured is None or measured.kept_apart


def first_rows(releases: Sequence[Release], split: str, count: int) -> pa.RecordBatch:
    """About this many at most, so mixed that any start of them is a sample of all the releases."""
    total, parts = sum(it.manifest.rows(split) for it in releases), []
    for release in releases:
        share, own = ceil(count * release.manifest.rows(split) / max(total, 1)), _NO_ROWS
        batches = _batches(release, split)
        while len(own) < share and (batch := next(batches, None)) is not None:
            own = pa.concat_batches([own, batch])
        parts.append(own[:share])
    places = np.concatenate([np.linspace(0, 1, len(it), endpoint=False) for it in parts])
    return pa.concat_batches(parts).take(np.argsort(places, kind="stable"))


def _batches(release: Release, split: str) -> Iterator[pa.RecordBatch]:
    for batch in release.batches(split, [*SIDES, "source"]):
        yield batch.filter(are_compared(batch)).select(SIDES).cast(_NO_ROWS.schema)
