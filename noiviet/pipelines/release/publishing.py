"""Replaces a folder's release, so that one is whole at every moment and nothing of the user's is lost.

Files cannot all be swapped at once. So the new release is first put together in the folder's `INCOMING`, and
writing its manifest there is the one step that decides: from then on `Release.open` reads that copy, while
its files take the place of the old ones. If that is cut short, `settle` does it again.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from noiviet.errors import NoivietError
from noiviet.io.disk import DRAFT_SUFFIX
from noiviet.io.locations import Location
from noiviet.io.locking import PRIVATE, check_held
from noiviet.pipelines.runtime.checkpoints import Checkpoints
from noiviet.schemas.manifest import CARD, INCOMING, MANIFEST, REPORT, SPLITS, Manifest
from noiviet.schemas.release import Release, is_being_replaced

# What a release writes, and what its card would take for part of it.
RESERVED = re.compile(rf"(data/({'|'.join(SPLITS)})-|rejected/)[^/]*\.parquet")
SWAP = "swap"


@dataclass(frozen=True, slots=True)
class Swap:
    """Noted before the folder is touched: while there is no manifest, it says which files are ours."""

    job: str
    old: list[str]
    new: list[str]


@dataclass(frozen=True, slots=True)
class Destination:
    """A release's folder, for a job that holds its lock."""

    folder: Location
    job: str  # a fingerprint
    overwrite: bool

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Until this ends well, the same job may run again without leave to overwrite."""
        settle(self.folder)
        self._check()
        try:
            yield
        except BaseException:
            with suppress(OSError, NoivietError):
                check_held(self.folder)
                settle(self.folder)
            raise
        _journal(self.folder).discard()

    def publish(self, staging: Location, manifest: Manifest) -> None:
        incoming = self.folder / INCOMING
        if staging != incoming:
            _copy(_contents(manifest), staging, incoming)
        self._check()
        check_held(self.folder)
        _journal(self.folder).save(SWAP, Swap(self.job, self._current(), _contents(manifest)))
        (incoming / MANIFEST).write_text(manifest.to_json())
        settle(self.folder)

    def _check(self) -> None:
        """Fails if publishing would replace something without leave, or something that is not a release's."""
        swap, ours = _journal(self.folder).load(SWAP, Swap), self._current()
        is_resumed = swap and swap.job == self.job and swap.new == ours
        if ours and not self.overwrite and not is_resumed:
            raise NoivietError(f"{self.folder} already holds a release: pass --overwrite to replace it")
        tops = {PRIVATE, MANIFEST, *(path.partition("/")[0] for path in ours)}
        others = [it.name for it in self.folder.children() if it.name not in tops]
        if others and not self.overwrite:
            raise NoivietError(
                f"{self.folder} holds other files, such as {others[0]}: pass --overwrite to build beside them"
            )
        pages = [self.folder / CARD, self.folder / REPORT]
        for file in [*pages, *(self.folder / "data").children(), *(self.folder / "rejected").children()]:
            path = file.relative_to(self.folder)
            if path not in ours and (file.exists() if file in pages else RESERVED.fullmatch(path)):
                raise NoivietError(f"{file} is in the way, and is no release's file: move it first")
        for name in ("data", "rejected"):
            if (self.folder / name).info():
                raise NoivietError(f"{self.folder / name} is in the way of a release's folder: move it first")

    def _current(self) -> list[str]:
        """The files of the release that is there, if there is one."""
        try:
            return _contents(Release.open(self.folder).manifest) if (self.folder / MANIFEST).exists() else []
        except NoivietError as error:
            raise NoivietError(
                f"{error}; it cannot say which files to replace, so use another folder"
            ) from None


def settle(folder: Location) -> None:
    """Puts a whole incoming release in its place, or drops a partial one. The caller holds the lock."""
    incoming = folder / INCOMING
    _remove_drafts(folder)
    if is_being_replaced(folder):
        new = _contents(Release.open(incoming).manifest)
        old = _journal(folder).require(SWAP, Swap).old
        if old and folder.is_local:
            _flush([*new, MANIFEST], incoming)
        # The manifest goes first and comes last, so that it never stands beside another release's files.
        _remove([MANIFEST, *old], folder)
        _copy([*new, MANIFEST], incoming, folder)
        (incoming / MANIFEST).remove()
    incoming.remove_folder()


def _contents(manifest: Manifest) -> list[str]:
    return [*(shard.path for shard in manifest.all_shards()), REPORT, CARD]


def _flush(paths: list[str], folder: Location) -> None:
    """Or a power cut could take the old files away and leave the new ones empty."""
    for path in paths:
        with Path(folder.address, path).open("rb") as file:
            os.fsync(file.fileno())


def _copy(paths: list[str], source: Location, target: Location) -> None:
    for path in paths:
        (source / path).copy_to(target / path)


def _remove(paths: list[str], folder: Location) -> None:
    for path in paths:
        (folder / path).remove()
    if folder.is_local:
        for parent in sorted({up for path in paths for up in Path(path).parents[:-1]}, reverse=True):
            with suppress(OSError):  # it holds something else
                (folder.address / parent).rmdir()


def _remove_drafts(folder: Location) -> None:
    for parent in (folder, folder / "data", folder / "rejected"):
        for file in parent.children():
            if file.name.endswith(DRAFT_SUFFIX):
                file.remove()


def _journal(folder: Location) -> Checkpoints:
    return Checkpoints(folder / PRIVATE / "journal")
