"""Forms whose words have times: subtitles, NIST's CTM and STM, and Whisper's JSON."""

import re

from noiviet.io.transcripts.files import File
from noiviet.io.transcripts.timed import nist, subtitles, whisper
from noiviet.io.transcripts.timed.segments import Segment
from noiviet.io.transcripts.unread import unread_form

__all__ = ["TIMED_FORMS", "Segment", "form_with_times", "read_segments", "timed_form"]

TIMED_FORMS = ("srt", "vtt", "ctm", "stm", "whisper")

_BY_NAME = {"SRT": "srt", "WebVTT": "vtt", "CTM": "ctm", "STM": "stm", "one JSON document": "whisper"}
_CUE_TIMES = re.compile(r"\s*\d+:[\d:.,]+ *-+> *\d+:[\d:.,]+\s*$")


def timed_form(file: File) -> str | None:
    """The content decides. The name speaks for a file that is too damaged to tell."""
    if form := _BY_NAME.get(unread_form(file.sample) or ""):
        return form
    if whisper.is_document(file):
        return "whisper"
    if file.suffix[1:] in TIMED_FORMS:
        return file.suffix[1:]
    return "srt" if any(map(_CUE_TIMES.match, file.sample)) else None


def form_with_times(file: File, given: str = "auto") -> str | None:
    """For a reader that takes any form. Files that are read together often differ, so each tells its own."""
    form = None if given == "text" else timed_form(file) or given
    if form == "whisper" != given and (given == "jsonl" or not whisper.is_recognizers(file)):
        return None
    return form if form in TIMED_FORMS else None


def read_segments(file: File, form: str) -> list[Segment]:
    """In the file's order. A line of a cue, a row of CTM or STM, or Whisper's word or segment is one."""
    if form in ("ctm", "stm"):
        return nist.read_ctm(file) if form == "ctm" else nist.read_stm(file)
    if form == "whisper":
        return list(whisper.in_words(whisper.read_whisper(file)))
    return [line.segment for cue in subtitles.read_cues(file, form) for line in cue.lines if not line.repeats]
