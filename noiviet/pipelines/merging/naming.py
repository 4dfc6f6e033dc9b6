"""A row's `source` names one file, so different files of one name are told apart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import pyarrow as pa

from noiviet.pipelines.runtime.checkpoints import fingerprint
from noiviet.schemas.manifest import GENERATED, IMPORTED, InputFile, Manifest, TemplateFile
from noiviet.schemas.pair import SOURCE
from noiviet.schemas.release import Release


@dataclass(frozen=True, slots=True)
class Naming:
    inputs: list[InputFile]
    templates: list[TemplateFile]
    changes: list[dict[str, str]]  # by release

    @classmethod
    def of(cls, releases: Sequence[Release]) -> Self:
        files: dict[str, InputFile | TemplateFile] = {}
        changes = [_enter(it.manifest, files) for it in releases]
        inputs = [file for file in files.values() if isinstance(file, InputFile)]
        return cls(inputs, [file for file in files.values() if isinstance(file, TemplateFile)], changes)

    def renamed(self, rows: pa.RecordBatch, release: int) -> pa.RecordBatch:
        if not (changes := self.changes[release]):
            return rows
        files, lines = rows["source"].flatten()
        encoded = files.dictionary_encode()
        names = pa.array([changes.get(name, name) for name in encoded.dictionary.to_pylist()], pa.string())
        sources = pa.StructArray.from_arrays([names.take(encoded.indices), lines], fields=list(SOURCE))
        return rows.set_column(rows.schema.get_field_index("source"), "source", sources)


def _enter(manifest: Manifest, files: dict[str, InputFile | TemplateFile]) -> dict[str, str]:
    """Adds one release's files to the others, and returns the names that had to change."""
    changes = {}
    own: list[InputFile | TemplateFile] = [*manifest.inputs, *manifest.templates]
    reserved = (GENERATED,) if manifest.counts.imported else (GENERATED, IMPORTED)
    for file in own:
        is_lookalike = isinstance(file, InputFile) and file.name.startswith(reserved)
        named = replace(file, name=f"./{file.name}") if is_lookalike else file
        if files.setdefault(named.name, named) != named:
            named = replace(named, name=f"{named.name} ({fingerprint(file)[:8]})")
            files[named.name] = named
        if named != file:
            changes[file.name] = named.name
    return changes
