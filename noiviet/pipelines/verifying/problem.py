"""A broken promise, and where it is."""

from dataclasses import dataclass

import numpy as np

MOST_PROBLEMS = 100  # past this, looking further only costs time


@dataclass(frozen=True, slots=True)
class Problem:
    file: str  # from the release's folder
    message: str
    row: int | None = None  # counted from 0, within the file

    def __str__(self) -> str:
        return f"{self.file}{'' if self.row is None else f', row {self.row}'}: {self.message}"


@dataclass(frozen=True, slots=True)
class Fault:
    """A problem that does not yet know its file."""

    row: int | np.integer  # within the batch
    message: str
