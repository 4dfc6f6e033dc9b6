"""Files and folders, on a local disk or in Google Cloud Storage."""

import hashlib
import os
import posixpath
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from noiviet.errors import NoivietError
from noiviet.io.disk import DRAFT_SUFFIX, Disk, FileInfo
from noiviet.io.overlapping import Item, Result, in_threads

if TYPE_CHECKING:
    from noiviet.io.cloud import Cloud

GCS = "gs://"
CHUNK_BYTES = 16 << 20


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

    def resolved(self) -> "Location":
        """Without links or `..`."""
        return Location(os.path.realpath(self.address)) if self.is_local else self

    def is_within(self, folder: "Location") -> bool:
        return f"{self.resolved()}/".startswith(f"{folder.resolved()}/")

    def info(self) -> FileInfo | None:
        """None unless this is a file."""
        return self._store.info(self.address)

    def exists(self) -> bool:
        return self._store.exists(self.address)

    def is_folder(self) -> bool:
        return self._store.is_folder(self.address)

    def size(self) -> int:
        with self.open() as file:
            return int(file.size())

    def children(self) -> list["Location"]:
        """The files and folders directly in this folder, in order. Empty if there is no such folder."""
        return sorted(map(Location, self._store.children(self.address)))

    def listing(self) -> dict["Location", FileInfo]:
        """Every file under this folder at any depth, in order."""
        return {Location(file): info for file, info in sorted(self._store.listing(self.address).items())}

    def files(self) -> list["Location"]:
        return list(self.listing())

    def open(self) -> pa.NativeFile:
        """A seekable binary file, as Parquet readers need."""
        return self._store.open(self.address)

    def read_bytes(self) -> bytes:
        return self._store.read(self.address)

    def read_range(self, start: int, stop: int) -> bytes:
        """Fewer bytes if the file ends sooner."""
        return self._store.read_range(self.address, start, stop)

    def sha256(self) -> str:
        digest = hashlib.sha256()
        with self.open() as file:
            while chunk := file.read_buffer(CHUNK_BYTES):
                digest.update(chunk)
        return digest.hexdigest()

    def write_bytes(self, *chunks: bytes | pa.Buffer) -> None:
        """Writes the file whole or not at all, making its folder if need be."""
        self._store.write(self.address, chunks)

    def write_text(self, text: str) -> None:
        self.write_bytes(text.encode())

    def copy_to(self, target: "Location") -> None:
        """Copies a file, without moving its bytes where storage allows. Neither may be edited in place."""
        if self.is_local == target.is_local:
            self._store.copy(self.address, target.address)
        else:
            target.write_bytes(self.read_bytes())

    def remove(self) -> None:
        """Removes a file, if it is there."""
        self._store.remove(self.address)

    def remove_drafts(self) -> None:
        """Removes what writers that were killed left in this folder. The caller holds its lock."""
        for file in self.children():
            if file.name.endswith(DRAFT_SUFFIX):
                file.remove()

    def remove_folder(self) -> None:
        """Removes a folder and all that it holds, if it is there."""
        self._store.remove_folder(self.address)

    @property
    def _store(self) -> "Disk | Cloud":
        return Disk() if self.is_local else _cloud(os.environ.get("STORAGE_EMULATOR_HOST"))


Place = Location | str | os.PathLike[str]


def overlapped(function: Callable[[Item], Result], items: Iterable[Item], *, near: Location) -> list[Result]:
    """Like `map`, for calls that mostly wait for files near this one: in a bucket, many go on at once."""
    return list(map(function, items)) if near.is_local else in_threads(function, items)


@cache
def _cloud(emulator: str | None) -> "Cloud":
    try:
        from noiviet.io.cloud import Cloud
    except ImportError:
        raise NoivietError("gs:// needs the extra: pip install '.[gcp]'") from None
    return Cloud(emulator)
