"""The rows whose near-duplicates are wanted, as a table that can be saved and searched for."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from noiviet.combining.resemblance.sketches import ANCHOR_BITS, SIDES, Sketch, distinct
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Flags, Hashes, Ints

SHORT_ROW_WORDS = 8  # or fewer can lie in another row with no two together, so single words anchor them
FEWEST_PAIRS, MOST_PAIRS = 7, 40  # that anchor any other row
ENOUGH_PLAIN_WORDS = 7
SCREEN = "screen"  # the name of a signature that holds for both sides
_COUNT_BITS = 20


def may_lack(words: Ints) -> Ints:
    """How many of a row's words its near-duplicate can do without."""
    return words // 5


@dataclass(frozen=True, slots=True)
class Rarity:
    """How often each anchor occurs in a sample of rows."""

    counts: Ints
    rows: int
    total: int  # the rows that the sample stands for

    @classmethod
    def of(cls, sample: pa.RecordBatch, total: int) -> Self:
        spoken, counts = Sketch.of(sample, "spoken"), np.zeros(1 << ANCHOR_BITS, np.int32)
        for anchors in (spoken.single_anchors(), spoken.pair_anchors()):
            np.add.at(counts, anchors, np.int32(1))
        return cls(counts, len(sample), total)

    @property
    def pair_anchors(self) -> int:
        """The pairs that a sampled near-duplicate lacks seem the rarest, so a fuller sample needs more."""
        return FEWEST_PAIRS + round((MOST_PAIRS - FEWEST_PAIRS) * self.rows / max(self.total, 1))

    def rarest(self, anchors: Ints, rows: Ints, each: Ints) -> Ints:
        """`each[row]` of every row's anchors, with the row's number in the bits above them."""
        is_needed = (each > 0).take(rows)
        anchors, rows = anchors[is_needed], rows[is_needed]
        counts = self.counts.take(anchors).clip(max=(1 << _COUNT_BITS) - 1)
        ordered = np.sort((rows << _COUNT_BITS | counts) << ANCHOR_BITS | anchors)
        starts = rows.searchsorted(np.arange(len(each) + 1))
        chosen = columns.positions_in(starts[:-1], np.minimum(each, np.diff(starts)))
        found: Ints = rows[chosen] << ANCHOR_BITS | ordered[chosen] % (1 << ANCHOR_BITS)
        return found


def wanted(rows: pa.RecordBatch, rarity: Rarity, *, exhaustive: bool = False) -> pa.Table:
    """One row for each. A search for a row costs about forty times as much if it is `exhaustive`."""
    spoken, written = (Sketch.of(rows, side) for side in SIDES)
    table = _anchors(spoken, written, rarity, exhaustive)
    for name, (bits, slack) in _signatures(spoken, written, exhaustive).items():
        table[f"{name} signature"] = pa.FixedSizeListArray.from_arrays(bits.ravel(), bits.shape[1])
        table[f"{name} slack"] = pa.array(slack.clip(max=255).astype(np.uint8))
    for side, sketch in zip(SIDES, (spoken, written), strict=True):
        table[side] = pa.array(sketch.strings(), pa.string())
    return pa.table(table)


def _anchors(spoken: Sketch, written: Sketch, rarity: Rarity, exhaustive: bool) -> dict[str, pa.Array]:
    """A near-duplicate is sure to have one of the single words, if they are more than it may lack."""
    singles = may_lack(spoken.lengths) + 1
    pairs = np.zeros_like(singles)
    if not exhaustive:
        singles = (may_lack(written.lengths) + 1) * (written.lengths <= SHORT_ROW_WORDS)
        pairs[(singles == 0) | (spoken.lengths != written.lengths)] = rarity.pair_anchors
    rows = spoken.rows()
    has_next = np.diff(rows, append=-1) == 0
    chosen = [
        rarity.rarest(spoken.single_anchors(), rows, singles),
        rarity.rarest(spoken.pair_anchors()[has_next], rows[has_next], pairs),
    ]
    if exhaustive:  # the rarest may all be one number, which is a single written word
        is_plain = _is_among(spoken, written)
        plain = spoken.single_anchors()[is_plain]
        chosen.append(rarity.rarest(plain, rows[is_plain], may_lack(written.lengths) + 1))
    owners, anchors = np.divmod(distinct(np.concatenate(chosen)), 1 << ANCHOR_BITS)
    offsets = owners.searchsorted(np.arange(len(singles) + 1)).astype(np.int32)
    shares = rarity.counts.take(anchors) / max(rarity.rows, 1)  # of all rows, that each will meet
    return {
        "anchors": pa.ListArray.from_arrays(offsets, anchors.astype(np.int32)),
        "shares": pa.ListArray.from_arrays(offsets, shares),
    }


def _signatures(spoken: Sketch, written: Sketch, exhaustive: bool) -> dict[str, tuple[Hashes, Ints]]:
    """Each with the number of its bits that a near-duplicate may lack.

    Other rows are sketched only as they are spoken, so the written side is known by its plain words, which
    are spoken as they are written. Numbers and foreign names can leave too few of those for a quick
    search. All the spoken words serve then, and twice as many may be lacking.
    """
    is_plain = _is_among(spoken, written)
    every, plain = spoken.signatures(), spoken.signatures(is_plain)
    slack, loose = may_lack(np.maximum(spoken.lengths, written.lengths)), may_lack(2 * spoken.lengths)
    sure = np.add.reduceat(is_plain, spoken.offsets[:-1], dtype=np.int64) - slack
    has_enough = exhaustive | (sure >= np.minimum(ENOUGH_PLAIN_WORDS, spoken.lengths - loose))
    return {
        "spoken": (every, may_lack(spoken.lengths)),
        "written": (plain, may_lack(written.lengths)),
        SCREEN: (np.where(has_enough[:, None], plain, every), np.where(has_enough, slack, loose)),
    }


def _is_among(sketch: Sketch, other: Sketch) -> Flags:
    """Whether each word is in the same row of the other."""
    ours, theirs = (it.rows() << 32 | it.words for it in (sketch, other))
    theirs.sort()
    return np.asarray(theirs.take(theirs.searchsorted(ours), mode="clip") == ours)
