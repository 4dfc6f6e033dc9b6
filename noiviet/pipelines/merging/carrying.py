"""A noisy set covers the first rows of its test split, so it stays true only if those are still first."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa

from noiviet.schemas.noisy import NoisySet
from noiviet.schemas.release import Release
from noiviet.schemas.shard import Shard

log = logging.getLogger(__name__)


def carried_noisy_sets(releases: Sequence[Release], staged: Release) -> dict[str, NoisySet]:
    """Copies the sets that stay true, and says which do not."""
    carried: dict[str, NoisySet] = {}
    seen: list[tuple[str, NoisySet]] = []
    for release in releases:
        for name, noisy in (it for it in release.manifest.noisy.items() if it not in seen):
            seen.append((name, noisy))
            if (
                cause := "another set has its name"
                if name in carried
                else _why_untrue(noisy, release, staged)
            ):
                message = "the noisy set %s of %s is left out, because %s: `noiviet noisy` makes a new one"
                log.warning(message, name, release.location, cause)
            else:
                carried[name] = replace(noisy, shards=[_copied(it, release, staged) for it in noisy.shards])
    return carried


def _why_untrue(noisy: NoisySet, release: Release, staged: Release) -> str | None:
    covered = noisy.rows + noisy.failed
    are_same = list(release.pairs("test", covered)) == list(staged.pairs("test", covered))
    return None if are_same else "the test split now starts with other rows"


def _copied(shard: Shard, release: Release, staged: Release) -> Shard:
    return Shard.write(pa.table(release.whole(shard)), staged.location, shard.path)
