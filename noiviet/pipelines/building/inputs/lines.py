"""Bytes to lines, a few megabytes at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from noiviet.schemas.flaws import LINE_LIMIT, Flaw

BLOCK_BYTES = 4 << 20
START_BYTES = 2000  # of a flawed line: far more than is shown, so that what is shown is masked in its context


@dataclass(frozen=True, slots=True)
class FlawedLine:
    number: int
    flaw: Flaw
    start: str = ""

    @classmethod
    def of(cls, number: int, flaw: Flaw, line: bytes) -> Self:
        return cls(number, flaw, line[:START_BYTES].decode(errors="replace"))


@dataclass(frozen=True, slots=True)
class LineBlock:
    """The text of `count` consecutive lines or records, which are numbered from 0 within the block."""

    count: int
    texts: pa.StringArray
    numbers: NDArray[np.int64]  # for each text; a record can have several, or none
    flawed: list[FlawedLine]
    is_unterminated: bool = False  # whether its last line has no line end

    @classmethod
    def of(cls, lines: pa.BinaryArray, count: int, numbers: NDArray[np.int64]) -> Self:
        """Sets aside the lines that are too long or not UTF-8."""
        too_long = np.flatnonzero(pc.binary_length(lines).to_numpy() > LINE_LIMIT)
        flaws = dict.fromkeys(_undecodable(lines), Flaw.UNDECODABLE)
        flaws |= dict.fromkeys(too_long.tolist(), Flaw.LINE_TOO_LONG)
        flawed = [FlawedLine.of(int(numbers[at]), flaw, lines[at].as_py()) for at, flaw in flaws.items()]
        if flaws:
            kept = np.delete(np.arange(len(lines)), list(flaws))
            lines, numbers = lines.take(kept), numbers[kept]
        return cls(count, lines.view(pa.string()), numbers, flawed)

    def flaws(self, flaw: Flaw) -> int:
        return sum(line.flaw == flaw for line in self.flawed)


def blocks(stream: Any, block_bytes: int, limit: float) -> Iterator[LineBlock]:
    """The lines that start within the next `limit` bytes of a UTF-8 stream."""
    for data in _whole_lines(stream, block_bytes, limit):
        whole = pa.array([data.removesuffix(b"\n")], pa.binary())
        lines = pc.split_pattern(whole, b"\n").values
        block = LineBlock.of(lines, len(lines), np.arange(len(lines)))
        yield replace(block, is_unterminated=not data.endswith(b"\n"))


def _whole_lines(stream: Any, block_bytes: int, limit: float) -> Iterator[bytes]:
    while limit > 0 and (data := stream.read(min(block_bytes, limit))):
        limit -= len(data)
        if not data.endswith(b"\n"):
            rest = stream.readline(LINE_LIMIT + 1)
            limit -= len(rest)
            data += rest
            if len(rest) > LINE_LIMIT and not rest.endswith(b"\n"):
                limit -= skip_line(stream)
                data += b"\n"
        yield data


def skip_line(stream: Any, limit: float = float("inf")) -> int:
    """Reads through the next line end, or `limit` bytes, in bounded memory. Returns the bytes read."""
    skipped = 0
    while skipped < limit and (data := stream.readline(min(BLOCK_BYTES, limit - skipped))):
        skipped += len(data)
        if data.endswith(b"\n"):
            break
    return skipped


def _undecodable(lines: pa.BinaryArray) -> list[int]:
    try:
        lines.view(pa.string()).validate(full=True)
    except pa.ArrowInvalid:
        return [
            at for at, line in enumerate(lines.to_pylist()) if line.decode(errors="ignore").encode() != line
        ]
    return []
