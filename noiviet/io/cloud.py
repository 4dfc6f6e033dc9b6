"""Google Cloud Storage, for `Location`. `STORAGE_EMULATOR_HOST` points it at an emulator.

pyarrow's own client starts to download an object as soon as it is opened, and holds that connection
while it fetches ranges. Here each read is one request for exactly its bytes.
"""

import errno
import io
import mimetypes
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

import pyarrow as pa
from google.api_core.exceptions import GoogleAPIError, NotFound
from google.auth.exceptions import GoogleAuthError, TransportError
from google.cloud.storage import Blob, Client
from google.cloud.storage.retry import DEFAULT_RETRY

from noiviet.errors import NoivietError
from noiviet.io.disk import FileInfo

RETRY = DEFAULT_RETRY.with_timeout(30)  # every write here can safely be repeated


class Cloud:
    def __init__(self, emulator: str | None) -> None:
        with _explained("gs://"):
            self._client = Client.create_anonymous_client() if emulator else Client(project=None)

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
        return pa.PythonFile(_Reader(self._loaded(address), address), "r")

    def write(self, address: str, chunks: Sequence[bytes | pa.Buffer]) -> None:
        with _explained(address):
            self._blob(address).upload_from_string(b"".join(chunks), _content_type(address), retry=RETRY)

    def copy(self, address: str, target: str) -> None:
        source, copy, token = self._blob(address), self._blob(target), None
        with _explained(address):
            while token := copy.rewrite(source, token, retry=RETRY)[0]:
                pass

    def remove(self, address: str) -> None:
        with suppress(FileNotFoundError), _explained(address):
            self._blob(address).delete(retry=RETRY)

    def remove_folder(self, address: str) -> None:
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(self.remove, self.listing(address)))

    def _blob(self, address: str) -> Blob:
        bucket, _, name = address.removeprefix("gs://").partition("/")
        return self._client.bucket(bucket).blob(name)

    def _loaded(self, address: str) -> Blob:
        """With its size and generation, so that every read sees the same object."""
        blob = self._blob(address)
        if not blob.name:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), address)
        with _explained(address):
            blob.reload(retry=RETRY)
        return blob

    def _list(self, address: str, **options: Any) -> Any:
        folder = self._blob(f"{address}/")
        return self._client.list_blobs(folder.bucket, prefix=folder.name, retry=RETRY, **options)


class _Reader(io.RawIOBase):
    def __init__(self, blob: Blob, address: str) -> None:
        self._blob, self._address, self._size, self._at = blob, address, int(blob.size), 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._at = offset + (0, self._at, self._size)[whence]
        return self._at

    def read(self, size: int = -1) -> bytes:
        stop = self._size if size < 0 else min(self._at + size, self._size)
        if stop <= self._at:
            return b""
        start, self._at = self._at, stop
        with _explained(self._address):
            return bytes(
                self._blob.download_as_bytes(start=start, end=stop - 1, raw_download=True, retry=RETRY)
            )


def _info(blob: Blob) -> FileInfo:
    return FileInfo(blob.size, int(blob.updated.timestamp() * 1e9))


def _content_type(address: str) -> str:
    return mimetypes.guess_type(address)[0] or "application/octet-stream"


@contextmanager
def _explained(address: str) -> Iterator[None]:
    try:
        yield
    except NotFound:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), address) from None
    except (GoogleAPIError, TransportError) as error:
        raise ConnectionError(f"{address}: {' '.join(str(error).split())}") from None
    except GoogleAuthError as error:
        raise NoivietError(f"{address}: run `gcloud auth application-default login` ({error})") from None
