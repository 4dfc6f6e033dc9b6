"""Putting a new release in its folder, so that nothing of the user's is lost."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from noiviet.errors import JobError, NoivietError
from noiviet.io.locations import Location
from noiviet.io.locking import PRIVATE, check_held
from noiviet.pipelines.release.card import card, keep_edited_card
from noiviet.pipelines.release.replacing import SWAP, Swap, copy_files, journal, settle
from noiviet.pipelines.release.report import report
from noiviet.schemas.manifest import CARD, INCOMING, MANIFEST, REPORT, SPLITS
from noiviet.schemas.release import Release

# What a release writes, and what its card would take for part of it.
RESERVED = re.compile(rf"(data/({'|'.join(SPLITS)})-|rejected/)[^/]*\.parquet")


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
        tops = {PRIVATE, MANIFEST, *(path.partition("/")[0] for path in self._replaceable())}
        others = [it.name for it in self.folder.children() if it.name not in tops]
        if others and not self.overwrite:
            raise NoivietError(
                f"{self.folder} holds other files, such as {others[0]}: pass --overwrite to build beside them"
            )
        try:
            yield
        except BaseException:
            with suppress(OSError, NoivietError):
                check_held(self.folder)
                settle(self.folder)
            raise
        journal(self.folder).discard()

    def publish(self, staged: Release) -> None:
        """`staged` has its shards, but no pages yet."""
        manifest, incoming = staged.manifest, self.folder / INCOMING
        (staged.location / CARD).write_text(card(manifest))
        (staged.location / REPORT).write_text(report(staged))
        if staged.location != incoming:
            copy_files(manifest.files(), staged.location, incoming)
        check_held(self.folder)
        if old := self._replaceable():
            keep_edited_card(Release.open(self.folder))
        journal(self.folder).save(SWAP, Swap(self.job, old, manifest.files()))
        (incoming / MANIFEST).write_text(manifest.to_json())
        settle(self.folder)

    def _replaceable(self) -> list[str]:
        """The old release's files. Fails if publishing would replace them without leave, or any others."""
        swap, ours = journal(self.folder).load(SWAP, Swap), self._current()
        is_resumed = swap and swap.job == self.job and swap.new == ours
        if ours and not self.overwrite and not is_resumed:
            raise JobError(f"{self.folder} already holds a release: pass --overwrite to replace it")
        pages = [self.folder / CARD, self.folder / REPORT]
        for file in [*pages, *(self.folder / "data").children(), *(self.folder / "rejected").children()]:
            path = file.relative_to(self.folder)
            if path not in ours and (file.exists() if file in pages else RESERVED.fullmatch(path)):
                raise JobError(f"{file} is in the way, and is no release's file: move it first")
        for name in ("data", "rejected"):
            if (self.folder / name).info():
                raise JobError(f"{self.folder / name} is in the way of a release's folder: move it first")
        return ours

    def _current(self) -> list[str]:
        """The files of the release that is there, if there is one."""
        try:
            return Release.open(self.folder).manifest.files() if (self.folder / MANIFEST).exists() else []
        except NoivietError as error:
            raise JobError(f"{error}; it cannot say which files to replace, so use another folder") from None
