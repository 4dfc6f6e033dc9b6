"""What every stage of one run knows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.io.overlapping import uploading_behind
from noiviet.normalizers.speaking.fingerprint import grammar_fingerprint
from noiviet.normalizers.style import Style
from noiviet.normalizers.user_words import UserWords
from noiviet.pipelines.building.catalog import Catalog
from noiviet.pipelines.building.inputs.lines import BLOCK_BYTES
from noiviet.pipelines.runtime.checkpoints import Checkpoints, Record, fingerprint
from noiviet.schemas.manifest import BuildSettings

# A sentence's slot is the top bits of its key's hash, so slots are in hash order and hold whole groups.
SLOT_BITS = 14
SLOTS = 1 << SLOT_BITS


@dataclass(frozen=True, slots=True)
class Batching:
    """How much each step takes at once. It decides speed, memory and where shards are cut, but no row."""

    block_bytes: int = BLOCK_BYTES  # of a file, read at once
    batch_bytes: int = 6 << 20  # cleaned at once; the larger, the fewer times that a word is looked up
    spill_bytes: int = 24 << 20
    task_bytes: int = 4 << 20  # at least; a large input has larger tasks
    bucket_rows: int = 40_000


@dataclass(frozen=True)
class BuildJob:
    settings: BuildSettings
    user_words: UserWords
    batching: Batching
    work: Checkpoints
    staging: Location  # where the release is put together
    code: str  # the launcher's fingerprint
    as_is: bool  # whether to build from input that seems unfit
    window: int = SLOTS  # only the slots before this are kept by the scan
    margin: float = 1.02  # on the sentences that are verbalized, for an estimate that falls short
    spare_rows_lacking: int = 0  # that the sizes fell short by, when near-duplicates were left out

    @property
    def style(self) -> Style | None:
        values: dict[str, Any] | None = self.settings.style
        return None if values is None else Style(**values)

    @property
    def needed(self) -> int | None:
        return sum(self.settings.sizes.values()) if self.settings.sizes else None

    def once(self, name: str, shape: type[Record], step: Callable[[], Record]) -> Record:
        if self.code != code_fingerprint():
            raise NoivietError("a worker's noiviet differs from the one that started the job")
        return self.work.once(name, shape, uploading_behind()(step))

    def read(self, path: str) -> pa.Table:
        return read_work(self.work, path)

    def save_catalog(self, catalog: Catalog) -> None:
        self.work.save(f"catalog-{self.window}", catalog)

    def catalog(self) -> Catalog:
        return _catalog(self.work, self.window)


def read_work(work: Checkpoints, path: str) -> pa.Table:
    """A Parquet file in the work folder."""
    file = work.folder / path
    try:
        return pq.ParquetFile(pa.BufferReader(file.read_bytes())).read(use_threads=False)
    except pa.ArrowInvalid:
        raise damaged(file) from None


def damaged(file: Location) -> NoivietError:
    """Work files are not flushed to the disk, so a power cut can shorten one. The work is then dropped."""
    return NoivietError(f"the work file {file} is damaged; run the same command again to start afresh")


def job_files() -> list[Path]:
    """With the grammars, all that makes the work files."""
    folders = (
        "pipelines/building",
        "normalizers/templates",
        "normalizers/aligning",
        "combining",
        "schemas",
        "io",
    )
    return [file for folder in folders for file in sorted((Path(__file__).parents[2] / folder).rglob("*.py"))]


@cache
def code_fingerprint() -> str:
    """Code can change under one version number."""
    code = [file.read_text("utf-8") for file in job_files()]
    return fingerprint(version("noiviet"), grammar_fingerprint(), code)


@lru_cache(maxsize=1)  # the folder's name and the window decide what it holds
def _catalog(work: Checkpoints, window: int) -> Catalog:
    return work.require(f"catalog-{window}", Catalog)
