"""Parts of files that can be read independently."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import ceil, inf

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.pipelines.building.inputs import formats, lines, prose, records
from noiviet.pipelines.building.inputs.finding import Source
from noiviet.pipelines.building.inputs.formats import FileLayout, Format
from noiviet.pipelines.building.inputs.lines import LineBlock
from noiviet.schemas.flaws import Flaw
from noiviet.schemas.manifest import BuildSettings


@dataclass(frozen=True, slots=True)
class FilePiece:
    """The lines, or the Parquet row groups, that start within a range of a file's bytes."""

    source: Source
    start: int
    stop: int

    @property
    def size(self) -> int:
        return self.stop - self.start


def cut(source: Source, piece_bytes: int, encoding: str) -> list[FilePiece]:
    """Equal pieces of at most this size, or the whole file if it can only be read from its start."""
    count = ceil(source.size / piece_bytes) or 1
    if count > 1:
        with formats.reading(source.location) as file:
            count = count if formats.layout_of(source.location, file, encoding).is_splittable else 1
    edges = [source.size * index // count for index in range(count + 1)]
    return [FilePiece(source, start, stop) for start, stop in pairwise(edges)]


def read(
    piece: FilePiece, settings: BuildSettings, block_bytes: int, as_is: bool = False
) -> Iterator[tuple[LineBlock, int]]:
    """The piece's blocks, each with the number of its stored bytes that have been read by then."""
    location = piece.source.location
    with formats.reading(location) as file:
        layout = formats.layout_of(location, file, settings.encoding)
        read_blocks = _row_groups if layout.format == Format.PARQUET else partial(_text_blocks, layout)
        for index, (block, stored_bytes) in enumerate(read_blocks(piece, file, settings, block_bytes)):
            if index == piece.start == 0 and not as_is:
                prose.check(location, block, has_records=layout.format != Format.TEXT)
            yield block, stored_bytes


def _text_blocks(
    layout: FileLayout, piece: FilePiece, file: pa.NativeFile, settings: BuildSettings, block_bytes: int
) -> Iterator[tuple[LineBlock, int]]:
    file.seek(max(piece.start - 1, 0))
    stream = layout.stream(file)
    limit = inf if piece.size == piece.source.size else piece.size
    if piece.start:  # the line that holds the byte before is the previous piece's
        limit -= lines.skip_line(stream, piece.size + 1) - 1
    raw = _mostly_decodable(
        piece.source.location, lines.blocks(stream, block_bytes, limit), settings.encoding
    )
    is_json = layout.format == Format.JSON_LINES
    for block in _records(piece, raw, settings) if is_json else map(records.set_aside, raw):
        yield block, min(file.tell(), piece.stop) - piece.start


def _mostly_decodable(location: Location, blocks: Iterator[LineBlock], encoding: str) -> Iterator[LineBlock]:
    """A few bad lines are rejected; when they outnumber the good ones, the file is at fault."""
    lead = 0
    for block in blocks:
        lead += pc.string_is_ascii(block.texts).false_count - block.flaws(Flaw.UNDECODABLE)
        if lead < 0:
            advice = f"name its encoding with --encoding (such as utf-16 or cp1258), or {prose.LEGACY_ADVICE}"
            raise NoivietError(f"{location} is not {encoding} text: {advice}")
        yield block


def _records(piece: FilePiece, blocks: Iterator[LineBlock], settings: BuildSettings) -> Iterator[LineBlock]:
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


def _row_groups(
    piece: FilePiece, file: pa.NativeFile, settings: BuildSettings, block_bytes: int
) -> Iterator[tuple[LineBlock, int]]:
    parquet = pq.ParquetFile(file, buffer_size=block_bytes, pre_buffer=False)
    location, groups = piece.source.location, parquet.num_row_groups
    records.check_fields(location, parquet.schema_arrow.names, settings.text_fields)
    for group in range(groups):
        if piece.start <= (at := piece.source.size * group // groups) < piece.stop:
            fields = settings.text_fields or records.USUAL_FIELDS
            for block in records.parquet_blocks(location, parquet, group, fields, block_bytes):
                yield block, at - piece.start
