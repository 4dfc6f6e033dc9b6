"""A seekable file over an object in a bucket, where each read that is not at hand costs a request."""

import io
import os
from collections.abc import Callable

# A little more than the blocks that text is read in, so that a block and the lines at its edges come at once.
FETCH_BYTES = (4 << 20) + (256 << 10)


class RangeReader(io.RawIOBase):
    def __init__(self, fetch: Callable[[int, int], bytes], size: int) -> None:
        self._fetch, self._size, self._at = fetch, size, 0
        self._held, self._held_at = b"", 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._at = offset + (0, self._at, self._size)[whence]
        return self._at

    def read(self, size: int = -1) -> bytes:
        start, stop = self._at, self._size if size < 0 else min(self._at + size, self._size)
        if stop <= start:
            return b""
        data = self._held[start - self._held_at : stop - self._held_at] if start >= self._held_at else b""
        if (missing := start + len(data)) < stop:
            # A file's head is often read only to tell what the file is.
            end = min(max(stop, missing + FETCH_BYTES), self._size) if missing else stop
            self._held, self._held_at = self._fetch(missing, end), missing
            data += self._held[: stop - missing]
        self._at = stop
        return data
