"""Forms whose lines are not utterances. Their times, ids and markup must never be taken for words."""

import re

from noiviet.io.clips import AUDIO_SUFFIXES
from noiviet.io.transcripts.files import most

_CLOCK = r"\d+:\d\d(?::\d\d)?"
_TIMES = r"(?:\d+[.,]\d+\s+\d+(?:[.,]\d+)?|\d+\s+\d+[.,]\d+)"
_CHANNEL = r"\S+\s+(?:\d\d?|[A-Z]|NA)"

_BY_OPENING = {
    "WebVTT": r"WEBVTT",
    "SRT": rf"(?:\d+\s+)?{_CLOCK}[,.]\d+ *-->",
    "ASS subtitles": r"\[Script Info\]",
    "SBV subtitles": rf"{_CLOCK}\.\d+,{_CLOCK}\.\d+",
    "a Praat TextGrid": r'File type = "ooTextFile',
    "an HTK label file": r"#!MLF!#",
    "XML or HTML": r"(?i:<\?xml|<!doctype|<html|<table|<tt\b)",
    "RTF": r"\{\\rtf",
    "a Markdown table": r"(?:.*\n){1,3}[| :]*---[- :]*\|",
    "one JSON document": r"[\[{] *(?:\n|\Z)"
    r"""|\[\s*(?:\{\s*["']|\[\s*[\[{"\d]|"[^"\n]*"\s*(?:,\s*"|\]\s*\Z))""",
}
_BY_MOST_LINES = {
    "RTTM": rf"SPEAKER\s+{_CHANNEL}\s+{_TIMES}",
    "CTM": rf"{_CHANNEL}\s+{_TIMES}\s+\S+(?:\s+(?:[\d.,e-]+|NA)(?:\s+\S+){{0,2}})?$",
    "STM": rf"{_CHANNEL}\s+\S+\s+{_TIMES}(?:\s|$)",
    "Kaldi's list of segments": rf"\S+\s+\S*[\d_]\S*\s+{_TIMES}$",
    "a list of audio files": rf"(?:\S+\s+)?[^\s|,;]+\.(?:{'|'.join(AUDIO_SUFFIXES)})$",
    "text with time stamps": rf"(?:\S+\s+)?\d+\.\d+\t\d+\.\d+\t"
    rf"|[\[(](?:{_CLOCK}[.,]\d|\d+:\d\d:\d\d|[\d.]+s -)"
    rf"|\[{_CLOCK} *(?:\]|-)|{_CLOCK}[.,]\d+ *-->",
}
_LONGEST_LOOK = 300  # characters of a line, which keeps the patterns quick


def unread_form(sample: list[str]) -> str | None:
    """The name of the form that these first lines are in, if it is one of those."""
    lines = [line.strip()[:_LONGEST_LOOK] for line in sample if not line.startswith(";;")]
    opening = "\n".join(lines[:5])
    forms = [form for form, pattern in _BY_OPENING.items() if re.match(pattern, opening)]
    forms += [form for form, pattern in _BY_MOST_LINES.items() if most(map(re.compile(pattern).match, lines))]
    return next(iter(forms), None)
