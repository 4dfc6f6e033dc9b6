"""Local files, for `Location`."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

DRAFT_SUFFIX = ".noiviet-draft"  # a file that is being written, or was when its writer was killed


@dataclass(frozen=True, slots=True)
class FileInfo:
    size: int
    changed_ns: int


class Disk:
    def info(self, address: str) -> FileInfo | None:
        if not (path := Path(address)).is_file():
            return None
        # Unlike the modification time, the status time cannot be set back by `cp -p` or `touch`.
        status = path.stat()
        return FileInfo(status.st_size, status.st_ctime_ns)

    def exists(self, address: str) -> bool:
        return Path(address).exists()

    def is_folder(self, address: str) -> bool:
        return Path(address).is_dir()

    def children(self, address: str) -> list[str]:
        return [str(child) for child in Path(address).iterdir()] if self.is_folder(address) else []

    def listing(self, address: str) -> dict[str, FileInfo]:
        files: dict[str, FileInfo] = {}
        for child in self.children(address):
            files |= {child: info} if (info := self.info(child)) else self.listing(child)
        return files

    def open(self, address: str) -> pa.NativeFile:
        try:
            return pa.OSFile(os.fsencode(address))
        except OSError:
            Path(address).open("rb").close()  # Arrow's own error does not say which file, or why
            raise

    def read(self, address: str) -> bytes:
        return Path(address).read_bytes()

    def read_range(self, address: str, start: int, stop: int) -> bytes:
        with self.open(address) as file:
            return bytes(file.read_at(stop - start, start))

    def write(self, address: str, chunks: Sequence[bytes | pa.Buffer]) -> None:
        with _replacing(address) as draft, draft.open("wb") as file:
            file.writelines(chunks)

    def copy(self, address: str, target: str) -> None:
        with _replacing(target) as draft:
            try:
                draft.hardlink_to(address)
            except OSError:  # another disk, or one without hard links
                shutil.copyfile(address, draft)

    def remove(self, address: str) -> None:
        Path(address).unlink(missing_ok=True)

    def remove_folder(self, address: str) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(address)


def flush(path: Path) -> None:
    """Or a power cut could take an old file away and leave this one, which replaces it, empty."""
    with path.open("rb") as file:
        os.fsync(file.fileno())


@contextmanager
def _replacing(address: str) -> Iterator[Path]:
    target = Path(address)
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}{DRAFT_SUFFIX}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        if target.exists():
            flush(draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno or errno.EIO, error.strerror, address) from None
    finally:
        with suppress(OSError):
            draft.unlink()
