"""What the held-out rows ask of every bucket: one record and one table, which each process reads once."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyarrow as pa

from noiviet.combining.resemblance.search import Search
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Flags, Hashes, Ints
from noiviet.pipelines.building.job import BuildJob, read_work
from noiviet.pipelines.runtime.checkpoints import Checkpoints


@dataclass(frozen=True, slots=True)
class Claims:
    sizes: dict[str, int]  # of test and validation, before any rest of their last group
    last_hashes: dict[str, int]  # of their groups
    kept_apart: bool
    # Rows up to the last hash that were passed over, by a hash of their text.
    near_duplicates: list[int]
    stock_phrases: list[int]
    train_share: float  # of the later rows, that should stay
    wanted: str  # the table's file, which starts with the checked test rows
    checked: int


@dataclass(frozen=True, slots=True)
class Sifted:
    is_near_duplicate: Flags
    is_stock_phrase: Flags
    missed: dict[str, int]  # checked test rows, each with its first near-duplicate among the rows that stay


def name_of(job: BuildJob) -> str:
    """All that decides the claims, besides the work folder."""
    sizes, name = job.settings.sizes, "alike" if job.spare_rows_lacking else "apart"
    return f"{name}-{sizes['test']}-{sizes['validation']}" if sizes else name


def claims_of(job: BuildJob) -> Claims:
    return _claims(job.work, name_of(job))


def text_hashes(rows: pa.RecordBatch) -> Hashes:
    return columns.hashes(rows["written"], 0)


def sift(job: BuildJob, rows: pa.RecordBatch) -> Sifted:
    """The rows have `spoken`, `written` and their group's `hash`, and are in its order."""
    claims, hashes = claims_of(job), rows["hash"].to_numpy()
    is_near, is_stock = np.zeros((2, len(rows)), bool)
    checks: list[Ints] = [np.empty((2, 0), np.int64)]
    first = int(np.sum(hashes <= claims.last_hashes["test"]))
    for owners, found in _search(job.work, claims.wanted).pairs(rows[first:]):
        is_checked = owners < claims.checked
        is_near[first + found[~is_checked]] = True
        checks.append(np.stack([owners[is_checked], first + found[is_checked]]))
    held = int(np.sum(hashes <= claims.last_hashes["validation"]))
    for flags, passed_over in ((is_near, claims.near_duplicates), (is_stock, claims.stock_phrases)):
        flags[:held] = np.isin(text_hashes(rows[:held]), np.array(passed_over, np.uint64))
    return Sifted(is_near, is_stock, _first_places(np.hstack(checks), stays=~(is_near | is_stock)))


def _first_places(pairs: Ints, stays: Flags) -> dict[str, int]:
    """The pairs of each test row are in order."""
    owners, found = pairs[:, stays[pairs[1]]]
    owners, firsts = np.unique(owners, return_index=True)
    return dict(zip(map(str, owners), (stays.cumsum() - 1)[found[firsts]].tolist(), strict=True))


@lru_cache(maxsize=1)
def _claims(work: Checkpoints, name: str) -> Claims:
    return work.require(name, Claims)


@lru_cache(maxsize=1)
def _search(work: Checkpoints, path: str) -> Search:
    return Search(read_work(work, path))
