"""Files and folders, on a local disk or in Google Cloud Storage."""

import errno
import hashlib
import os
import posixpath
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pyarrow as pa
from pyarrow import fs

from noiviet.errors import NoivietError

GCS = "gs://"
CHUNK_BYTES = 4 << 20
RETRY_TIME = timedelta(seconds=30)  # the client's own default keeps silent for 15 minutes


@dataclass(frozen=True, order=True, slots=True)
class Location:
    """An absolute local path or a `gs://` address. Make one with `Location.of`."""

    address: str

    @classmethod
    def of(cls, place: "Place") -> "Location":
        if isinstance(place, Location):
            return place
        address = os.fspath(place)
        if address.startswith(GCS):
            return cls(address.rstrip("/"))
        if "://" in address:
            raise NoivietError(f"{address.partition('://')[0]}:// is not supported: give a path or gs://")
        return cls(str(Path(address).expanduser().absolute()))

    def __str__(self) -> str:
        return self.address

    def __truediv__(self, name: str) -> "Location":
        return Location(f"{self.address.rstrip('/')}/{name}")

    @property
    def name(self) -> str:
        return posixpath.basename(self.address)

    @property
    def parent(self) -> "Location":
        return Location(posixpath.dirname(self.address))

    @property
    def is_local(self) -> bool:
        return not self.address.startswith(GCS)

    def relative_to(self, folder: "Location") -> str:
        return self.address.removeprefix(folder.address).lstrip("/")

    def info(self) -> fs.FileInfo:
        return self._system.get_file_info(self._path)

    def exists(self) -> bool:
        return bool(self.info().type != fs.FileType.NotFound)

    def is_folder(self) -> bool:
        return bool(self.info().type == fs.FileType.Directory)

    def size(self) -> int:
        return int(self.info().size)

    def listing(self) -> dict["Location", fs.FileInfo]:
        """Every file under this folder at any depth, in order. Empty if there is no such folder."""
        found = self._system.get_file_info(fs.FileSelector(self._path, allow_not_found=True, recursive=True))
        prefix = "" if self.is_local else GCS
        return {Location(prefix + i.path): i for i in sorted(found, key=lambda i: i.path) if i.is_file}

    def files(self) -> list["Location"]:
        return list(self.listing())

    def children(self) -> list["Location"]:
        """The files and folders directly in this folder."""
        found = self._system.get_file_info(fs.FileSelector(self._path, allow_not_found=True))
        return sorted(self / posixpath.basename(info.path.rstrip("/")) for info in found)

    def open(self) -> pa.NativeFile:
        """A seekable binary file, as Parquet readers need."""
        return self._system.open_input_file(self._path)

    def read_bytes(self) -> bytes:
        with self.open() as file:
            return bytes(file.read())

    def read_text(self) -> str:
        return self.read_bytes().decode()

    def sha256(self) -> str:
        digest = hashlib.sha256()
        with self.open() as file:
            while chunk := file.read_buffer(CHUNK_BYTES):
                digest.update(chunk)
        return digest.hexdigest()

    def write_bytes(self, *chunks: bytes | pa.Buffer) -> None:
        """Writes the file whole or not at all, making its folder if need be."""
        if not self.is_local:  # an object appears only when its upload ends
            with self._system.open_output_stream(self._path, compression=None) as upload:
                upload.writelines(chunks)
            return
        with self._replacing() as draft, draft.open("wb") as file:
            file.writelines(chunks)

    def write_text(self, text: str) -> None:
        self.write_bytes(text.encode())

    def copy_to(self, target: "Location") -> None:
        """Copies a file without moving its bytes where storage allows: treat both as read-only."""
        if not self.is_local and not target.is_local:
            self._system.copy_file(self._path, target._path)
            return
        if self.is_local and target.is_local:
            with suppress(OSError), target._replacing() as draft:  # not every disk has hard links
                draft.hardlink_to(self.address)
                return
        target.write_bytes(self.read_bytes())

    def remove(self) -> None:
        """Removes a file, if it is there."""
        with suppress(FileNotFoundError):
            self._system.delete_file(self._path)

    def remove_folder(self) -> None:
        """Removes a folder and all that it holds, if it is there."""
        if self.is_local:
            with suppress(FileNotFoundError):
                shutil.rmtree(self.address)
        else:
            for file in self.files():
                file.remove()

    @contextmanager
    def _replacing(self) -> Iterator[Path]:
        target = Path(self.address)
        draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            yield draft
            draft.replace(target)
        except OSError as error:
            raise OSError(error.errno or errno.EIO, error.strerror, self.address) from None
        finally:
            with suppress(OSError):
                draft.unlink()

    @property
    def _path(self) -> str:
        return self.address.removeprefix(GCS)

    @property
    def _system(self) -> fs.FileSystem:
        return fs.LocalFileSystem() if self.is_local else _gcs(os.environ.get("STORAGE_EMULATOR_HOST"))


Place = Location | str | os.PathLike[str]


@cache
def _gcs(emulator: str | None) -> fs.FileSystem:
    if not emulator:
        return fs.GcsFileSystem(retry_time_limit=RETRY_TIME)
    url = urlsplit(emulator)
    return fs.GcsFileSystem(
        anonymous=True, scheme=url.scheme, endpoint_override=url.netloc, retry_time_limit=RETRY_TIME
    )
