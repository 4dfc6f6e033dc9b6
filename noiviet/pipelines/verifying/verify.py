"""`verify`: checks every promise of the release format."""

import logging
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from noiviet.errors import NoivietError, check_counts
from noiviet.io.locations import Location, Place
from noiviet.machine import available_workers
from noiviet.pipelines.release.replacing import held
from noiviet.pipelines.runtime.stages import Progress
from noiviet.pipelines.verifying import files, splits
from noiviet.pipelines.verifying.added import check_added
from noiviet.pipelines.verifying.merged import check_merged
from noiviet.pipelines.verifying.noisy_sets import check_noisy_set
from noiviet.pipelines.verifying.problem import MOST_PROBLEMS, Problem
from noiviet.schemas.manifest import FILL_ORDER, MANIFEST
from noiviet.schemas.release import Release, is_being_replaced
from noiviet.workers.pool import map_in_workers

MOST_WORKERS = 16
ROWS_A_WORKER = 60_000  # fewer are checked before another process has started


@dataclass(frozen=True, slots=True)
class Verified:
    """What was checked."""

    shards: int
    rows: int
    rejected: int
    noisy: dict[str, int]  # rows, by set


class DamagedReleaseError(NoivietError):
    """The release breaks a promise. `problems` has the first hundred, and the message has the first."""

    def __init__(self, release: str, problems: list[Problem]) -> None:
        super().__init__(release, problems)
        self.release, self.problems = release, problems

    def __str__(self) -> str:
        count = len(self.problems)
        amount = f"{count}{' or more' * (count >= MOST_PROBLEMS)} problem{'s' * (count > 1)}"
        return f"{self.release} has {amount}. The first: {self.problems[0]}"


def verify(release: Place, *, workers: int | None = None, progress: Progress | None = None) -> Verified:
    """Checks a release's files, counts and every row, trusting none of the grammars that made it.

    Args:
        release: Its folder, local or in `gs://`.
        workers: Processes; by default, as many as the release and the machine make useful.
        progress: Called with a stage's name and the share of it that is done.

    Raises:
        DamagedReleaseError: With each problem's shard and row.
        NoivietError: If there is no release there.
    """
    check_counts(workers=workers)
    opened = _settled(Location.of(release))
    useful_workers = opened.manifest.counts.written // ROWS_A_WORKER + 1
    workers = workers or min(available_workers(), MOST_WORKERS, useful_workers)
    problems: dict[Problem, None] = {}  # each once, in order
    with closing(_problems(opened, workers, progress or (lambda stage, share: None))) as found:
        for problem in found:
            problems[problem] = None
            if len(problems) == MOST_PROBLEMS:
                break
    if problems:
        raise DamagedReleaseError(str(opened.location), list(problems))
    manifest = opened.manifest
    noisy = {name: noisy.rows for name, noisy in manifest.noisy.items()}
    return Verified(len(manifest.all_shards()), manifest.counts.written, manifest.counts.refused, noisy)


def _settled(folder: Location) -> Release:
    """A build that was killed may have left its files to be put in place, where other programs look."""
    if is_being_replaced(folder):
        try:
            with held(folder) as release:
                return release
        except (OSError, NoivietError) as error:
            logging.getLogger(__name__).warning("the files of %s are not yet in place: %s", folder, error)
    return Release.open(folder)


def _problems(release: Release, workers: int, progress: Progress) -> Generator[Problem]:
    manifest = release.manifest
    shards = [splits.SplitShard(split, it) for split in FILL_ORDER for it in manifest.splits.get(split, [])]
    checked = []
    check = partial(splits.check_shard, release)
    with closing(map_in_workers(check, shards, workers if workers > 1 else 0, here=0)) as results:
        for result in results:
            checked.append(result)
            progress("checking rows", len(checked) / len(shards))
            yield from result.problems
    yield from splits.check_between(release, checked)
    yield from check_merged(release)
    yield from check_added(release)
    yield from files.check_rejected(release)
    yield from (Problem(MANIFEST, fault) for fault in files.manifest_faults(manifest))
    yield from files.check_folder(release)
    yield from files.check_card(release)
    # A noisy set is judged by the test split, so it waits until that is mended.
    if not any(result.problems for result in checked if result.shard.split == "test"):
        for name in manifest.noisy:
            yield from check_noisy_set(release, name)
