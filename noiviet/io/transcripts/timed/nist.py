"""NIST's forms: CTM has a word on each row, and STM an utterance."""

import math
import re
import sys
from collections.abc import Iterator

from noiviet.io.transcripts.files import File
from noiviet.io.transcripts.timed.segments import Segment

_SILENCES = {"<sil>", "<eps>", "<blank>", "<b>", "!sil", "sil", "[sil]"}
_NOT_GIVEN = {"", "NA", "<NA>", "-"}
_STM_LABEL = re.compile(r"<([^<>\s]*,[^<>\s]*|[oO]|NA)>(?:\s+|$)")  # <o,f0,female>, unlike <unk>


def read_ctm(file: File) -> list[Segment]:
    """`talk 1 0.50 0.25 xin 0.98`, and perhaps the word's type and speaker. A silence has no text."""
    segments = []
    for number, line in _rows(file):
        if not 5 <= len(cells := line.split()) <= 8:
            raise file.error(number, "expected a recording, a channel, a start, a duration and one word")
        recording, channel, start, duration, word, sureness, _, speaker = cells + [""] * (8 - len(cells))
        recording, word, speaker = map(sys.intern, (recording, word, speaker))  # each has many rows
        if word.upper() == "<ALT_BEGIN>":
            raise file.error(number, "alternations are not read in CTM; keep one form, or give them in STM")
        begins = _seconds(file, number, start, "start")
        ends = round(begins + _seconds(file, number, duration, "duration"), 6)
        confidence = None if sureness in _NOT_GIVEN else _number(file, number, sureness, "confidence")
        text = "" if word.lower() in _SILENCES else word
        speaker = "" if speaker in _NOT_GIVEN else speaker
        segments.append(Segment(number, text, begins, ends, recording, channel, speaker, False, confidence))
    return segments


def read_stm(file: File) -> list[Segment]:
    """`talk 1 lan 0.50 2.75 <o,f0,female> xin chào`. The label and the text may be missing."""
    segments = []
    for number, line in _rows(file):
        if len(cells := line.rstrip().split(maxsplit=5)) < 5:
            raise file.error(number, "expected a recording, a channel, a speaker, a start, an end and a text")
        recording, channel, speaker, start, end, text, *_ = *cells, ""
        begins, ends = _seconds(file, number, start, "start"), _seconds(file, number, end, "end")
        if ends < begins:
            raise file.error(number, "the segment ends before it starts")
        found = _STM_LABEL.match(text)
        text, label = (text[found.end() :], found[1]) if found else (text, "")
        label = "" if label in _NOT_GIVEN else label
        segments.append(Segment(number, text, begins, ends, recording, channel, speaker, label=label))
    return segments


def _rows(file: File) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in file.filled() if not line.lstrip().startswith(";;"))


def _seconds(file: File, line: int, cell: str, name: str) -> float:
    if (seconds := _number(file, line, cell, name)) < 0:
        raise file.error(line, f"the {name} is {cell}, which is negative")
    return seconds


def _number(file: File, line: int, cell: str, name: str) -> float:
    try:
        number = float(cell)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise file.error(line, f"the {name} is {cell[:40]!r}, not a number such as 0.25")
    return number
