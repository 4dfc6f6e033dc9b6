"""Transcripts in the spoken side's form, and users' own files of them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from noiviet.io.locations import Location
from noiviet.io.transcripts import OUTPUT_FIELDS, TEXT_FIELDS, Fields, File, read_rows
from noiviet.normalizers.text.characters import fold
from noiviet.normalizers.text.syllables import place_tone

_NOT_SAID = re.compile(r"<[^<>\s]+>|\[[^\[\]\s]+\]")  # <unk>, [noise]
_WORD = re.compile(r"[^\W_]+")


def tidy(transcript: str) -> str:
    """Lower-case NFC words with single spaces, no marks, and tones placed as on the spoken side."""
    return " ".join(map(_place_tone, _WORD.findall(fold(_NOT_SAID.sub(" ", transcript)).lower())))


_place_tone = lru_cache(maxsize=1 << 15)(place_tone)


def own_transcripts(place: Location, ids: Sequence[str], limit: int | None) -> dict[str, str]:
    """A user's file of transcripts, by id. `ids` are those of the whole test split."""
    file = File(str(place), place.read_bytes(), Fields(["transcript", *OUTPUT_FIELDS, *TEXT_FIELDS]))
    found, known = read_rows(file, ids[:limit], ids), set(ids)
    texts: dict[str, str] = {}
    for line, row_id, text in zip(found.lines, found.ids, map(tidy, found.texts), strict=True):
        if row_id not in known:
            raise file.error(line, f"{row_id[:40]!r} is not the id of a row in the test split")
        if texts.setdefault(row_id, text) != text:
            raise file.error(line, f"{row_id} already has another transcript")
    return texts
