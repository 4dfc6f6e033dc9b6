"""`merge`: several releases in, one out."""

import logging
import os
from collections.abc import Sequence
from dataclasses import replace

from noiviet.combining import HeldOut, common_style
from noiviet.combining.near_claims import NearClaims
from noiviet.errors import NoivietError
from noiviet.io.locations import Location, Place
from noiviet.io.locking import locked
from noiviet.pipelines.merging import sifting, weaving
from noiviet.pipelines.merging.carrying import carried_noisy_sets
from noiviet.pipelines.merging.checking import Check
from noiviet.pipelines.merging.describing import merged_manifest, merged_settings
from noiviet.pipelines.merging.naming import Naming
from noiviet.pipelines.release.publishing import Destination
from noiviet.pipelines.runtime.checkpoints import fingerprint
from noiviet.pipelines.runtime.stages import Progress
from noiviet.schemas.manifest import FILL_ORDER, INCOMING, BuildSettings
from noiviet.schemas.release import Release

log = logging.getLogger(__name__)


def merge(
    releases: Place | Sequence[Place],
    out: Place,
    *,
    mix_styles: bool = False,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Release:
    """Makes one release of several, with no row twice and no sentence or template in two splits.

    What any of them holds out stays held out. Of a row that several have, the first one's copy is kept.

    Args:
        releases: Their folders, local or in `gs://`. They are only read.
        out: The new release's folder.
        mix_styles: Merge them even if they are written in different styles.
        overwrite: Replace the release in `out`, or write beside the other files there.
        progress: Called with a stage's name and the share of it that is done.

    Raises:
        NoivietError: For anything that the caller can put right.
    """
    folder = Location.of(out)
    inputs = _open([releases] if isinstance(releases, Location | str | os.PathLike) else releases, folder)
    settings = merged_settings(inputs, common_style(inputs, mix_styles=mix_styles))
    destination = Destination(folder, fingerprint([it.manifest for it in inputs]), overwrite)
    with locked(folder), destination.claimed():
        staged = _stage(inputs, settings, folder / INCOMING, progress or (lambda stage, share: None))
        destination.publish(staged)
    if real := [it.location for it in inputs if not it.manifest.settings.stand_ins]:
        log.warning("%s kept real personal data, so %s holds it too", real[0], folder)
    return Release(folder, staged.manifest)


def _open(places: Sequence[Place], out: Location) -> list[Release]:
    if not places:
        raise NoivietError("give the releases to merge")
    releases = list(map(Release.open, places))
    for folder in map(Location.of, places):
        if out.is_within(folder) or folder.is_within(out):
            raise NoivietError(f"--out {out} overlaps the release {folder}: give a folder apart from it")
    return releases


def _stage(inputs: list[Release], settings: BuildSettings, staging: Location, progress: Progress) -> Release:
    near, naming = NearClaims.read(inputs), Naming.of(inputs)
    held_out, check = HeldOut.read(inputs, near), Check(inputs, near.sample)
    weaver = weaving.Weaver(inputs, naming, staging, progress)
    splits = {}
    for split in FILL_ORDER:
        fates = sifting.sift_split(inputs, split, held_out, check, settings.group_limit, progress)
        splits[split] = weaver.write_split(split, fates)
    rejected = weaver.write_rejected(sifting.sift_rejected(inputs))
    staged = Release(staging, merged_manifest(inputs, settings, naming, splits, rejected, check.result()))
    return Release(staging, replace(staged.manifest, noisy=carried_noisy_sets(inputs, staged)))
