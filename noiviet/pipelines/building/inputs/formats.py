"""What kind of file a source is, going mostly by its first bytes, and how to open it."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import pyarrow as pa

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.io.texts import check_is_text

HEAD_BYTES = 1 << 16
FEWEST_TABLE_ROWS = 5
READ_BYTES = 1 << 20  # decoders ask for a few kilobytes at a time, and in `gs://` each read is a request
DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9]": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": lambda file: pa.CompressedInputStream(file, "zstd"),
}
UNSUPPORTED_TEXT = {
    r"\[\s*\{": "is one JSON array: write a record a line (for mongoexport, leave out --jsonArray)",
    r"(?i)<!doctype html|<html": "is a web page, not text: if you downloaded it, the download failed",
}
JSON_SUFFIX = re.compile(r"\.(json|jsonl|ndjson)(\.\w+)?$", re.IGNORECASE)
TABLE_SUFFIX = re.compile(r"\.[ct]sv(\.\w+)?$", re.IGNORECASE)


class Format(Enum):
    TEXT = auto()
    JSON_LINES = auto()
    PARQUET = auto()


@dataclass(frozen=True, slots=True)
class FileLayout:
    format: Format
    decompressor: bytes | None = None  # its key in `DECOMPRESSORS`
    recoded_from: str | None = None  # its encoding, unless it is UTF-8 with line feeds

    @property
    def is_splittable(self) -> bool:
        return not self.decompressor and not self.recoded_from

    def stream(self, file: pa.NativeFile) -> io.BufferedReader:
        """The file's text as UTF-8 bytes."""
        raw = file if self.is_splittable else io.BufferedReader(file, READ_BYTES)
        raw = DECOMPRESSORS[self.decompressor](raw) if self.decompressor else raw
        return io.BufferedReader(_Recoder(raw, self.recoded_from) if self.recoded_from else raw, HEAD_BYTES)


class _Recoder(io.RawIOBase):
    def __init__(self, raw: Any, encoding: str) -> None:
        self._text = io.TextIOWrapper(raw, encoding, errors="replace")
        self._ready = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._ready.readinto(buffer):
            return count
        # What could not be decoded stays undecodable, so that its line is rejected.
        self._ready = io.BytesIO(self._text.read(HEAD_BYTES).encode().replace("\ufffd".encode(), b"\xff"))
        return self._ready.readinto(buffer)


def layout_of(location: Location, file: pa.NativeFile, encoding: str) -> FileLayout:
    head = file.read_at(min(HEAD_BYTES, file.size()), 0)
    if head.startswith(b"PAR1"):
        return FileLayout(Format.PARQUET)
    decompressor = next((start for start in DECOMPRESSORS if re.match(start, head)), None)
    if decompressor:
        with location.open() as copy:  # a stream closes its file
            head = FileLayout(Format.TEXT, decompressor).stream(copy).read(HEAD_BYTES)
    check_is_text(location, head)
    text = head.decode(encoding, "replace").lstrip("\ufeff \t\r\n")
    problems = [problem for start, problem in UNSUPPORTED_TEXT.items() if re.match(start, text)]
    if TABLE_SUFFIX.search(location.name) or _has_columns(text):
        problems.append("is a table: save its text column as plain text, JSON Lines or Parquet")
    if "\0\0" not in text and text.count("\0") > len(text) // 8:
        problems.append(f"is not {encoding} text: if it is UTF-16, pass --encoding utf-16")
    if problems:
        raise NoivietError(f"{location} {problems[0]}")
    is_plain = encoding == "utf-8" and ("\n" in text or "\r" not in text)
    is_json = re.match(r'\{\s*"', text) or JSON_SUFFIX.search(location.name)
    return FileLayout(
        Format.JSON_LINES if is_json else Format.TEXT, decompressor, None if is_plain else encoding
    )


def _has_columns(text: str) -> bool:
    """Whether every line has a tab inside it, as numbered sentences and exported sheets do."""
    tabs = ["\t" in line.strip() for line in text.splitlines()[:-1] if line.strip()]
    return len(tabs) >= FEWEST_TABLE_ROWS and all(tabs) and not text.startswith("{")


@contextmanager
def reading(location: Location) -> Iterator[pa.NativeFile]:
    """Opens a file, and names it in whatever a decompressor or the Parquet reader complains of."""
    with location.open() as file:
        try:
            yield file
        except UnicodeError as error:
            raise NoivietError(f"{location} is not in the encoding given: {error}") from None
        except (EOFError, OSError, zlib.error, lzma.LZMAError, pa.ArrowInvalid) as error:
            if isinstance(error, ConnectionError) or getattr(error, "errno", None):
                raise  # the disk's or the network's fault, not the file's
            cause = str(error).splitlines()[0]
            raise NoivietError(f"{location} is cut short or damaged: download it again ({cause})") from None
