"""What the report shows of a release, from a sample that costs the same at any size."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.schemas.kinds import Kind
from noiviet.schemas.manifest import FILL_ORDER
from noiviet.schemas.pair import ALIGNED_SCHEMA, Pair
from noiviet.schemas.release import Release

SAMPLE_ROWS = 30_000
REJECTED_BATCHES = 25  # read in search of examples
EXAMPLES = 3


@dataclass(frozen=True, slots=True)
class Sample:
    """The first rows of a release. Rows are in hash order, so these are a random draw."""

    rows: pa.Table
    spans: pa.StructArray
    span_rows: npt.NDArray[np.int64]

    @classmethod
    def of(cls, release: Release) -> Self:
        batches: list[pa.RecordBatch] = []
        for batch in (b for split in FILL_ORDER for b in release.batches(split, ALIGNED_SCHEMA.names)):
            batches.append(batch.cast(ALIGNED_SCHEMA))
            if sum(map(len, batches)) >= SAMPLE_ROWS:
                break
        rows = pa.Table.from_batches(batches, ALIGNED_SCHEMA).slice(0, SAMPLE_ROWS)
        spans = rows["spans"].combine_chunks()
        return cls(rows, spans.flatten(), pc.list_parent_indices(spans).to_numpy())

    def kinds(self) -> dict[Kind, int]:
        """How many spans there are of each kind, the commonest first."""
        counts = pc.value_counts(self.spans.field("kind")).to_pylist()
        return dict(Counter({Kind(count["values"]): count["counts"] for count in counts}).most_common())

    def sentence_lengths(self) -> npt.NDArray[np.int64]:
        return np.asarray(pc.list_value_length(self.rows["tags"]), np.int64)

    def span_lengths(self) -> npt.NDArray[np.int64]:
        """The spoken words in each span but the plain ones, which always have one."""
        spans = self.spans.filter(pc.not_equal(self.spans.field("kind"), Kind.PLAIN.value))
        return np.asarray(pc.subtract(spans.field("spoken_end"), spans.field("spoken_start")), np.int64)

    def examples(self, kind: Kind) -> list[Pair]:
        is_of_kind = np.asarray(pc.equal(self.spans.field("kind"), kind.value))
        rows = np.unique(self.span_rows[is_of_kind])
        # Seeded by kind, or the common kinds would all show the same sentences.
        drawn = np.random.default_rng(list(kind.encode())).permutation(rows)[:EXAMPLES]
        return [Pair.from_row(row) for row in self.rows.take(drawn).to_pylist()]


def refused_examples(release: Release) -> dict[str, list[str]]:
    """A few refused sentences for each reason. A rare reason in a large release may get none."""
    examples: dict[str, list[str]] = {reason: [] for reason in release.manifest.counts.rejected}
    for batch in islice(release.rejected_batches(["text", "reason"]), REJECTED_BATCHES):
        for reason, texts in examples.items():
            if wanted := EXAMPLES - len(texts):
                is_example = pc.and_(pc.equal(batch["reason"], reason), pc.not_equal(batch["text"], ""))
                texts += batch["text"].filter(is_example)[:wanted].to_pylist()
    return examples
