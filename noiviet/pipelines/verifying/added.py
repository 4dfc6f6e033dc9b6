"""The promises about generated rows and imported pairs: no template, key or sentence is in two splits."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from noiviet.combining.traces import added_rows, generated_rows, imported_rows
from noiviet.normalizers.sentences.keys import key_hashes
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
    """One side of the added rows: each hash in order, and the first row that has it."""

    hashes: Hashes
    rows: Ints  # counted through all the splits
    splits: Ints


def from_inputs(rows: ReadableRows, manifest: Manifest) -> ReadableRows:
    """Only these are in hash order, and in groups of a few."""
    if (are_others := ~added_rows(rows.batch, manifest)).all():
        return rows
    return replace(rows, batch=rows.batch.filter(are_others), numbers=rows.numbers[are_others])


def check_added(release: Release) -> Iterator[Problem]:
    manifest = release.manifest
    if has_generated := manifest.settings.generate or manifest.counts.generated:
        yield from _check_templates(release)
    if manifest.counts.imported:
        yield from _check_imported(release)
    if (has_generated or manifest.counts.imported) and not manifest.origins:  # `check_merged` compares all
        for side in SIDES:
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


def _check_imported(release: Release) -> Iterator[Problem]:
    homes: dict[int, str] = {}
    found: Counter[str] = Counter()
    for split, rows in _parts(release):
        ours = np.flatnonzero(imported_rows(rows.batch))
        found[split] += len(ours)
        keys = key_hashes(rows.batch["written"].take(ours), 0).tolist() if len(ours) else []
        for key, row in zip(keys, rows.numbers[ours].tolist(), strict=True):
            if (home := homes.setdefault(key, split)) != split:
                yield Problem(rows.path, f"a sentence in two splits: a pair of {home} has the same key", row)
    if +(counted := Counter(release.manifest.counts.imported)) != +found:
        yield Problem(MANIFEST, f"it counts the imported pairs {dict(counted)}, but has {dict(found)}")
    if release.manifest.format_version < release.manifest.counts.format_version:
        yield Problem(MANIFEST, f"format {release.manifest.format_version} cannot hold imported pairs")


def _firsts(release: Release, side: str) -> _Firsts:
    hashes, numbers, splits, done = [np.empty(0, np.uint64)], [np.empty(0, int)], [np.empty(0, int)], 0
    for split, rows in _parts(release):
        ours = np.flatnonzero(added_rows(rows.batch, release.manifest))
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
            twin = f"an added row of {FILL_ORDER[firsts.splits[twins[at]]]} has the same {side} side"
            yield Problem(rows.path, f"{problem}: {twin}", int(rows.numbers[at]))
        done += len(hashes)
