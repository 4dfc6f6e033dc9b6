"""The text in JSON Lines and Parquet records, which may be HTML."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.pipelines.building.inputs.lines import FlawedLine, LineBlock
from noiviet.pipelines.building.inputs.markup import TAG, without_markup
from noiviet.schemas.flaws import Flaw

USUAL_FIELDS = ("title", "sapo", "description", "body", "content", "text", "sentence")
# pandas writes a missing text as NaN, which mongoexport then wraps. An `int` could not hold every number.
DECODER = json.JSONDecoder(strict=False, parse_int=float, parse_constant=lambda name: None)
RECORD = r"""^[^{\w]{0,4}\{\s*["'][^"']+["']\s*:"""
MISSING = (None, {"$numberDouble": "NaN"})


def check_fields(location: Location, present: Collection[str], asked: Sequence[str]) -> None:
    """Fails unless a file's first records have every field asked for, or one of the usual ones."""
    missing = [name for name in asked if name not in present]
    if missing or not (asked or set(USUAL_FIELDS) & set(present)):
        lack = f"no field {missing[0]!r}" if missing else "no usual text field: name one with --text-field"
        raise NoivietError(f"{location} has {lack} (it has {', '.join(list(present)[:20])})")


def json_block(block: LineBlock, fields: Sequence[str]) -> tuple[LineBlock, list[str]]:
    """The texts of a block of JSON lines, and the names of the fields that were seen.

    A bad line keeps no excerpt, since it holds fields that were not asked for.
    """
    texts: list[bytes] = []
    numbers: list[int] = []
    flawed = [FlawedLine(line.number, line.flaw) for line in block.flawed]
    seen: dict[str, Any] = {}
    for number, line in zip(block.numbers.tolist(), block.texts.to_pylist(), strict=True):
        if not (line := line.strip("\ufeff \t\r")):
            continue
        try:
            record = DECODER.decode(line)
            found = [
                text.encode(errors="surrogatepass") for name in fields for text in _texts(record.get(name))
            ]
        except (ValueError, AttributeError, TypeError, RecursionError):
            flawed.append(FlawedLine(number, Flaw.BAD_RECORD))
        else:
            seen |= record
            texts += found
            numbers += [number] * len(found)
    parsed = _paragraphs(LineBlock.of(pa.array(texts, pa.binary()), block.count, np.array(numbers, np.int64)))
    return replace(parsed, flawed=flawed + parsed.flawed, is_unterminated=block.is_unterminated), list(seen)


def set_aside(block: LineBlock) -> LineBlock:
    """A block of text without the JSON records that strayed into it: no field of theirs was asked for."""
    flawed = [replace(line, start="") if re.match(RECORD, line.start) else line for line in block.flawed]
    if b"{" not in block.texts.buffers()[-1].to_pybytes():  # spares a small file the pattern's compiling
        return replace(block, flawed=flawed)
    is_record = np.asarray(pc.match_substring_regex(block.texts, RECORD))
    flawed += [FlawedLine(number, Flaw.BAD_RECORD) for number in block.numbers[is_record].tolist()]
    texts, numbers = block.texts.filter(~is_record), block.numbers[~is_record]
    return replace(block, texts=texts, numbers=numbers, flawed=flawed)


def parquet_blocks(
    location: Location, file: pq.ParquetFile, row_group: int, fields: Sequence[str], block_bytes: int
) -> Iterator[LineBlock]:
    names = [name for name in fields if name in file.schema_arrow.names]
    group = file.metadata.row_group(row_group)
    rows = min(max(block_bytes * group.num_rows // max(group.total_byte_size, 1), 1), block_bytes // 256)
    for batch in file.iter_batches(rows, [row_group], names, use_threads=False):
        columns, numbers = zip(*(_text_column(location, name, batch[name]) for name in names), strict=True)
        yield _paragraphs(LineBlock.of(pa.concat_arrays(columns), batch.num_rows, np.concatenate(numbers)))


def _texts(value: Any) -> list[str]:
    """A field holds a text, a list of them, or nothing."""
    values = [item for item in (value if isinstance(value, list) else [value]) if item not in MISSING]
    if not all(isinstance(item, str) for item in values):
        raise TypeError
    return values


def _text_column(location: Location, name: str, column: pa.Array) -> tuple[pa.BinaryArray, Any]:
    numbers = np.arange(len(column))
    if pa.types.is_list(column.type) or pa.types.is_large_list(column.type):
        numbers = np.repeat(numbers, pc.list_value_length(column).fill_null(0).to_numpy())
        column = column.flatten()
    if not column.is_null(nan_is_null=True).false_count:  # pandas gives an empty column a type of numbers
        column = pa.nulls(len(column))
    try:
        return column.cast(pa.binary()).fill_null(b""), numbers
    except pa.ArrowNotImplementedError:
        raise NoivietError(f"{location}: the field {name!r} holds {column.type}, not text") from None


def _paragraphs(block: LineBlock) -> LineBlock:
    """One text for each line of a plain value, and for each paragraph of an HTML one."""
    texts = block.texts
    is_html = pc.match_substring_regex(texts, TAG)
    if is_html.true_count:
        plain = pa.array(map(without_markup, texts.filter(is_html).to_pylist()), pa.string())
        texts = pc.replace_with_mask(texts, is_html, plain)
    lines = pc.split_pattern(texts, "\n")
    return replace(block, texts=lines.values, numbers=block.numbers[pc.list_parent_indices(lines).to_numpy()])
