"""Finished work, kept so that a job that was stopped, or a bundle that is retried, does none of it twice."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from noiviet.errors import JobError
from noiviet.io.locations import Location
from noiviet.schemas.typed_json import load

Record = TypeVar("Record")
DONE = "done"


def fingerprint(*parts: object) -> str:
    """A short name for all that decides a job's work. The parts must have stable `repr`s."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Checkpoints:
    """A job's work folder. A step writes its files there, and then the record that describes them."""

    folder: Location

    def once(self, name: str, shape: type[Record], step: Callable[[], Record]) -> Record:
        """The dataclass that `step` returns, from an earlier run if there was one."""
        record = self.load(name, shape)
        if record is None:
            self.save(name, record := step())
        return record

    def load(self, name: str, shape: type[Record]) -> Record | None:
        with suppress(FileNotFoundError, json.JSONDecodeError):  # a power cut can leave a record empty
            record: Record = load(shape, json.loads(self._file(name).read_bytes()))
            return record
        return None

    def require(self, name: str, shape: type[Record]) -> Record:
        record = self.load(name, shape)
        if record is None:
            raise JobError(f"{self._file(name)} is missing: do all the workers see that folder?")
        return record

    def save(self, name: str, record: Any) -> None:
        self._file(name).write_text(json.dumps(record, default=_fields))

    def forget(self, name: str) -> None:
        self._file(name).remove()

    def discard(self) -> None:
        (self.folder / DONE).remove_folder()  # first, so that no record outlives its files
        self.folder.remove_folder()

    def _file(self, name: str) -> Location:
        return self.folder / DONE / f"{name}.json"


def _fields(record: Any) -> dict[str, Any]:
    """Unlike `asdict`, this does not copy each item of a long list."""
    return {field.name: getattr(record, field.name) for field in fields(record)}
