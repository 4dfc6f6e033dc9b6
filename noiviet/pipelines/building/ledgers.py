"""A bucket's ledger has each distinct sentence's hash, copies and outcome, so any part can be counted."""

from collections import Counter
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from noiviet.schemas.manifest import NEAR_DUPLICATE, STOCK_PHRASE

WRITTEN, OVER_GROUP_LIMIT = "written", "over_group_limit"
NOT_REFUSALS = (WRITTEN, OVER_GROUP_LIMIT, NEAR_DUPLICATE, STOCK_PHRASE)  # a ledger's other outcomes


@dataclass(frozen=True, slots=True)
class OutcomeCounts:
    """What became of the sentences in a range of hashes."""

    sentences: int
    outcomes: dict[str, int]  # duplicates aside

    @classmethod
    def of(cls, ledger: pa.Table) -> "OutcomeCounts":
        sums = ledger.group_by("outcome", use_threads=False).aggregate([("counted", "sum")])
        counts = {it["outcome"]: it["counted_sum"] for it in sums.to_pylist()}
        return cls(pc.sum(ledger["copies"], min_count=0).as_py(), counts)

    @property
    def duplicates(self) -> int:
        return self.sentences - sum(self.outcomes.values())

    @property
    def rejected(self) -> Counter[str]:
        return Counter({key: n for key, n in self.outcomes.items() if key not in NOT_REFUSALS})
