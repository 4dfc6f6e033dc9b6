"""Reading a shard that may be damaged in any way."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.pipelines.verifying.columns import Mask, Numbers
from noiviet.pipelines.verifying.problem import MOST_PROBLEMS, Fault, Problem
from noiviet.schemas.release import Release, batches_in
from noiviet.schemas.shard import Shard

BATCHES_AT_ONCE = 6  # the more rows, the fewer distinct words to each
OPTIONAL_COLUMNS = {"voice", "rate", "synthesizer"}


@dataclass(frozen=True, slots=True)
class ReadableRows:
    """Rows that have the right types and no nulls, with their numbers in the shard."""

    path: str
    batch: pa.RecordBatch
    numbers: Numbers

    def problems(self, faults: Iterable[Fault]) -> list[Problem]:
        first = islice(faults, MOST_PROBLEMS)
        return [Problem(self.path, fault.message, int(self.numbers[fault.row])) for fault in first]


def read_shard(
    release: Release, shard: Shard, schema: pa.Schema, problems: list[Problem]
) -> Iterator[ReadableRows]:
    """Yields all that can be read, even of a changed file, so that the damage can be found in its rows."""

    def note(message: str, row: int | None = None) -> None:
        problems.append(Problem(shard.path, message, row))

    if not (release.location / shard.path).exists():
        note("the shard is missing")
        return
    if not shard.describes(data := release.stored(shard)):
        note("the shard was changed: its size or SHA-256 is not the manifest's")
    count = 0
    try:
        batches = batches_in(data)
        while some := list(islice(batches, BATCHES_AT_ONCE)):
            batch = pa.concat_batches(some)
            if not count and not batch.schema.equals(schema):
                note(_schema_difference(batch.schema, schema))
            batch.validate(full=True)
            batch = batch.select(schema.names).cast(schema)
            if len(whole := _rows_without_nulls(batch, count, note)):
                kept = batch if len(whole) == len(batch) else batch.take(whole)
                yield ReadableRows(shard.path, kept, count + whole)
            count += len(batch)
    except (pa.ArrowException, OSError, KeyError) as error:
        cause = str(error).partition("\n")[0]
        note(f"the shard cannot be read from here on: {cause}", count)
        return
    if count != shard.rows:
        note(f"the shard has {count:,} rows, and the manifest says {shard.rows:,}")


def _schema_difference(found: pa.Schema, expected: pa.Schema) -> str:
    for field in expected:
        if field.name not in found.names:
            return f"the column {field.name} is missing"
        if field not in found:
            return f"the column {field.name} is not of type {field.type}"
    return f"the columns should be {', '.join(expected.names)}"


def _rows_without_nulls(batch: pa.RecordBatch, first: int, note: Callable[[str, int], None]) -> Numbers:
    is_broken = np.zeros(len(batch), np.bool_)
    for name in (name for name in batch.schema.names if name not in OPTIONAL_COLUMNS):
        is_broken |= (nulls := _has_null(batch[name]))
        for row in np.flatnonzero(nulls).tolist():
            note(f"{name} has a null", first + row)
    return np.flatnonzero(~is_broken)


def _has_null(array: pa.Array) -> Mask:
    """At any depth."""
    nulls = np.array(array.is_null()) if array.null_count else np.zeros(len(array), np.bool_)
    if pa.types.is_struct(array.type):
        for field in array.flatten():
            nulls |= _has_null(field)
    elif pa.types.is_list(array.type) and (inner := _has_null(array.flatten())).any():
        lengths = np.asarray(pc.list_value_length(array).fill_null(0))
        nulls[np.repeat(np.arange(len(array)), lengths)[inner]] = True
    return nulls
