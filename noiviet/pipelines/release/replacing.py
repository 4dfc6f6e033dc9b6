"""Replaces a folder's release, so that one is whole at every moment.

Files cannot all be swapped at once. So the new release is first put together in the folder's `INCOMING`, and
writing its manifest there is the one step that decides: from then on `Release.open` reads that copy, while
its files take the place of the old ones. If that is cut short, `settle` does it again.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from noiviet.io.disk import flush
from noiviet.io.locations import Location, overlapped
from noiviet.io.locking import PRIVATE, locked
from noiviet.pipelines.runtime.checkpoints import Checkpoints
from noiviet.schemas.manifest import INCOMING, MANIFEST
from noiviet.schemas.release import Release, is_being_replaced

SWAP = "swap"


@dataclass(frozen=True, slots=True)
class Swap:
    """Noted before the folder is touched: while there is no manifest, it says which files are ours."""

    job: str
    old: list[str]
    new: list[str]


@contextmanager
def held(folder: Location) -> Iterator[Release]:
    """The folder's release, under its lock and with its files in place, even if a build was killed."""
    with locked(folder):
        settle(folder)
        yield Release.open(folder)


def settle(folder: Location) -> None:
    """Puts a whole incoming release in its place, or drops a partial one. The caller holds the lock."""
    incoming = folder / INCOMING
    for parent in (folder, folder / "data", folder / "rejected"):
        parent.remove_drafts()
    if is_being_replaced(folder):
        new = Release.open(incoming).manifest.files()
        old = journal(folder).require(SWAP, Swap).old
        if old and folder.is_local:
            for path in [*new, MANIFEST]:
                flush(Path(incoming.address, path))
        # The manifest goes first and comes last, so that it never stands beside another release's files.
        (folder / MANIFEST).remove()
        _remove(old, folder)
        copy_files(new, incoming, folder)
        copy_files([MANIFEST], incoming, folder)
        (incoming / MANIFEST).remove()
    incoming.remove_folder()


def copy_files(paths: list[str], source: Location, target: Location) -> None:
    overlapped(lambda path: (source / path).copy_to(target / path), paths, near=target)


def _remove(paths: list[str], folder: Location) -> None:
    overlapped(lambda path: (folder / path).remove(), paths, near=folder)
    if folder.is_local:
        for parent in sorted({up for path in paths for up in Path(path).parents[:-1]}, reverse=True):
            with suppress(OSError):  # it holds something else
                (folder.address / parent).rmdir()


def journal(folder: Location) -> Checkpoints:
    return Checkpoints(folder / PRIVATE / "journal")
