"""Text as columns of word ids, so that Python sees each distinct word once.

Arrays cross between Arrow and NumPy as buffers: pyarrow's own converters import pandas where it is
installed, which would double the time that `speak` takes to start.

For one line the time goes on calls and not on data: about 1 µs for each call of NumPy, and 5 for Arrow. So
arrays only pass over plain words and find the few others, and what is decided about those is plain Python.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise, repeat
from typing import Any, Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

FEW_BYTES, FEW_PARTS = 2000, 500  # which Python gets through before Arrow has started

Ints: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Hashes: TypeAlias = NDArray[np.uint64]

_WORD = re.compile("[^ ]+ ?| ")


@dataclass(frozen=True, slots=True)
class Words:
    """The words of many texts. Text `i` is `ids[offsets[i]:offsets[i + 1]]`.

    A word keeps the space after it, so that splitting only finds offsets and copies nothing. The vocabulary
    of a few texts may list a word twice.
    """

    vocabulary: list[str]
    ids: Ints
    offsets: Ints

    @classmethod
    def split(cls, texts: pa.StringArray) -> Self:
        if _are_few(texts):
            rows = list(map(_WORD.findall, texts.to_pylist()))
            words = list(chain.from_iterable(rows))
            return cls(
                words, np.arange(len(words), dtype=np.int32), np.array([0, *accumulate(map(len, rows))])
            )
        _, bounds, data = texts.buffers()
        edges = np.frombuffer(bounds, np.int32, len(texts) + 1, texts.offset * 4)
        data = data[edges[0] : edges[-1]] if data else pa.py_buffer(b"")
        edges = edges - edges[0]
        is_start = np.empty(len(data) + 1, np.bool_)
        np.equal(np.frombuffer(data, np.uint8), ord(" "), out=is_start[1:])
        is_start[edges] = True
        starts = is_start.nonzero()[0].astype(np.int32)
        encoded = pa.StringArray.from_buffers(len(starts) - 1, pa.py_buffer(starts), data).dictionary_encode()
        return cls(encoded.dictionary.to_pylist(), int32s(encoded.indices), starts.searchsorted(edges))


def offsets_of(lengths: Ints) -> Ints:
    """Where each item starts when they are laid end to end, and then where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int32)
    np.add.accumulate(lengths, dtype=np.int32, out=offsets[1:])
    return offsets


def lengths_of(offsets: Ints) -> Ints:
    return offsets[1:] - offsets[:-1]


def positions_in(starts: Ints, lengths: Ints) -> Ints:
    """Every position in the stretches with these starts and lengths."""
    positions: Ints = (starts - offsets_of(lengths)[:-1]).repeat(lengths)
    positions += np.arange(len(positions), dtype=np.int32)
    return positions


def objects(values: Sequence[Any]) -> NDArray[np.object_]:
    return np.fromiter(values, object, len(values))


def stretches(values: NDArray[np.object_], ids: Ints, starts: Ints, stops: Ints) -> Iterator[list[Any]]:
    """The values of `ids[start:stop]`, for each start and stop. No other value is touched."""
    lengths = stops - starts
    in_order = values.take(ids.take(positions_in(starts, lengths))).tolist()
    return (in_order[start:stop] for start, stop in pairwise(offsets_of(lengths).tolist()))


def numbers(values: NDArray[Any]) -> pa.Array:
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(values)])


def strings(values: Sequence[str]) -> pa.StringArray:
    return utf8([value.encode() for value in values])


def utf8(encoded: Sequence[bytes]) -> pa.StringArray:
    offsets = array("i", [0, *accumulate(map(len, encoded))])
    return pa.StringArray.from_buffers(len(encoded), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))


def fields(records: Sequence[bytes], count: int) -> list[pa.StringArray]:
    """The columns of records that have `count` fields each, with a line break after every field.

    Cached objects lie all over memory, so fetching one for each word is much quicker than one for each field.
    """
    data = b"".join(records)
    (breaks,) = (np.frombuffer(data, np.uint8) == ord("\n")).nonzero()
    edges = np.zeros(2 * len(breaks) + 1, np.int32)
    edges[1::2], edges[2::2] = breaks, breaks + 1
    in_turn = pa.StringArray.from_buffers(len(edges) - 1, pa.py_buffer(edges), pa.py_buffer(data))
    order = np.arange(0, len(in_turn), 2).reshape(-1, count).T.ravel()
    by_column, rows = in_turn.take(numbers(order)), len(order) // count
    return [by_column.slice(at * rows, rows) for at in range(count)]


def concatenate(parts: pa.StringArray, ids: Ints, offsets: Ints) -> pa.StringArray:
    """One string for each stretch of `ids` between two offsets: those parts, end to end."""
    _, part_offsets, data = parts.take(numbers(ids)).buffers()
    edges = np.frombuffer(part_offsets, np.int32).take(offsets)
    return pa.StringArray.from_buffers(len(edges) - 1, pa.py_buffer(edges), data)


def joined(parts: list[bytes], ids: Ints, offsets: Ints) -> pa.StringArray:
    """Like `concatenate`, for parts that are not in Arrow yet."""
    if len(ids) >= FEW_PARTS:
        return concatenate(utf8(parts), ids, offsets)
    in_order = list(map(parts.__getitem__, ids.tolist()))
    return utf8([b"".join(in_order[start:stop]) for start, stop in pairwise(offsets.tolist())])


def replace(values: pa.Array, positions: Ints | list[int], others: pa.Array) -> pa.Array:
    order = np.arange(len(values))
    order[positions] = len(values) + np.arange(len(others))
    return pa.concat_arrays([values, others]).take(numbers(order))


def hashes(texts: pa.StringArray, seed: int) -> Hashes:
    values = texts.view(pa.binary()).to_pylist()
    return np.fromiter(map(xxh3_64_intdigest, values, repeat(seed % 2**64)), np.uint64, len(values))


def int32s(values: pa.Array) -> Ints:
    return np.frombuffer(values.buffers()[1] or b"", np.int32, len(values), values.offset * 4)


def matching(texts: pa.StringArray, pattern: str) -> Ints:
    """The positions of the texts that hold a pattern, which both Arrow and Python must understand."""
    if _are_few(texts):  # Arrow compiles its pattern at every call
        search = re.compile(pattern, re.ASCII).search
        return np.array([at for at, text in enumerate(texts.to_pylist()) if search(text)], np.intp)
    return int32s(pc.match_substring_regex(texts, pattern).cast(pa.int32())).nonzero()[0]


def _are_few(texts: pa.StringArray) -> bool:
    size: int = texts.get_total_buffer_size()
    return size < FEW_BYTES
