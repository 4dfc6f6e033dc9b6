"""What the scan found: in each task, and as a whole."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from noiviet.schemas.pair import SOURCE

# A sentence's position is its piece's number, and below that its line's within the piece.
LINE_BITS = 36


@dataclass(frozen=True, slots=True)
class Part:
    """The first rows of a file in the work folder."""

    path: str
    rows: int


@dataclass(slots=True)
class PieceSummary:
    file: str
    lines: int = 0
    has_vietnamese: bool = False


@dataclass(slots=True)
class Scan:
    sentences_by_slot: list[int] = field(default_factory=list)
    spilled_by_slot: list[int] = field(default_factory=list)
    pieces: list[PieceSummary] = field(default_factory=list)
    spills: list[str] = field(default_factory=list)
    flawed: list[Part] = field(default_factory=list)
    flaws: dict[str, int] = field(default_factory=dict)
    checksums: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Catalog:
    lines: int
    sentences_by_slot: list[int]  # inside the window or not
    spills: list[str]
    flawed: list[Part]
    flaws: dict[str, int]
    checksums: dict[str, str]  # by file name
    without_vietnamese: list[str]  # file names
    piece_files: list[str]
    piece_first_lines: list[int]

    @property
    def sentences(self) -> int:
        """With each flawed line as one."""
        return sum(self.sentences_by_slot) + sum(self.flaws.values())

    def sources(self, positions: NDArray[np.int64]) -> pa.StructArray:
        pieces, lines = np.divmod(positions, 1 << LINE_BITS)
        files = pa.array(self.piece_files, pa.string()).take(pieces)
        numbers = pa.array(np.array(self.piece_first_lines, np.int64)[pieces] + lines)
        return pa.StructArray.from_arrays([files, numbers], fields=list(SOURCE))


def total(counts_by_slot: Iterable[list[int]]) -> NDArray[np.int64]:
    """Of the scans that read any input."""
    return np.asarray(np.sum(list(filter(None, counts_by_slot)), axis=0), np.int64)


def catalog_of(scans: list[Scan]) -> Catalog:
    summaries = [piece for scan in scans for piece in scan.pieces]
    lines: Counter[str] = Counter()
    first_lines = []
    for piece in summaries:
        first_lines.append(lines[piece.file] + 1)
        lines[piece.file] += piece.lines
    return Catalog(
        lines=lines.total(),
        sentences_by_slot=total(scan.sentences_by_slot for scan in scans).tolist(),
        spills=[spill for scan in scans for spill in scan.spills],
        flawed=[part for scan in scans for part in scan.flawed],
        flaws=dict(sum((Counter(scan.flaws) for scan in scans), Counter())),
        checksums={file: checksum for scan in scans for file, checksum in scan.checksums.items()},
        without_vietnamese=sorted(set(lines) - {piece.file for piece in summaries if piece.has_vietnamese}),
        piece_files=[piece.file for piece in summaries],
        piece_first_lines=first_lines,
    )
