"""The hashes by which rows of any releases are known to be twins, whatever their seeds and styles."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.normalizers.sentences.keys import key_hashes, letters_of, word_key
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Flags, Hashes, Ints
from noiviet.schemas.manifest import GENERATED, IMPORTED, Manifest, TemplateFile

NO_TEMPLATE = 0
_LINE_BITS = 32


def sentence_traces(rows: pa.RecordBatch) -> Hashes:
    """Two for each row, along the first axis: of its key, and of its spoken words."""
    return np.stack([key_hashes(rows["written"], 0, _seedless_key), columns.hashes(rows["spoken"], 1)])


def letter_traces(rows: pa.RecordBatch) -> Hashes:
    return key_hashes(rows["written"], 0, letters_of)


def template_traces(rows: pa.RecordBatch, files: Sequence[TemplateFile]) -> Hashes:
    """The key of each row's template, which does not depend on the name of its file or on its line."""
    if not files:
        return np.full(len(rows), NO_TEMPLATE, np.uint64)
    names, lines = rows["source"].flatten()
    numbers = np.asarray(pc.index_in(names, pa.array([it.name for it in files])).fill_null(-1), np.int64)
    wanted = (numbers << _LINE_BITS) + np.asarray(lines)
    places, keys = _template_table(tuple(files))
    nearest = np.searchsorted(places, wanted).clip(max=len(places) - 1)
    return np.where((places[nearest] == wanted) & (numbers >= 0), keys[nearest], NO_TEMPLATE)


def generated_rows(rows: pa.RecordBatch) -> Flags:
    return np.asarray(pc.starts_with(rows["source"].field("file"), GENERATED))


def imported_rows(rows: pa.RecordBatch) -> Flags:
    return np.asarray(pc.starts_with(rows["source"].field("file"), IMPORTED))


def added_rows(rows: pa.RecordBatch, manifest: Manifest) -> Flags:
    """The generated and the imported ones, which are in no hash order and have no group limit."""
    added = generated_rows(rows) if manifest.settings.generate else np.zeros(len(rows), bool)
    return added | imported_rows(rows) if manifest.counts.imported else added


def among(hashes: Hashes, ordered: Hashes) -> Flags:
    if not len(ordered):
        return np.zeros(hashes.shape, bool)
    return np.asarray(ordered[np.searchsorted(ordered, hashes).clip(max=len(ordered) - 1)] == hashes)


def surplus(hashes: Hashes, counted: Flags, limit: int) -> Ints:
    """The places of the counted rows that come after the first `limit` with their hash."""
    hashes = hashes[counted]
    order = np.argsort(hashes, kind="stable")
    hashes.sort()
    order = order[limit:][hashes[limit:] == hashes[:-limit]]
    places: Ints = np.flatnonzero(counted)[order]
    return places


def _seedless_key(word: str) -> str:
    """The name in an e-mail address may be a stand-in, which the seed decides."""
    return word_key(word.rpartition("@")[2])


@lru_cache(maxsize=16)
def _template_table(files: tuple[TemplateFile, ...]) -> tuple[Ints, Hashes]:
    """Each template's file and line as one number, in order, and its key."""
    keys = {
        (number << _LINE_BITS) + line: key
        for number, file in enumerate(files)
        for line, key in file.keys_by_line().items()
    }
    places = sorted(keys)
    return np.array(places, np.int64), np.array([keys[place] for place in places], np.uint64)
