"""A row's `id`."""

import pyarrow as pa
from xxhash import xxh3_64_hexdigest


def ids_of(written: pa.StringArray) -> pa.StringArray:
    """XXH3-64 of each text's UTF-8, in hexadecimal."""
    return pa.array(list(map(xxh3_64_hexdigest, written.view(pa.binary()).to_pylist())), pa.string())
