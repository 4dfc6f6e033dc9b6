"""Which drawn rows are kept: the first that are new, and that no other split has a twin of."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from noiviet.normalizers.text.columns import Flags, Hashes, Ints
from noiviet.pipelines.building.generating.deck import Deck
from noiviet.pipelines.building.generating.drawing import Noted
from noiviet.pipelines.building.job import BuildJob
from noiviet.schemas.manifest import FILL_ORDER

_KEPT_IN_ONE_SPLIT = ("spoken", "key")


@dataclass(frozen=True, slots=True)
class Drawn:
    """Every row that was drawn, in the order of the draws."""

    hashes: dict[str, Hashes]
    numbers: Ints
    splits: Ints
    files: Ints  # where each is stored
    rows: Ints

    @classmethod
    def of(cls, job: BuildJob, deck: Deck, noted: list[Noted]) -> Self:
        tables = [job.read(it.hashes) for it in noted]
        sizes, table = list(map(len, tables)), pa.concat_tables(tables)
        order = np.argsort(table["number"].to_numpy())
        hashes = {name: table[name].to_numpy()[order] for name in table.column_names}
        numbers = hashes.pop("number")
        return cls.placed(hashes, numbers, deck.splits[numbers % len(deck)], sizes, order)

    @classmethod
    def placed(
        cls, hashes: dict[str, Hashes], numbers: Ints, splits: Ints, sizes: list[int], order: Ints
    ) -> Self:
        """The rows are stored in files of these sizes, and were taken from them in this order."""
        files = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        rows = np.concatenate([np.arange(size, dtype=np.int32) for size in sizes])
        return cls(hashes, numbers, splits, files[order], rows[order])


def usable(job: BuildJob, drawn: Drawn, inputs: list[Noted]) -> Ints:
    """The places of the rows that may be kept. A filler does not make a row new."""
    is_usable = ~_clashes_with_inputs(job, drawn, inputs)
    for name in _KEPT_IN_ONE_SPLIT:
        at = np.flatnonzero(is_usable)
        is_usable[at] = drawn.splits[at] == drawn.splits[at[_firsts(drawn.hashes[name][at])]]
    for name in ("fluent", "written"):
        at = np.flatnonzero(is_usable)
        is_usable[at] = _firsts(drawn.hashes[name][at]) == np.arange(len(at))
    return np.flatnonzero(is_usable)


def _firsts(hashes: Hashes) -> Ints:
    """Where each hash first occurs."""
    _, firsts, which = np.unique(hashes, return_index=True, return_inverse=True)
    return firsts[which]


def _clashes_with_inputs(job: BuildJob, drawn: Drawn, inputs: list[Noted]) -> Flags:
    """The inputs' rows come first. They are read a shard at a time, as there may be any number of them."""
    clashes = np.zeros(len(drawn.numbers), bool)
    for name in ("written", *_KEPT_IN_ONE_SPLIT) if inputs and len(clashes) else ():
        distinct, which = np.unique(drawn.hashes[name], return_inverse=True)
        owners = np.zeros(len(distinct), np.int8)  # a bit for each split that has it
        for shard in inputs:
            theirs = job.read(shard.hashes)[name].to_numpy()
            nearest = np.searchsorted(distinct, theirs).clip(max=len(distinct) - 1)
            owners[nearest[distinct[nearest] == theirs]] |= 1 << FILL_ORDER.index(shard.split or "")
        allowed = 1 << drawn.splits if name in _KEPT_IN_ONE_SPLIT else 0
        clashes |= owners[which] & ~allowed != 0
    return clashes
