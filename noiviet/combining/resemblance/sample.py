"""What a random sample of rows says about all of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.combining.resemblance.search import Search
from noiviet.combining.resemblance.wanted import Rarity, wanted
from noiviet.normalizers.text.columns import Flags, Hashes

SAMPLE_ROWS = 30_000
MOST_NEAR_DUPLICATES = 10  # that one held-out row is worth, or a hundredth of the rows if that is fewer
# A check without shortcuts takes as many rows as this many meetings pay for: for each row, or in all.
CHECK_MEETINGS_A_ROW, CHECK_MEETINGS = 25, 2_000_000
FEWEST_CHECKED, MOST_CHECKED = 20, 1000


@dataclass(frozen=True)
class Sample:
    rows: pa.RecordBatch
    groups: Hashes  # of each row's key
    total: int  # the rows that it stands for

    @cached_property
    def rarity(self) -> Rarity:
        return Rarity.of(self.rows, self.total)

    def are_stock(self, wanted: pa.Table, groups: Hashes, spared_share: float = 0) -> Flags:
        """Whether each is a stock phrase, which too many rows outside its group nearly repeat.

        Near-duplicates that are within `spared_share` of all the rows are never too many.
        """
        counts = np.zeros(len(groups), np.int64)
        for owners, found in Search(wanted).pairs(self.rows):
            np.add.at(counts, owners[groups[owners] != self.groups[found]], 1)
        most = max(min(MOST_NEAR_DUPLICATES, self.total // 100), spared_share * self.total)
        return counts * self.total > most * len(self.rows)

    def to_check(self, test: pa.RecordBatch) -> pa.Table:
        """The first test rows, for a search that measures what the quick one leaves."""
        table = wanted(test[:MOST_CHECKED], self.rarity, exhaustive=True)
        lists = table["shares"].combine_chunks()
        shares = lists.flatten().to_numpy()
        meetings = np.bincount(pc.list_parent_indices(lists), shares, len(table)).cumsum()
        affordable = np.sum(meetings <= max(CHECK_MEETINGS_A_ROW, CHECK_MEETINGS / max(self.total, 1)))
        paid_for = pa.ListArray.from_arrays(lists.offsets, np.zeros_like(shares))  # so that none is given up
        table = table.set_column(table.schema.get_field_index("shares"), "shares", paid_for)
        return table[: max(int(affordable), FEWEST_CHECKED)]
