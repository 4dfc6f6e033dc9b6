"""The files of pairs, read before any work is done so that a bad one stops the build at once."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from noiviet.io.pair_files import read_pairs
from noiviet.pipelines.building.inputs.finding import Source
from noiviet.schemas.manifest import IMPORTED, InputFile
from noiviet.schemas.pair import SOURCE

GIVEN_SCHEMA = pa.schema([("spoken", pa.string()), ("written", pa.string()), ("source", SOURCE)])


@dataclass(frozen=True, slots=True)
class Given:
    files: list[InputFile]
    rows: pa.Table


def read_given(sources: Sequence[Source]) -> Given:
    files, tables = [], [GIVEN_SCHEMA.empty_table()]
    for source in sources:
        content, name = source.location.read_bytes(), IMPORTED + source.name
        file = read_pairs(str(source.location), content)
        places = [{"file": name, "line": line} for line in file.lines]
        tables.append(pa.table([*zip(*file.pairs, strict=True), places], schema=GIVEN_SCHEMA))
        files.append(InputFile(name, len(content), hashlib.sha256(content).hexdigest()))
    return Given(files, pa.concat_tables(tables))
