"""Google Cloud Storage, for `Location`. `STORAGE_EMULATOR_HOST` points it at an emulator.

pyarrow's own client starts to download an object as soon as it is opened, and holds that connection
while it fetches ranges. Here a range is one request for exactly its bytes.
"""

import errno
import mimetypes
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import pyarrow as pa
from google.api_core.exceptions import GoogleAPIError, NotFound, RequestRangeNotSatisfiable
from google.auth.exceptions import GoogleAuthError, TransportError
from google.cloud.storage import Blob, Client
from google.cloud.storage.exceptions import DataCorruption
from google.cloud.storage.retry import DEFAULT_RETRY

from noiviet.errors import NoivietError
from noiviet.io import overlapping
from noiviet.io.disk import FileInfo
from noiviet.io.ranges import RangeReader

# A request is given up after 20 s of silence, and made again until 120 s have passed. Each can be repeated.
PATIENCE: dict[str, Any] = {"timeout": 20, "retry": DEFAULT_RETRY.with_delay(maximum=16).with_timeout(120)}
HEAD_BYTES = 1 << 16


class Cloud:
    def __init__(self, emulator: str | None) -> None:
        with _explained("gs://"):
            self._client = Client.create_anonymous_client() if emulator else Client(project=None)
        self._client._bucket_metadata_cache = None  # it is for tracing, and adds a request to each 404
        for adapter in self._client._http.adapters.values():  # or it keeps only ten connections
            adapter.init_poolmanager(4, 2 * overlapping.AT_ONCE)
        self._head: tuple[object, bytes] = (None, b"")  # of the last file opened, as each piece reads it

    def info(self, address: str) -> FileInfo | None:
        with suppress(FileNotFoundError):
            return _info(self._loaded(address))
        return None

    def exists(self, address: str) -> bool:
        return self.info(address) is not None or self.is_folder(address)

    def is_folder(self, address: str) -> bool:
        with _explained(address):
            return any(True for _ in self._list(address, max_results=1))

    def children(self, address: str) -> list[str]:
        with _explained(address):
            found = self._list(address, delimiter="/")
            names = [blob.name for blob in found if not blob.name.endswith("/")]
        return [f"gs://{found.bucket.name}/{name.rstrip('/')}" for name in [*names, *found.prefixes]]

    def listing(self, address: str) -> dict[str, FileInfo]:
        with _explained(address):
            blobs = [blob for blob in self._list(address) if not blob.name.endswith("/")]
        return {f"gs://{blob.bucket.name}/{blob.name}": _info(blob) for blob in blobs}

    def open(self, address: str) -> pa.NativeFile:
        blob = self._loaded(address)

        def fetch(start: int, stop: int) -> bytes:
            if start or stop > HEAD_BYTES:
                return _download(blob, address, start, stop)
            key = (address, blob.generation, blob.crc32c, stop)
            if (head := self._head)[0] != key:
                self._head = head = (key, _download(blob, address, 0, stop))
            return head[1]

        return pa.PythonFile(RangeReader(fetch, int(blob.size)), "r")

    def read(self, address: str) -> bytes:
        return _download(self._object(address), address)

    def read_range(self, address: str, start: int, stop: int) -> bytes:
        return _download(self._object(address), address, start, stop) if start < stop else b""

    def write(self, address: str, chunks: Sequence[bytes | pa.Buffer]) -> None:
        blob, data = self._blob(address), b"".join(chunks)

        def send() -> None:
            with _explained(address):
                blob.upload_from_string(data, _content_type(address), **PATIENCE)

        overlapping.upload(send)

    def copy(self, address: str, target: str) -> None:
        source, copy, token = self._object(address), self._blob(target), None
        with _explained(address):
            while token := copy.rewrite(source, token, **PATIENCE)[0]:
                pass

    def remove(self, address: str) -> None:
        with suppress(FileNotFoundError), _explained(address):
            self._object(address).delete(**PATIENCE)

    def remove_folder(self, address: str) -> None:
        overlapping.in_threads(self.remove, self.listing(address))

    def _blob(self, address: str) -> Blob:
        bucket, _, name = address.removeprefix("gs://").partition("/")
        return self._client.bucket(bucket).blob(name)

    def _object(self, address: str) -> Blob:
        """One that should be there, even if this thread has only just written it."""
        overlapping.finish_uploads()
        if not (blob := self._blob(address)).name:
            raise _missing(address)
        return blob

    def _loaded(self, address: str) -> Blob:
        """With its size and generation, so that every read sees the same object."""
        blob = self._object(address)
        with _explained(address):
            blob.reload(**PATIENCE)
        return blob

    def _list(self, address: str, **options: Any) -> Any:
        overlapping.finish_uploads()
        folder = self._blob(f"{address}/")
        return self._client.list_blobs(folder.bucket, prefix=folder.name, **PATIENCE, **options)


def _download(blob: Blob, address: str, start: int | None = None, stop: int | None = None) -> bytes:
    with _explained(address), suppress(RequestRangeNotSatisfiable):  # it starts past the end
        return bytes(
            blob.download_as_bytes(start=start, end=stop and stop - 1, raw_download=True, **PATIENCE)
        )
    return b""


def _info(blob: Blob) -> FileInfo:
    return FileInfo(blob.size, int(blob.updated.timestamp() * 1e9))


def _content_type(address: str) -> str:
    return mimetypes.guess_type(address)[0] or "application/octet-stream"


def _missing(address: str) -> FileNotFoundError:
    return FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), address)


@contextmanager
def _explained(address: str) -> Iterator[None]:
    try:
        yield
    except NotFound:
        raise _missing(address) from None
    except (GoogleAPIError, TransportError, DataCorruption) as error:
        raise ConnectionError(f"{address}: {' '.join(str(error).split())}") from None
    except GoogleAuthError as error:
        raise NoivietError(f"{address}: run `gcloud auth application-default login` ({error})") from None
