"""The shuffle's files: sentences in hash order, laid out so that any range of slots is cheap to read.

A file is an index (where each slot starts), a fixed-size record for each row, and
then the text. Only references to these files pass through Beam, whose local shuffle lives in memory.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from noiviet.io.locations import Location, overlapped
from noiviet.pipelines.building.job import SLOT_BITS, SLOTS, damaged
from noiviet.schemas.manifest import MOST_TRIED

RECORD = np.dtype([("hash", "<u8"), ("position", "<i8"), ("copies", "<i8"), ("length", "<i4")])
INDEX_ENTRY = np.dtype([("records", "<i8"), ("text", "<i8")])  # where a slot's are in the file
INDEX_BYTES = (SLOTS + 1) * INDEX_ENTRY.itemsize  # the last entry is for the end
Offsets = NDArray[np.int64]
Index = NDArray[np.void]


@dataclass(frozen=True, slots=True)
class SpillRows:
    records: NDArray[np.void]
    text: pa.StringArray

    @classmethod
    def of(cls, text: pa.StringArray, hashes: NDArray[np.uint64], positions: Offsets) -> Self:
        records = np.empty(len(text), RECORD)
        records["hash"], records["position"], records["copies"] = hashes, positions, 1
        records["length"] = pc.binary_length(text).to_numpy()
        return cls(records, text)

    @classmethod
    def merged(cls, parts: list[Self]) -> Self:
        """Each text once, at its first position and with its copies counted, in order of hash and text."""
        records = np.concatenate([np.empty(0, RECORD), *(part.records for part in parts)])
        text = pa.chunked_array([part.text for part in parts], pa.string()).combine_chunks()
        keys = pa.record_batch({"hash": records["hash"], "text": text, "position": records["position"]})
        order = pc.sort_indices(keys, [(name, "ascending") for name in keys.schema.names]).to_numpy()
        records, text = records[order], text.take(order)

        is_first = np.ones(len(text), bool)
        same_key = np.flatnonzero(records["hash"][1:] == records["hash"][:-1]) + 1
        is_first[same_key] = np.asarray(pc.not_equal(text.take(same_key), text.take(same_key - 1)))
        firsts = np.flatnonzero(is_first)
        firsts = firsts[rank_in_group(records["hash"][firsts]) <= MOST_TRIED]  # the last counts the rest
        if len(firsts) == len(text):
            return cls(records, text)
        copies = np.add.reduceat(records["copies"], firsts)
        records = records[firsts]
        records["copies"] = copies
        return cls(records, text.take(firsts))


def rank_in_group(hashes: NDArray[np.uint64]) -> Offsets:
    return np.arange(len(hashes)) - np.searchsorted(hashes, hashes)


def slots_of(hashes: NDArray[np.uint64]) -> Offsets:
    return (hashes >> np.uint64(64 - SLOT_BITS)).astype(np.int64)


def write(rows: SpillRows, file: Location) -> None:
    _, offsets, data = rows.text.buffers()
    ends = np.frombuffer(offsets, np.int32, len(rows.text) + 1)
    starts = np.searchsorted(slots_of(rows.records["hash"]), np.arange(SLOTS + 1))
    index = np.empty(SLOTS + 1, INDEX_ENTRY)
    index["records"] = INDEX_BYTES + starts * RECORD.itemsize
    index["text"] = INDEX_BYTES + rows.records.nbytes + ends[starts].astype(np.int64)
    file.write_bytes(index.tobytes(), rows.records.tobytes(), data[: ends[-1]])


def entries_at(files: list[Location], slots: list[int] | slice) -> Index:
    """The files' index entries, with a row for each of the slots and a column for each file."""

    def entries(file: Location) -> Index:
        return np.frombuffer(_bytes(file, 0, INDEX_BYTES), INDEX_ENTRY)[slots]

    if not files:
        return np.empty((SLOTS + 1, 0), INDEX_ENTRY)[slots]
    return np.stack(overlapped(entries, files, near=files[0]), axis=1)


def read(files: list[Location], starts: Index, stops: Index) -> SpillRows:
    """The rows between two entries of each file's index, merged."""
    ranges = [
        (files[at], int(starts[part][at]), int(stops[part][at]))
        for at in np.flatnonzero(starts != stops)
        for part in ("records", "text")
    ]
    data = overlapped(lambda it: _bytes(*it), ranges, near=files[0]) if ranges else []
    return SpillRows.merged(list(map(_rows, data[::2], data[1::2])))


def _bytes(file: Location, start: int, stop: int) -> bytes:
    if len(data := file.read_range(start, stop)) < stop - start:
        raise damaged(file)
    return data


def _rows(fixed: bytes, text: bytes) -> SpillRows:
    records = np.frombuffer(fixed, RECORD)
    offsets = np.zeros(len(records) + 1, np.int32)
    np.cumsum(records["length"], out=offsets[1:])
    return SpillRows(
        records, pa.StringArray.from_buffers(len(records), pa.py_buffer(offsets), pa.py_buffer(text))
    )
