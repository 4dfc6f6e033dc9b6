"""A model that `export` wrote, run by ONNX Runtime with no torch."""

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.model.labels import head_sizes
from noiviet.model.recipes import Shape
from noiviet.model.runnable import RunnableModel
from noiviet.model.streaming.backlog import Arrival
from noiviet.model.streaming.rings import RingStep, rings_to_add
from noiviet.model.streaming.stepping import Reader
from noiviet.model.streaming.tagging import tag_words
from noiviet.model.streaming.writers import Writer
from noiviet.model.systems import System, system_named

FORMAT_VERSION = 2  # 2 has the notes of model format 3
NETWORK, NOTES = "network.onnx", "notes.json"


@dataclass(frozen=True, slots=True)
class Archive:
    """A zip file, so that its parts are replaced together, checked, and small."""

    parts: dict[str, bytes]
    notes: dict[str, Any]

    def table(self, name: str) -> NDArray[np.int8]:
        return np.frombuffer(self.parts[name], np.int8).reshape(self.notes["shape"]["ngrams"], -1)

    def write(self, file: Location) -> None:
        notes = json.dumps({"format_version": FORMAT_VERSION, **self.notes}, ensure_ascii=False, indent=2)
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for name, part in (self.parts | {NOTES: notes.encode()}).items():
                archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
        file.write_bytes(data.getvalue())

    @classmethod
    def read(cls, file: Location) -> Self:
        try:
            with zipfile.ZipFile(io.BytesIO(file.read_bytes())) as archive:
                notes = json.loads(archive.read(NOTES))
                if notes["format_version"] > FORMAT_VERSION:
                    raise NoivietError(
                        f"{file}: format version {notes['format_version']} needs a newer noiviet"
                    )
                return cls({name: archive.read(name) for name in archive.namelist()}, notes)
        except (zipfile.BadZipFile, zlib.error, ValueError, KeyError) as error:
            raise NoivietError(f"{file} is damaged, or was not made by `noiviet export`: {error}") from None


@dataclass(frozen=True, kw_only=True)
class ExportedModel(RunnableModel):
    session: onnxruntime.InferenceSession
    tables: dict[str, NDArray[np.int8]]  # the inputs that never change
    described: dict[str, Any]

    @classmethod
    def load(cls, file: Location) -> Self:
        archive = Archive.read(file)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the products are small, and a recognizer may need the other cores
        session = onnxruntime.InferenceSession(archive.parts[NETWORK], options, ["CPUExecutionProvider"])
        tables = {it.name: archive.table(it.name) for it in session.get_inputs() if it.name in archive.parts}
        fields = cls.fields_from(archive.parts, archive.notes)
        return cls(session=session, tables=tables, described=archive.notes, **fields)

    @property
    def system(self) -> System:
        return system_named(self.described["system"])

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(self.described["kinds"])

    def reader(self, writer: Writer) -> Reader:
        return OnnxReader(self)


class OnnxReader:
    def __init__(self, model: ExportedModel) -> None:
        self.model = model
        self.sizes = head_sizes(model.system, model.kinds)
        shape = Shape(**model.described["shape"])
        ring = (2, 0, shape.heads, model.window, shape.head_width)
        self.rings = [np.zeros(ring, np.float32) for _ in range(shape.encoder_layers)]
        self.inputs = [it.name for it in model.session.get_inputs() if it.name not in model.tables]

    def read(self, arrivals: Sequence[Arrival]) -> None:
        step = RingStep.take(arrivals, self.model.window)
        self._make_room(int(step.slots.max()))
        given = (
            np.stack(step.layout),
            step.past_positions,
            *(ring.take(step.slots, 1) for ring in self.rings),
        )
        scores, *layers = self.model.session.run(
            None, dict(zip(self.inputs, given, strict=True)) | self.model.tables
        )
        rows, columns, slots, ring_columns = step.writes
        for ring, fresh in zip(self.rings, layers, strict=True):
            ring[:, slots, :, ring_columns] = fresh[:, rows, :, columns]
        tag_words(arrivals, scores, self.sizes, self.model.kinds)

    def copy_slot(self, slot: int, to: int) -> None:
        self._make_room(to)
        for ring in self.rings:
            ring[:, to] = ring[:, slot]

    def _make_room(self, slot: int) -> None:
        if more := rings_to_add(self.rings[0].shape[1], slot):
            self.rings = [np.pad(ring, [(0, 0), (0, more), *[(0, 0)] * 3]) for ring in self.rings]
