"""CTM and STM, with their rows rewritten in place."""

import re
from collections.abc import Iterator

from noiviet.io.transcripts import File
from noiviet.io.transcripts.timed import read_segments
from noiviet.io.transcripts.timed.segments import spread
from noiviet.pipelines.rewriting.passages import Passage, slots_of, text_of

_CELL = re.compile(r"(\S+)")
_START, _DURATION, _WORD, _CONFIDENCE = 2, 3, 4, 5


class Nist:
    def __init__(self, file: File, form: str) -> None:
        self.lines = file.lines
        self.rows_for = _ctm_rows if form == "ctm" else _stm_rows
        segments = read_segments(file, form)
        recordings = {name: at for at, name in enumerate(dict.fromkeys(it.recording for it in segments))}
        segments.sort(key=lambda segment: (recordings[segment.recording], segment.start))
        self.passages = list(filter(None, map(slots_of, segments)))

    def saved(self) -> str:
        rows = [[line] for line in self.lines]
        for passage in self.passages:
            at = passage[0].segment.line - 1
            rows[at] = list(self.rows_for(self.lines[at], passage))
        return "".join(f"{row}\n" for new_rows in rows for row in new_rows)


def _stm_rows(line: str, passage: Passage) -> Iterator[str]:
    yield (line.rstrip().removesuffix(passage[0].segment.text) + text_of(passage)).rstrip()


def _ctm_rows(line: str, passage: Passage) -> Iterator[str]:
    """A row holds no spaces, so `2,5 triệu` takes two, which share the span's time."""
    (slot,) = passage
    if not slot.item:
        return
    item, parts = slot.item, _CELL.split(line.rstrip())
    cells, words = parts[1::2], item.text.split()
    decimals = max(2, *(len(cells[at].partition(".")[2]) for at in (_START, _DURATION)))
    if item.confidence != slot.word.confidence and len(cells) > _CONFIDENCE:
        cells[_CONFIDENCE] = str(item.confidence)
    times = spread(words, item.start_time or 0, item.end_time or 0) if words else ()
    for word, (start, end) in zip(words, times, strict=True):
        if len(words) > 1 or item.end - item.start > 1:
            start, end = _rounded(start, item.start_time, decimals), _rounded(end, item.end_time, decimals)
            cells[_START], cells[_DURATION] = _seconds(start, decimals), _seconds(end - start, decimals)
        cells[_WORD] = word
        parts[1::2] = cells
        yield "".join(parts)


def _rounded(time: float, given: float | None, decimals: int) -> float:
    """A time that the file gave stays exact. One between two words is only as fine as the file's."""
    return time if round(time, 6) == given else round(time, decimals)


def _seconds(time: float, decimals: int) -> str:
    short = f"{time:.{decimals}f}"
    return short if float(short) == round(time, 6) else f"{time:.6f}".rstrip("0")
