"""A user's small text file, read whole, and the files that only pass for text."""

import json
import re
from typing import Any

from noiviet.errors import NoivietError, expecting_utf8

_NOT_TEXT = {
    rb"PK\x03\x04": "is a zip archive, a spreadsheet or a document: unpack it, or save it as text, first",
    rb"\xd0\xcf\x11\xe0": "is an Excel or Word file: save it as text first",
    rb"7z\xbc\xaf": "is a 7z archive: unpack it first",
    rb"Rar!\x1a": "is a RAR archive: unpack it first",
    rb"(?s).{257}ustar(?:\0|  \0)": "is a tar archive: unpack it first",
    rb"\x1f\x8b": "is compressed with gzip: unpack it first",
    rb"%PDF-": "is a PDF document: save it as text first",
    rb"PAR1\x15": "is Parquet, perhaps compressed: unpack it, or save it as text, first",
    rb"(?s)\x6d\xe2\x99\x81|.{4}[\x02\x07]_id\0": "is a MongoDB dump: restore it, then use mongoexport",
}


def check_is_text(name: object, head: bytes) -> None:
    for signature, problem in _NOT_TEXT.items():
        if re.match(signature, head):
            raise NoivietError(f"{name} {problem}")


def lines_of(name: object, content: bytes) -> list[str]:
    """However the lines end. Unlike `splitlines`, this does not part one at U+2028."""
    check_is_text(name, content)
    with expecting_utf8(name):
        # UTF-16 without its mark would decode, but for this. Files that were joined keep all their marks.
        text = content.replace(b"\0", b"\xff").decode().replace("\ufeff", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\n").split("\n") if text else []


def parse_json(text: str, place: object, expected: str = "value") -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        problem = f"{error.msg}, in line {error.lineno}" if "\n" in text else error.msg
    except RecursionError:
        problem = "it is nested too deeply"
    except ValueError:
        problem = "a number has too many digits"
    raise NoivietError(f"{place}: not one JSON {expected} ({problem})")
