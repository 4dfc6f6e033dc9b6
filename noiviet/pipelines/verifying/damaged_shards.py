"""Reading a shard that may be damaged in any way."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.pipelines.verifying.columns import Mask, Numbers
from noiviet.pipelines.verifying.problem import Problem
from noiviet.schemas.release import Release, batches_in
from noiviet.schemas.shard import Shard

BATCHES_AT_ONCE = 6  # the more rows, the fewer distinct words to each
OPTIONAL_COLUMNS = {"voice", "rate", "synthesizer"}


@dataclass(frozen=True, slots=True)
class Rows:
    """Rows that have the right types and no nulls, with their numbers in the shard."""

    batch: pa.RecordBatch
    numbers: Numbers


def read_shard(release: Release, shard: Shard, schema: pa.Schema, problems: list[Problem]) -> Iterator[Rows]:
    """Yields all that can be read, even of a changed file, so that the damage can be found in its rows."""
    if not (release.location / shard.path).exists():
        problems.append(Problem(shard.path, "the shard is missing"))
        return
    data = release.stored(shard)
    if not shard.describes(data):
        problems.append(
            Problem(shard.path, "the shard was changed: its size or SHA-256 is not the manifest's")
        )
    count = 0
    try:
        batches = batches_in(data)
        while some := list(islice(batches, BATCHES_AT_ONCE)):
            batch = pa.concat_batches(some)
            if not count and not batch.schema.equals(schema):
                problems.append(Problem(shard.path, _schema_difference(batch.schema, schema)))
            batch.validate(full=True)
            yield from _without_nulls(batch.select(schema.names).cast(schema), count, shard, problems)
            count += len(batch)
    except (pa.ArrowException, OSError, KeyError) as error:
        cause = str(error).partition("\n")[0]
        problems.append(Problem(shard.path, f"the shard cannot be read from here on: {cause}", count))
        return
    if count != shard.rows:
        problems.append(
            Problem(shard.path, f"the shard has {count:,} rows, and the manifest says {shard.rows:,}")
        )


def _schema_difference(found: pa.Schema, expected: pa.Schema) -> str:
    for field in expected:
        if field.name not in found.names:
            return f"the column {field.name} is missing"
        if field not in found:
            return f"the column {field.name} is not of type {field.type}"
    return f"the columns should be {', '.join(expected.names)}"


def _without_nulls(
    batch: pa.RecordBatch, first: int, shard: Shard, problems: list[Problem]
) -> Iterator[Rows]:
    is_broken = np.zeros(len(batch), np.bool_)
    for name in (name for name in batch.schema.names if name not in OPTIONAL_COLUMNS):
        is_broken |= (nulls := _has_null(batch[name]))
        problems += [
            Problem(shard.path, f"{name} has a null", first + int(row)) for row in np.flatnonzero(nulls)
        ]
    if not is_broken.all():
        yield Rows(batch.filter(~is_broken) if is_broken.any() else batch, first + np.flatnonzero(~is_broken))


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
