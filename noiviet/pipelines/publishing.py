"""Moves a staged release into its folder, so that it appears whole and nothing of the user's is lost."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from noiviet.errors import NoivietError
from noiviet.io.locking import PRIVATE, check_held
from noiviet.pipelines.jobs.checkpoints import Checkpoints
from noiviet.schemas.disk import DRAFT_SUFFIX
from noiviet.schemas.manifest import CARD, MANIFEST, REPORT, SPLITS, Manifest
from noiviet.schemas.release import Release
from noiviet.schemas.storage import Location

# What a release writes, and what its card would take for part of it.
RESERVED = re.compile(rf"(data/({'|'.join(SPLITS)})-|rejected/)[^/]*\.parquet")


@dataclass(frozen=True, slots=True)
class Journal:
    """Written before the folder is touched: while there is no manifest, it says which files are ours."""

    job: str
    paths: list[str]


@dataclass(frozen=True, slots=True)
class Destination:
    """A release's folder, for a job that holds its lock."""

    folder: Location
    job: str  # a fingerprint

    def check(self, overwrite: bool) -> None:
        """Fails if publishing would replace something without leave, or something that is not a release's."""
        self._remove_drafts()
        journal, ours = self._journal(), self._own_paths()
        is_resumed = journal.job == self.job and set(ours) == set(journal.paths)
        if (self.folder / MANIFEST).exists() and not overwrite and not is_resumed:
            raise NoivietError(f"{self.folder} already holds a release: pass --overwrite to replace it")
        tops = {PRIVATE, *(path.partition("/")[0] for path in ours)}
        if not overwrite and (others := [it.name for it in self.folder.children() if it.name not in tops]):
            raise NoivietError(
                f"{self.folder} holds other files, such as {others[0]}: pass --overwrite to build beside them"
            )
        pages = [self.folder / CARD, self.folder / REPORT]
        for file in [*pages, *(self.folder / "data").children(), *(self.folder / "rejected").children()]:
            path = file.relative_to(self.folder)
            if path not in ours and (file.exists() if file in pages else RESERVED.fullmatch(path)):
                raise NoivietError(f"{file} is in the way, and is no release's file: move it first")

    def publish(self, staging: Location, manifest: Manifest) -> None:
        check_held(self.folder)
        old, new = self._own_paths(), _paths(manifest)
        self._journals.save("publishing", Journal(self.job, sorted({*old, *new})))
        self._remove(old)
        try:
            for path in new[1:]:
                (staging / path).copy_to(self.folder / path)
            (self.folder / MANIFEST).write_text(manifest.to_json())
        except BaseException:
            self._remove(new)
            raise

    def finish(self) -> None:
        """Call last: until then, the same job may run again without leave to overwrite."""
        self._journals.discard()

    def _own_paths(self) -> list[str]:
        """The manifest comes first, so that removing them in order never leaves a false release."""
        has_manifest = (self.folder / MANIFEST).exists()
        try:
            current = _paths(Release.open(self.folder).manifest) if has_manifest else []
        except NoivietError as error:
            raise NoivietError(
                f"{error}; it cannot say which files to replace, so use another folder"
            ) from None
        return [*current, *self._journal().paths]

    def _remove(self, paths: list[str]) -> None:
        files = [self.folder / path for path in paths]
        for file in files:
            file.remove()
        if self.folder.is_local:
            for parent in sorted({up for path in paths for up in Path(path).parents[:-1]}, reverse=True):
                with suppress(OSError):  # it holds something else
                    (self.folder.address / parent).rmdir()

    def _remove_drafts(self) -> None:
        for folder in (self.folder, self.folder / "data", self.folder / "rejected"):
            for file in folder.children():
                if file.name.endswith(DRAFT_SUFFIX):
                    file.remove()

    def _journal(self) -> Journal:
        return self._journals.load("publishing", Journal) or Journal("", [])

    @property
    def _journals(self) -> Checkpoints:
        return Checkpoints(self.folder / PRIVATE / "journal")


def _paths(manifest: Manifest) -> list[str]:
    return [MANIFEST, *(shard.path for shard in manifest.all_shards()), REPORT, CARD]
