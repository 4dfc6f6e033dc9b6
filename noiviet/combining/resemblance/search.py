"""Holds rows against the wanted ones."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from noiviet.combining.resemblance.sketches import ANCHOR_BITS, SIDES, SIGNATURE_BITS, Sketch, distinct
from noiviet.combining.resemblance.wanted import SCREEN, may_lack
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Flags, Hashes, Ints

BLOCK_ROWS = 2048  # whose arrays stay in the processor's cache
# The wanted rows that a row may meet, on average. In news it meets about one in a thousand of them. In text
# of few different words the commonest anchors are given up, so that time and memory stay bounded.
MOST_MEETINGS = 1000
_EVERY_BYTE = np.uint64(0x0101010101010101)  # a product with it has the sum of the bytes at its top


class Search:
    """What is found for a row depends on no other row that is searched."""

    def __init__(self, wanted: pa.Table) -> None:
        self._texts = {side: wanted[side].to_numpy() for side in SIDES}
        self._lengths = {side: pc.utf8_length(wanted[side]).to_numpy() for side in SIDES}
        self._slack = {name: wanted[f"{name} slack"].to_numpy() for name in (*SIDES, SCREEN)}
        self._signatures = {
            name: pc.list_flatten(wanted[f"{name} signature"]).to_numpy().reshape(-1, SIGNATURE_BITS // 64)
            for name in self._slack
        }
        # An entry is a wanted row under one of its anchors. Those of one anchor lie together.
        lists = wanted["anchors"].combine_chunks()
        entries = np.asarray(lists.flatten(), np.int64) << 32 | np.asarray(lists.value_parent_indices())
        entries = np.sort(entries[_affordable(pc.list_flatten(wanted["shares"]).to_numpy())])
        anchors, self._owners = np.divmod(entries, 1 << 32)
        (firsts,) = np.diff(anchors, prepend=-1).nonzero()
        self._is_anchor = np.zeros(1 << ANCHOR_BITS, bool)
        self._extents = np.zeros(1 << ANCHOR_BITS, np.int64)  # each anchor's first entry, above their number
        self._is_anchor[anchors] = True
        self._extents[anchors[firsts]] = firsts << 32 | np.diff(firsts, append=len(anchors))
        self._entry_signatures = _folded(self._signatures[SCREEN]).take(self._owners)
        self._entry_slack = self._slack[SCREEN].take(self._owners)

    def matches(self, rows: pa.RecordBatch) -> Flags:
        """Whether each row is a near-duplicate of a wanted one."""
        is_found = np.zeros(len(rows), bool)
        for _, found in self.pairs(rows):
            is_found[found] = True
        return is_found

    def pairs(self, rows: pa.RecordBatch) -> Iterator[tuple[Ints, Ints]]:
        """The places of wanted rows and of their near-duplicates, a block at a time. No pair comes twice."""
        for start in range(0, len(rows) if len(self._owners) else 0, BLOCK_ROWS):
            block = rows.select(SIDES)[start : start + BLOCK_ROWS]
            spoken = Sketch.of(block, "spoken")
            signatures = spoken.signatures()
            owners, met = self._meetings(spoken, lacking=~_folded(signatures))
            (at,) = self._may_match(SCREEN, owners, lacking := ~signatures, met).nonzero()
            owners, met = np.divmod(distinct(owners[at] * BLOCK_ROWS + met[at]), BLOCK_ROWS)
            is_near = np.zeros(len(met), bool)
            for side in SIDES:
                (at,) = (self._may_match(side, owners, lacking, met) & ~is_near).nonzero()
                if len(at):
                    is_near[at] = self._align(side, owners[at], block, met[at])
            yield owners[is_near], start + met[is_near]

    def _meetings(self, spoken: Sketch, lacking: Hashes) -> tuple[Ints, Ints]:
        """The pairs of a wanted row and another that share an anchor, and pass the roughest test."""
        anchors = np.concatenate([spoken.single_anchors(), spoken.pair_anchors()], dtype=np.intp)
        (hits,) = self._is_anchor.take(anchors).nonzero()
        extents = self._extents.take(anchors.take(hits))
        starts, counts = extents >> 32, extents & 0xFFFFFFFF
        met = np.tile(spoken.rows(), 2).take(hits).repeat(counts)
        entries = (starts - counts.cumsum() + counts).repeat(counts)
        entries += np.arange(len(entries))
        missing = self._entry_signatures.take(entries)
        missing &= lacking.take(met)
        (passed,) = (np.bitwise_count(missing) <= self._entry_slack.take(entries)).nonzero()
        return self._owners.take(entries.take(passed)), met.take(passed)

    def _may_match(self, name: str, owners: Ints, lacking: Hashes, met: Ints) -> Flags:
        missing = self._signatures[name].take(owners, axis=0)
        missing &= lacking.take(met, axis=0)
        counts = np.bitwise_count(missing).view(np.uint64).ravel()  # a byte for each eighth of the signature
        return np.asarray(counts * _EVERY_BYTE >> np.uint64(56) <= self._slack[name].take(owners))

    def _align(self, side: str, owners: Ints, block: pa.RecordBatch, met: Ints) -> Flags:
        places, lengths = distinct(met), self._lengths[side].take(owners)
        texts = columns.objects(Sketch.of(block.select([side]).take(places), side).strings())
        shared = cpdist(self._texts[side][owners], texts[places.searchsorted(met)], scorer=LCSseq.similarity)
        return np.asarray(shared >= lengths - may_lack(lengths))


def _affordable(shares: NDArray[np.float64]) -> Flags:
    """The rarest anchors that stay within `MOST_MEETINGS`."""
    ordered = np.append(np.sort(shares), np.inf)
    return np.asarray(shares < ordered[np.count_nonzero(ordered.cumsum() <= MOST_MEETINGS)])


def _folded(signatures: Hashes) -> Hashes:
    """To 64 bits, for a rougher and quicker test."""
    folded: Hashes = reduce(np.bitwise_or, signatures.T)
    return folded
