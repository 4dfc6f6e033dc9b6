"""Parts of files that can be read independently."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, inf

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.pipelines.building.inputs import formats, lines, prose, records
from noiviet.pipelines.building.inputs.finding import Source
from noiviet.pipelines.building.inputs.formats import Format, Layout
from noiviet.pipelines.building.inputs.lines import Block, Flaw
from noiviet.schemas.manifest import Settings


@dataclass(frozen=True, slots=True)
class Piece:
    """The lines, or the Parquet row groups, that start within a range of a file's bytes."""

    source: Source
    start: int
    stop: int

    @property
    def size(self) -> int:
        return self.stop - self.start

    @property
    def is_whole(self) -> bool:
        return self.size == self.source.size


def cut(source: Source, piece_bytes: int, encoding: str) -> list[Piece]:
    """Equal pieces of at most this size, or the whole file if it can only be read from its start."""
    count = ceil(source.size / piece_bytes)
    if count <= 1 or not formats.layout_of(source.location, encoding).is_splittable:
        return [Piece(source, 0, source.size)]
    edges = [source.size * index // count for index in range(count + 1)]
    return [Piece(source, start, stop) for start, stop in pairwise(edges)]


def read(piece: Piece, settings: Settings, as_is: bool = False) -> Iterator[tuple[Block, int]]:
    """The piece's blocks, each with the number of its stored bytes that have been read by then."""
    layout = formats.layout_of(piece.source.location, settings.encoding)
    for index, (block, stored_bytes) in enumerate(_blocks(piece, layout, settings)):
        if index == piece.start == 0 and not as_is:
            prose.check(piece.source.location, block, has_records=layout.format != Format.TEXT)
        yield block, stored_bytes


def _blocks(piece: Piece, layout: Layout, settings: Settings) -> Iterator[tuple[Block, int]]:
    location = piece.source.location
    with formats.reading(location) as file:
        if layout.format == Format.PARQUET:
            yield from _row_groups(piece, file, settings)
            return
        blocks = _mostly_decodable(location, _lines(piece, file, layout), settings.encoding)
        is_json = layout.format == Format.JSON_LINES
        for block in _records(piece, blocks, settings) if is_json else map(records.set_aside, blocks):
            yield block, min(file.tell(), piece.stop) - piece.start


def _lines(piece: Piece, file: pa.NativeFile, layout: Layout) -> Iterator[Block]:
    file.seek(max(piece.start - 1, 0))
    stream = layout.stream(file)
    limit = inf if piece.is_whole else piece.size
    if piece.start:  # the line that holds the byte before is the previous piece's
        limit -= lines.skip_line(stream, piece.size + 1) - 1
    yield from lines.blocks(stream, limit)


def _mostly_decodable(location: Location, blocks: Iterator[Block], encoding: str) -> Iterator[Block]:
    """A few bad lines are rejected; when they outnumber the good ones, the file is at fault."""
    lead = 0
    for block in blocks:
        lead += pc.string_is_ascii(block.texts).false_count - block.flaws(Flaw.UNDECODABLE)
        if lead < 0:
            advice = f"name its encoding with --encoding (such as utf-16 or cp1258), or {prose.LEGACY_ADVICE}"
            raise NoivietError(f"{location} is not {encoding} text: {advice}")
        yield block


def _records(piece: Piece, blocks: Iterator[Block], settings: Settings) -> Iterator[Block]:
    location, lead = piece.source.location, 0
    for index, raw in enumerate(blocks):
        block, fields = records.json_block(raw, settings.text_fields or records.USUAL_FIELDS)
        if fields and index == piece.start == 0:
            records.check_fields(location, fields, settings.text_fields)
        lead += block.count - 2 * block.flaws(Flaw.BAD_RECORD)
        if lead < 0:
            raise NoivietError(f"{location} is not JSON Lines: each line must be one object with text fields")
        if block.is_unterminated and any(line.number == block.count - 1 for line in block.flawed):
            raise EOFError("it ends in the middle of a record")
        yield block


def _row_groups(piece: Piece, file: pa.NativeFile, settings: Settings) -> Iterator[tuple[Block, int]]:
    parquet = pq.ParquetFile(file, buffer_size=lines.BLOCK_BYTES, pre_buffer=False)
    location, groups = piece.source.location, parquet.num_row_groups
    records.check_fields(location, parquet.schema_arrow.names, settings.text_fields)
    for group in range(groups):
        if piece.start <= (at := piece.source.size * group // groups) < piece.stop:
            fields = settings.text_fields or records.USUAL_FIELDS
            for block in records.parquet_blocks(location, parquet, group, fields):
                yield block, at - piece.start
