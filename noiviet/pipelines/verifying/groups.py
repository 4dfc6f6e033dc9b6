"""The promises between rows: hash order, no duplicates, and each group in one split, and few rows alike.

Rows in hash order keep a group together, so a sound shard can be checked alone. Two shards are compared only
when their hashes overlap, and memory never holds the whole release.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Self

import numpy as np
import pyarrow as pa

from noiviet.normalizers.sentences.keys import key_hashes, letters_of, word_key
from noiviet.normalizers.text.columns import Hashes
from noiviet.pipelines.verifying.columns import Numbers
from noiviet.pipelines.verifying.damaged_shards import ReadableRows
from noiviet.pipelines.verifying.problem import Problem
from noiviet.schemas.ids import ids_of
from noiviet.schemas.manifest import Manifest

OUT_OF_ORDER = "out of hash order: it belongs before"


@dataclass(frozen=True, slots=True)
class Keys:
    """What tells some of a shard's rows apart, worked out from their written text."""

    split: str
    path: str
    numbers: Numbers
    hashes: Hashes
    ids: pa.StringArray
    letters: Hashes

    @classmethod
    def of(cls, split: str, rows: ReadableRows, manifest: Manifest) -> Self:
        written = rows.batch["written"]
        hashes = key_hashes(
            written, manifest.settings.seed, word_key if manifest.format_version > 1 else letters_of
        )
        letters = np.zeros(len(hashes), np.uint64)
        # Only a row with a neighbour in its group needs them, and the neighbour may be in another part.
        repeats = np.flatnonzero(hashes[1:] <= hashes[:-1])
        if len(hashes):
            at = np.union1d(np.concatenate([repeats, repeats + 1]), [0, len(hashes) - 1])
            letters[at] = key_hashes(written.take(at), 0, letters_of)
        return cls(split, rows.path, rows.numbers, hashes, ids_of(written), letters)


@dataclass(frozen=True, slots=True)
class Extent:
    """The hashes that a shard covers."""

    first: int
    last: int
    lowest: int
    highest: int

    @classmethod
    def of(cls, parts: Sequence[Keys]) -> Self:
        hashes = np.concatenate([part.hashes for part in parts])
        return cls(int(hashes[0]), int(hashes[-1]), int(hashes.min()), int(hashes.max()))

    def overlaps(self, other: "Extent") -> bool:
        return self.lowest <= other.highest and other.lowest <= self.highest


@dataclass(frozen=True, slots=True)
class _Member:
    split: str
    path: str
    row: int
    id: str
    key_hash: int
    letters: int

    def __str__(self) -> str:
        return f"{self.path}, row {self.row}"


def check_order(parts: Sequence[Keys]) -> Iterator[Problem]:
    """The parts are one shard's."""
    hashes, numbers = np.concatenate([p.hashes for p in parts]), np.concatenate([p.numbers for p in parts])
    for at in np.flatnonzero(hashes[1:] < hashes[:-1]):
        yield Problem(parts[0].path, f"{OUT_OF_ORDER} row {numbers[at]}", int(numbers[at + 1]))


def check_groups(parts: Sequence[Keys], limit: int) -> Iterator[Problem]:
    for group in _groups(parts):
        seen: dict[str, _Member] = {}
        alike: dict[int, list[_Member]] = {}
        for member in group:
            (same := alike.setdefault(member.letters, [])).append(member)
            twin = seen.setdefault(member.id, member)
            if twin.split != member.split:
                message = f"a sentence in two splits: it is also in {twin}"
            elif twin is not member:
                message = f"a duplicate of {twin}"
            elif member.split != group[0].split:
                message = f"a sentence in two splits: it has the same key as {group[0]}"
            elif len(same) > limit:
                message = f"more than {limit} rows have the same letters as {same[0]}"
            else:
                continue
            yield Problem(member.path, message, member.row)


def _groups(parts: Sequence[Keys]) -> Iterator[list[_Member]]:
    """Those of more than one row, each in the order of the parts."""
    hashes = np.concatenate([part.hashes for part in parts])
    in_order = np.sort(hashes)
    repeated = np.unique(in_order[1:][in_order[1:] == in_order[:-1]])
    members: list[_Member] = []
    for part in parts if len(repeated) else ():
        nearest = np.searchsorted(repeated, part.hashes).clip(max=len(repeated) - 1)
        at = np.flatnonzero(repeated[nearest] == part.hashes)
        columns = part.numbers[at].tolist(), part.ids.take(at).to_pylist(), part.hashes[at].tolist()
        members += map(partial(_Member, part.split, part.path), *columns, part.letters[at].tolist())
    key = attrgetter("key_hash")
    return (list(group) for _, group in groupby(sorted(members, key=key), key))
