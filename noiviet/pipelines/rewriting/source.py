"""The input, as it arrives. Telling its format must not hold up a live recognizer's lines."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import PurePath

from noiviet.errors import NoivietError, expecting_utf8

ENCODING = "utf-8-sig"
PIECE_BYTES = 1 << 20
OPENING_LENGTH = 2000

_MAY_HAVE_FORMAT = re.compile(r"[\d_{\t|]|WEBVTT|<\?")
_TELLS_NOTHING = re.compile(r"(?:\s*;;.*\n)*(?:\s*[01]\s*\n)?")  # CTM's comments, and SRT's first number
_IS_SPEECH = re.compile(r"""(?![\[{]\s*["{])(?:\S*[^\0-\x7f]\S*\s|.*?[^\W\d_] +[^\W\dA-Z_])""")
_CUE_TIMES = re.compile(r"^ *\d+:[\d:.,]+ *--> *\d+:[\d:.,]+ *$", re.MULTILINE)


class Source:
    """It can be read once, in one of three ways."""

    def __init__(self, name: str, stream: io.BufferedIOBase) -> None:
        self.name = name
        self.pieces = self._decoded(stream)  # which may end anywhere

    def batches(self) -> Iterator[list[str]]:
        """The lines that have come since the last batch."""
        unfinished: list[str] = []
        for piece in self.pieces:
            ended, newline, rest = piece.rpartition("\n")
            if newline:
                yield "".join([*unfinished, ended]).split("\n")
                unfinished = []
            unfinished.append(rest)
        if last := "".join(unfinished):
            yield [last]

    def whole(self) -> bytes:
        return "".join(self.pieces).encode()

    def tell_format(self, text_field: str | None) -> str:
        head = self._head()
        is_named_text = PurePath(self.name).suffix.lower() in ("", ".txt")
        if is_named_text and not _MAY_HAVE_FORMAT.search(head, 0, OPENING_LENGTH):
            found = "text"  # which spares speech the import of the readers
        else:
            from noiviet.pipelines.rewriting.formats import format_of

            found = format_of(self.name, head, text_field)
        if found == "text":
            self.pieces = self._without_cues(self.pieces)
        return found

    def _head(self) -> str:
        """Its first whole lines, or the start of one that can only be speech. They are still to be read."""
        head = ""
        for piece in self.pieces:
            head += piece
            telling = _TELLS_NOTHING.sub("", head, 1)
            if "\n" in telling or _IS_SPEECH.match(telling, 0, OPENING_LENGTH):
                self.pieces = chain([head], self.pieces)
                return head[: head.rfind("\n")] if "\n" in telling.lstrip() else head
        self.pieces = iter([head])
        return head

    def _decoded(self, stream: io.BufferedIOBase) -> Iterator[str]:
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(ENCODING)(), translate=True)
        with expecting_utf8(self.name):
            while data := stream.read1(PIECE_BYTES):
                yield decoder.decode(data)
            yield decoder.decode(b"", final=True)

    def _without_cues(self, pieces: Iterator[str]) -> Iterator[str]:
        line = 1
        for piece in pieces:
            if "-->" in piece and (times := _CUE_TIMES.search(piece)):
                line += piece.count("\n", 0, times.start())
                raise NoivietError(f"{self.name}, line {line}: a cue's times among sentences; give --format")
            line += piece.count("\n")
            yield piece
