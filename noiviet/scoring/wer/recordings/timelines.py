"""One side of a comparison as segments of recordings, whatever form it came in."""

from dataclasses import dataclass, field
from typing import Any

from noiviet.io.transcripts import Transcripts
from noiviet.io.transcripts.files import Records
from noiviet.io.transcripts.records import first_of
from noiviet.io.transcripts.timed import Segment


@dataclass(frozen=True, slots=True)
class Timeline:
    name: str
    form: str
    segments: list[Segment]
    records: Records = field(default_factory=dict)  # by a segment's `line`

    def fields(self, segment: Segment) -> dict[str, Any]:
        """What a segment can be grouped by."""
        own = {name: getattr(segment, name) for name in ("recording", "channel", "speaker", "label")}
        own |= {f"label{place}": part for place, part in enumerate(segment.label.split(","), 1)}
        return {name: value for name, value in own.items() if value} | self.records.get(segment.line, {})


def timeline_of(found: Transcripts, *, ids_are_recordings: bool) -> Timeline:
    """Lines in their order. A row with an `offset` has times, as in NeMo's manifests."""
    records = dict(enumerate(found.records.values(), 1))
    names = recording_names(found) if ids_are_recordings else []
    segments = []
    for line, text in enumerate(found.texts, 1):
        record = records.get(line, {})
        start = end = None
        match record:
            case {"offset": int() | float() as offset, "duration": int() | float() as duration} if names:
                start, end = offset, offset + duration
        speaker = str(record.get(first_of(["speaker"], list(record)) or "", ""))
        segments.append(Segment(line, text, start, end, names[line - 1] if names else "", speaker=speaker))
    return Timeline(found.name, found.form, segments, records)


def recording_names(found: Transcripts) -> list[str]:
    """What would name each line's recording: a field, or else its id."""
    for name in ("recording", "audio_filepath"):
        if found.records and all(record.get(name) for record in found.records.values()):
            return [str(record[name]) for record in found.records.values()]
    return found.ids
