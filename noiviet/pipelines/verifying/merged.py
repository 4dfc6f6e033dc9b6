"""The promises between the rows of a merged release, whose origins' seeds leave it in no one hash order."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from noiviet.combining.held_out import Claim, Clash
from noiviet.combining.traces import added_rows, letter_traces, surplus
from noiviet.normalizers.text import columns
from noiviet.pipelines.verifying.damaged_shards import read_shard
from noiviet.pipelines.verifying.problem import MOST_PROBLEMS, Fault, Problem
from noiviet.schemas.manifest import FILL_ORDER, MANIFEST, Manifest
from noiviet.schemas.pair import ROW_SCHEMA
from noiviet.schemas.release import Release
from noiviet.schemas.shard import Shard


def check_merged(release: Release) -> Iterator[Problem]:
    if release.manifest.origins:
        claims = [Claim()]
        for split in FILL_ORDER:
            yield from _check_split(release, split, claims)
        yield from (Problem(MANIFEST, fault) for fault in _origin_faults(release.manifest))


def _check_split(release: Release, split: str, claims: list[Claim]) -> Iterator[Problem]:
    """Adds to the claims of the earlier splits. Damage to a shard is reported by its own check."""
    manifest, earlier = release.manifest, Claim.union(claims)
    shards = manifest.splits.get(split, [])
    starts = np.cumsum([0, *(max(shard.rows, 0) for shard in shards)])
    ids, letters = np.zeros((2, starts[-1]), np.uint64)
    is_read, is_grouped = np.zeros((2, starts[-1]), bool)
    for shard, start in zip(shards, starts, strict=False):
        for rows in read_shard(release, shard, ROW_SCHEMA, []):
            if rows.numbers[-1] >= shard.rows:
                break
            clashes = earlier.clashes(rows.batch, manifest.templates)
            yield from rows.problems(
                Fault(row, f"a {Clash(clashes[row]).name.lower()} in two splits: it is also held out")
                for row in np.flatnonzero(clashes)
            )
            if split != FILL_ORDER[-1]:
                claims.append(Claim.of(rows.batch, manifest.templates))
            at = start + rows.numbers
            ids[at], letters[at] = columns.hashes(rows.batch["written"], 0), letter_traces(rows.batch)
            is_read[at], is_grouped[at] = True, ~added_rows(rows.batch, manifest)
    limit = manifest.settings.group_limit
    yield from _located(surplus(ids, is_read, 1), shards, "a duplicate of an earlier row")
    yield from _located(
        surplus(letters, is_grouped, limit), shards, f"more than {limit} rows have these letters"
    )


def _located(places: columns.Ints, shards: list[Shard], message: str) -> Iterator[Problem]:
    starts = np.cumsum([0, *(shard.rows for shard in shards)])
    for place in islice(np.sort(places), MOST_PROBLEMS):
        number = int(np.searchsorted(starts, place, side="right")) - 1
        yield Problem(shards[number].path, message, int(place - starts[number]))


def _origin_faults(manifest: Manifest) -> Iterator[str]:
    settings, origins = manifest.settings, manifest.origins
    if (rows := sum(origin.counts.stored for origin in origins)) != manifest.counts.sentences:
        yield f"its origins have {rows:,} rows, but it counts {manifest.counts.sentences:,}"
    for origin in origins:
        if settings.stand_ins and not origin.settings.stand_ins:
            yield f"it claims stand-ins, but {origin.name} kept real personal data"
        if settings.style and settings.style != origin.settings.style:
            yield f"it claims one style, but {origin.name} has another"
