"""The promises about rows from templates: no template, and no sentence of theirs, is in two splits."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from noiviet.combining.traces import generated_rows
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Hashes, Ints
from noiviet.pipelines.verifying.damaged_shards import ReadableRows, read_shard
from noiviet.pipelines.verifying.problem import MOST_PROBLEMS, Problem
from noiviet.schemas.manifest import FILL_ORDER, MANIFEST, Manifest
from noiviet.schemas.pair import ROW_SCHEMA
from noiviet.schemas.release import Release

SIDES = ("written", "spoken")


@dataclass(frozen=True, slots=True)
class _Firsts:
    """One side of the generated rows: each hash in order, and the first row that has it."""

    hashes: Hashes
    rows: Ints  # counted through all the splits
    splits: Ints


def from_inputs(rows: ReadableRows, manifest: Manifest) -> ReadableRows:
    """Only these are in hash order, and in groups of a few."""
    if not manifest.settings.generate:
        return rows
    are_others = ~generated_rows(rows.batch)
    return replace(rows, batch=rows.batch.filter(are_others), numbers=rows.numbers[are_others])


def check_generated(release: Release) -> Iterator[Problem]:
    if release.manifest.settings.generate or release.manifest.counts.generated:
        yield from _check_templates(release)
        for side in () if release.manifest.origins else SIDES:  # `check_merged` compares all its rows
            yield from islice(_check_twins(release, side), MOST_PROBLEMS)


def _parts(release: Release) -> Iterator[tuple[str, ReadableRows]]:
    """Damage to a shard is reported by its own check."""
    for split in FILL_ORDER:
        for shard in release.manifest.splits.get(split, []):
            yield from ((split, rows) for rows in read_shard(release, shard, ROW_SCHEMA, []))


def _check_templates(release: Release) -> Iterator[Problem]:
    homes: dict[str, str] = {}
    found: Counter[str] = Counter()
    for split, rows in _parts(release):
        ours = generated_rows(rows.batch)
        found[split] += int(ours.sum())
        for source, row in zip(
            rows.batch["source"].filter(ours).to_pylist(), rows.numbers[ours], strict=True
        ):
            template = f"{source['file']}, line {source['line']}"
            if (home := homes.setdefault(template, split)) != split:
                yield Problem(rows.path, f"a template in two splits: {template} is also in {home}", int(row))
    counted, asked = Counter(release.manifest.counts.generated), release.manifest.settings.generate
    if +counted != +found or found.total() != asked:
        yield Problem(MANIFEST, f"it counts {asked:,} generated rows, {dict(counted)}, but has {dict(found)}")


def _firsts(release: Release, side: str) -> _Firsts:
    hashes, numbers, splits, done = [np.empty(0, np.uint64)], [np.empty(0, int)], [np.empty(0, int)], 0
    for split, rows in _parts(release):
        ours = np.flatnonzero(generated_rows(rows.batch))
        hashes.append(columns.hashes(rows.batch[side].take(ours), 0))
        numbers.append(done + ours)
        splits.append(np.full(len(ours), FILL_ORDER.index(split)))
        done += len(rows.batch)
    distinct, at = np.unique(np.concatenate(hashes), return_index=True)
    return _Firsts(distinct, np.concatenate(numbers)[at], np.concatenate(splits)[at])


def _check_twins(release: Release, side: str) -> Iterator[Problem]:
    """Two writings may be said alike within a split, but nothing is written twice."""
    firsts, done = _firsts(release, side), 0
    for split, rows in _parts(release) if len(firsts.hashes) else ():
        hashes = columns.hashes(rows.batch[side], 0)
        twins = np.searchsorted(firsts.hashes, hashes).clip(max=len(firsts.hashes) - 1)
        is_elsewhere = firsts.splits[twins] != FILL_ORDER.index(split)
        is_another = firsts.rows[twins] != done + np.arange(len(hashes))
        is_wrong = is_another if side == "written" else is_elsewhere
        for at in np.flatnonzero(is_wrong & (firsts.hashes[twins] == hashes)):
            problem = "a sentence in two splits" if is_elsewhere[at] else "a duplicate"
            twin = f"a generated row of {FILL_ORDER[firsts.splits[twins[at]]]} has the same {side} side"
            yield Problem(rows.path, f"{problem}: {twin}", int(rows.numbers[at]))
        done += len(hashes)
