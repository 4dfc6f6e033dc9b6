"""A stretch of one speaker's words, with its times."""

import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Segment:
    line: int  # in its file; in JSON, its number among the segments
    text: str  # without markup
    start: float | None  # seconds
    end: float | None
    recording: str = ""
    channel: str = ""
    speaker: str = ""
    opens_turn: bool = False  # as a dash does, which shows a new speaker but names none
    confidence: float | None = None


def words_of(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "").split()
