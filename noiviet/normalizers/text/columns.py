"""Text as columns of word ids, so that Python sees each distinct word once.

Arrays cross between Arrow and NumPy as buffers: pyarrow's own converters import pandas where it is
installed, which would double the time that `speak` takes to start. Array methods are used before NumPy's
functions, and work on no rows is skipped: for one line, the time goes on calls and not on data.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

FEW_BYTES = 2000

Ints: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Hashes: TypeAlias = NDArray[np.uint64]


@dataclass(frozen=True, slots=True)
class Words:
    """The words of many texts. Text `i` is `ids[offsets[i]:offsets[i + 1]]`.

    A word keeps the space after it, so that splitting only finds offsets and copies nothing.
    """

    vocabulary: list[str]
    ids: Ints
    offsets: Ints

    @classmethod
    def split(cls, texts: pa.StringArray) -> Self:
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


def numbers(values: NDArray[Any]) -> pa.Array:
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(values)])


def strings(values: Sequence[str]) -> pa.StringArray:
    return encoded_strings([value.encode() for value in values])


def encoded_strings(values: Sequence[bytes]) -> pa.StringArray:
    offsets = offsets_of(np.fromiter(map(len, values), np.int32, len(values)))
    return pa.StringArray.from_buffers(len(values), pa.py_buffer(offsets), pa.py_buffer(b"".join(values)))


def spaced(values: Sequence[str]) -> pa.StringArray:
    """Each value with a space after it. None may hold a line break."""
    data = " \n".join([*values, ""]).encode()
    (breaks,) = (np.frombuffer(data, np.uint8) == ord("\n")).nonzero()
    offsets = np.zeros(len(values) + 1, np.int32)
    offsets[1:] = breaks - np.arange(len(values))
    return pa.StringArray.from_buffers(
        len(values), pa.py_buffer(offsets), pa.py_buffer(data.replace(b"\n", b""))
    )


def concatenate(parts: pa.StringArray, ids: Ints, offsets: Ints) -> pa.StringArray:
    """One string for each stretch of `ids` between two offsets: those parts, end to end."""
    _, part_offsets, data = parts.take(numbers(ids)).buffers()
    edges = np.frombuffer(part_offsets, np.int32)[offsets]
    return pa.StringArray.from_buffers(len(edges) - 1, pa.py_buffer(edges), data)


def replace(texts: pa.StringArray, positions: Ints | list[int], others: pa.StringArray) -> pa.StringArray:
    order = np.arange(len(texts))
    order[positions] = len(texts) + np.arange(len(others))
    return pa.concat_arrays([texts, others]).take(numbers(order))


def hashes(texts: pa.StringArray, seed: int) -> Hashes:
    values = texts.view(pa.binary()).to_pylist()
    return np.fromiter(map(xxh3_64_intdigest, values, repeat(seed % 2**64)), np.uint64, len(values))


def int32s(array: pa.Array) -> Ints:
    return np.frombuffer(array.buffers()[1] or b"", np.int32, len(array), array.offset * 4)


def matching(texts: pa.StringArray, pattern: str) -> Ints:
    """The positions of the texts that hold a pattern, which both Arrow and Python must understand."""
    if texts.nbytes < FEW_BYTES:  # Arrow compiles its pattern at every call
        search = re.compile(pattern, re.ASCII).search
        return np.array([at for at, text in enumerate(texts.to_pylist()) if search(text)], np.intp)
    return int32s(pc.match_substring_regex(texts, pattern).cast(pa.int32())).nonzero()[0]
