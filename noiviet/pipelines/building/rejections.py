"""Refused sentences and flawed lines on their way to `rejected/`."""

import re
import unicodedata
from dataclasses import asdict, dataclass

import pyarrow as pa

from noiviet.normalizers.sentences import privacy
from noiviet.pipelines.building.catalog import Part
from noiviet.pipelines.building.job import BuildJob
from noiviet.schemas.manifest import BuildSettings
from noiviet.schemas.pair import REJECTED_SCHEMA
from noiviet.schemas.shard import Shard

FILE_ROWS = 100_000
EXCERPT_CHARACTERS = 300
# Line numbers are not known until every piece has been scanned, so a position stands in for the source.
PART_SCHEMA = pa.schema([("text", pa.string()), ("reason", pa.string()), ("position", pa.int64())])


@dataclass(frozen=True, slots=True)
class Rejection:
    text: str
    reason: str
    position: int


def excerpt(line: str, settings: BuildSettings) -> str:
    """The start of a flawed line. It is cut last, since half an address is not known for one."""
    text = " ".join(unicodedata.normalize("NFKC", line).split())
    if settings.stand_ins:
        # Damage can hide what marks a number or a name as personal, so no digit or address is kept.
        text = re.sub(r"(?<!\S)\S+ ?@", "name@", privacy.with_stand_ins(text, settings.seed))
        text = re.sub(r"\d", "0", text)
    return text if len(text) <= EXCERPT_CHARACTERS else text[:EXCERPT_CHARACTERS].rpartition(" ")[0] + " ..."


def masked(refused: pa.Table, settings: BuildSettings) -> pa.Table:
    """A sentence that no grammar could read may hold a number that only looks like an amount."""
    if not settings.stand_ins:
        return refused
    texts = pa.array(map(privacy.masked, refused["text"].to_pylist()), pa.string())
    return refused.set_column(0, PART_SCHEMA[0], texts)


def table_of(rejections: list[Rejection]) -> pa.Table:
    return pa.Table.from_pylist(list(map(asdict, rejections)), PART_SCHEMA)


def save(job: BuildJob, path: str, table: pa.Table) -> Part:
    return Part(path, Shard.write(table, job.work.folder, path).rows)


def into_files(parts: list[Part]) -> list[list[Part]]:
    """The parts that make up each file. A release always has one, so that reading `rejected/` works."""
    files: list[list[Part]] = [[]]
    for part in filter(lambda part: part.rows, parts):
        if sum(earlier.rows for earlier in files[-1]) >= FILE_ROWS:
            files.append([])
        files[-1].append(part)
    return files


def joined(job: BuildJob, parts: list[Part]) -> pa.Table:
    table = pa.concat_tables([PART_SCHEMA.empty_table(), *(job.read(it.path)[: it.rows] for it in parts)])
    sources = job.catalog().sources(table["position"].to_numpy())
    return pa.table([table["text"], table["reason"], sources], schema=REJECTED_SCHEMA)
