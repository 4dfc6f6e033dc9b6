"""Draws rows from templates, and notes the hashes that tell any row from the others."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from math import ceil

import numpy as np
import pyarrow as pa
from xxhash import xxh3_64_intdigest

from noiviet.normalizers.sentences.keys import key_hashes, letters_of
from noiviet.normalizers.templates.saying import generate
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Hashes, Ints
from noiviet.pipelines.building.generating.deck import Deck
from noiviet.pipelines.building.job import BuildJob
from noiviet.pipelines.runtime.checkpoints import fingerprint
from noiviet.schemas.ids import ids_of
from noiviet.schemas.pair import ROW_SCHEMA
from noiviet.schemas.shard import Shard

INPUTS = "inputs"  # in the work folder: the shards that the inputs alone would give


@dataclass(frozen=True, slots=True)
class Wave:
    """Some rounds, in each of which these templates give a row."""

    templates: list[int]
    start: int
    stop: int


@dataclass(frozen=True, slots=True)
class Draws:
    name: str
    numbers: Ints
    seeds: Hashes  # in order. They are also the order of the rows, so a shard reads only a few files.


@dataclass(frozen=True, slots=True)
class InputShard:
    split: str
    file: Shard
    folder: str = INPUTS

    @property
    def name(self) -> str:
        return f"hashes-{self.split}-{self.file.sha256[:16]}"

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.file.path}"


@dataclass(frozen=True, slots=True)
class Noted:
    """Two files in the work folder."""

    rows: str
    hashes: str
    split: str | None = None  # of rows from the inputs


def plan_draws(job: BuildJob, deck: Deck, wave: Wave) -> list[Draws]:
    rounds, texts = range(wave.start, wave.stop), [deck.templates[at].text.encode() for at in wave.templates]
    numbers = np.add.outer(np.array(rounds) * len(deck), wave.templates).ravel()
    salts = (((job.settings.seed << 32) + number) % 2**64 for number in rounds)
    seeds = np.fromiter((xxh3_64_intdigest(text, salt) for salt in salts for text in texts), np.uint64)
    parts = np.array_split(np.argsort(seeds), ceil(4 * len(seeds) / job.batching.bucket_rows))
    wave_name = fingerprint(wave)
    return [Draws(f"draws-{wave_name}-{at}", numbers[part], seeds[part]) for at, part in enumerate(parts)]


def note(job: BuildJob, deck: Deck, task: Draws | InputShard) -> Noted:
    step = partial(_draw, job, deck, task) if isinstance(task, Draws) else partial(note_input, job, task)
    return job.once(task.name, Noted, step)


def _draw(job: BuildJob, deck: Deck, task: Draws) -> Noted:
    settings = job.settings
    templates = [deck.templates[at].text for at in (task.numbers % len(deck)).tolist()]
    made = generate(
        templates,
        task.seeds.tolist(),
        seed=settings.seed,
        user_words=job.user_words,
        stand_ins=settings.stand_ins,
        style=job.style,
    )
    numbers = task.numbers[made.accepted]
    rows = pa.table(
        [ids_of(made.pairs["written"]), *made.pairs.columns, deck.sources(numbers)], ROW_SCHEMA.names
    )
    drawn = {"number": numbers, "seed": task.seeds[made.accepted], "fluent": columns.hashes(made.fluent, 0)}
    drawn["key"] = key_hashes(made.fluent, 0, letters_of)  # a stutter does not make it another sentence
    path = Shard.write(rows.cast(ROW_SCHEMA), job.work.folder, f"generated/{task.name}.parquet").path
    return Noted(path, save_hashes(job, task.name, row_hashes(rows) | drawn))


def note_input(job: BuildJob, task: InputShard) -> Noted:
    return Noted(task.path, save_hashes(job, task.name, row_hashes(job.read(task.path))), task.split)


def row_hashes(rows: pa.Table) -> dict[str, Hashes]:
    written, spoken = rows["written"].combine_chunks(), rows["spoken"].combine_chunks()
    return {
        "written": columns.hashes(written, 0),
        "spoken": columns.hashes(spoken, 0),
        "key": key_hashes(written, 0, letters_of),
    }


def save_hashes(job: BuildJob, name: str, hashes: Mapping[str, Ints]) -> str:
    return Shard.write(pa.table(hashes), job.work.folder, f"hashes/{name}.parquet").path
