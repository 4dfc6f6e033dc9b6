"""Adding a noisy set to a release, whole or not at all."""

import re
from contextlib import ExitStack
from dataclasses import replace

import pyarrow as pa

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.pipelines.noising.rows import PendingSet
from noiviet.pipelines.release.card import card, keep_edited_card
from noiviet.pipelines.release.replacing import held
from noiviet.pipelines.release.report import report
from noiviet.pipelines.runtime.checkpoints import fingerprint
from noiviet.schemas.manifest import CARD, MANIFEST, REPORT
from noiviet.schemas.noisy import NOISY_SCHEMA, NoisySet
from noiviet.schemas.release import Release
from noiviet.schemas.shard import Shard

NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,63}")
SHARD_NAME = re.compile(r"test-[0-9a-f]{16}\.parquet")


def check_can_add(release: Release, name: str, overwrite: bool) -> None:
    if not NAME.fullmatch(name):
        raise NoivietError(f"{name!r} cannot name a set: use up to 64 lower-case letters, digits, - _ and .")
    if name in release.manifest.noisy and not overwrite:
        raise NoivietError(f"{release.location} already has a noisy set {name!r}: use --name or --overwrite")


def add(source: Release, name: str, pending: PendingSet, overwrite: bool) -> NoisySet:
    """The release is locked only now, so other sets may have been added since `source` was opened."""
    folder = source.location
    with held(folder) as release:
        if release.shards("test") != source.shards("test"):
            raise NoivietError(f"{folder} was rebuilt while the set was being made: run the command again")
        check_can_add(release, name, overwrite)
        try:
            noisy = _write_set(folder, name, pending)
            manifest = replace(release.manifest, noisy=release.manifest.noisy | {name: noisy})
            _switch(release, Release(folder, manifest))
        finally:
            _remove_unlisted(Release.open(folder))
    return noisy


def _write_set(folder: Location, name: str, pending: PendingSet) -> NoisySet:
    table = pa.Table.from_batches(pending.batches, NOISY_SCHEMA)
    # Named after its content, so that the set which it replaces stays whole until the manifest is written.
    content = fingerprint(table["id"].to_pylist(), table["transcript"].to_pylist(), pending.origin)
    return NoisySet(
        shards=[Shard.write(table, folder, f"noisy/{name}/test-{content}.parquet")],
        rows=len(table),
        failures=pending.failures,
        simulated=pending.origin.simulated,
        engines=pending.origin.engines,
        wer=pending.errors / pending.words,
        note=pending.origin.note,
        profile=pending.origin.profile,
    )


def _switch(old: Release, new: Release) -> None:
    """Writes the pages and then the manifest, and puts the old ones back if any write fails."""
    folder = old.location
    pages = {CARD: card(new.manifest), REPORT: report(new), MANIFEST: new.manifest.to_json()}
    with ExitStack() as undo:
        if kept := keep_edited_card(old):
            undo.callback(kept.remove)
        for name, text in pages.items():
            if (file := folder / name).exists():
                undo.callback(file.write_bytes, file.read_bytes())
            file.write_text(text)
        undo.pop_all()


def _remove_unlisted(release: Release) -> None:
    """A replaced set's shards, or those of a run that failed or was killed."""
    listed = {release.location / shard.path for shard in release.manifest.all_shards()}
    for file in (release.location / "noisy").files():
        if file not in listed and SHARD_NAME.fullmatch(file.name):
            file.remove()
            for folder in (file.parent, release.location / "noisy"):
                if not folder.files():
                    folder.remove_folder()
