"""Matching the recordings and channels of several files by name."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence

from noiviet.errors import NoivietError
from noiviet.io.clips import clip_id
from noiviet.io.transcripts import Transcripts
from noiviet.io.transcripts.ids import some_ids
from noiviet.io.transcripts.timed import Segment
from noiviet.scoring.wer.recordings.timelines import Timeline, recording_names, timeline_of

logger = logging.getLogger(__name__)

Track = list[Segment]  # of one channel, in the order of speech


def timelines_of(sides: Sequence[Timeline | Transcripts]) -> list[Timeline]:
    """An untimed file's ids name recordings if the other side has them, and do more than count lines."""
    names = [
        list(_recordings(side) if isinstance(side, Timeline) else map(clip_id, recording_names(side)))
        for side in sides
    ]

    def are_recordings(ours: list[str], at: int) -> bool:
        other = 0 if at else 1
        theirs = names[other]
        if set(ours).isdisjoint(theirs):
            return False
        is_repeated = any(len(set(each)) < len(each) for each in (ours, theirs))
        is_reordered = set(ours) == set(theirs) and ours != theirs
        return isinstance(sides[other], Timeline) or is_repeated or is_reordered

    return [
        side if isinstance(side, Timeline) else timeline_of(side, ids_are_recordings=are_recordings(ours, at))
        for at, (side, ours) in enumerate(zip(sides, names, strict=True))
    ]


def tracks_of(timelines: Sequence[Timeline]) -> Iterator[list[Track]]:
    """For each channel of each of the reference's recordings, what every side has there."""
    reference, *others = timelines
    ours = _recordings(reference)
    theirs = [_matched(reference, ours, other) for other in others]
    for name, segments in ours.items():
        sides = [segments, *(recordings.get(name, []) for recordings in theirs)]
        channels = [_channels(side) for side in sides]
        if any("" in side for side in channels) or all(len(side) < 2 for side in channels):
            yield list(map(_in_order, sides))  # a side without channels has them mixed
            continue
        for other, found in zip(others, channels[1:], strict=True):
            if found:
                _check(f"channels of {segments[0].recording}", reference, channels[0], other, found)
        for channel in channels[0]:
            yield [_in_order(side.get(channel, [])) for side in channels]


def _recordings(timeline: Timeline) -> dict[str, Track]:
    found = defaultdict(list)
    for segment in timeline.segments:
        found[segment.recording].append(segment)
    short = {clip_id(name): segments for name, segments in found.items()}
    return short if len(short) == len(found) else found


def _channels(segments: Track) -> dict[str, Track]:
    found = defaultdict(list)
    for segment in segments:
        found[segment.channel.upper()].append(segment)
    return found


def _matched(reference: Timeline, ours: dict[str, Track], other: Timeline) -> dict[str, Track]:
    if len(ours) > 1 and not any(segment.text or segment.recording for segment in other.segments):
        logger.warning("%s is empty, so every word counts as deleted", other.name)
        return {}
    theirs = _recordings(other) or {"": []}  # nothing at all was heard
    if "" not in ours and "" not in theirs:
        _check("recordings", reference, ours, other, theirs)
        return theirs
    for named, names, unnamed in ((reference, ours, other), (other, theirs, reference)):
        if len(names) > 1:
            raise NoivietError(
                f"{named.name} has {len(names):,} recordings ({some_ids(list(names))}), "
                f"but {unnamed.name} names none of them; start its lines with their names, "
                "or score one recording at a time"
            )
    return dict(zip(ours, theirs.values(), strict=False))


def _check(
    what: str, reference: Timeline, ours: dict[str, Track], other: Timeline, theirs: dict[str, Track]
) -> None:
    """CTM has no way to list a recording in which nothing was heard, so only it may lack one."""
    if extra := [name for name in theirs if name not in ours]:
        raise NoivietError(
            f"{other.name} has {what} that {reference.name} lacks: {some_ids(extra)}; "
            f"it has {some_ids(list(ours))}"
        )
    if missing := [name for name in ours if name not in theirs]:
        problem = f"{other.name} is missing {what} that {reference.name} has: {some_ids(missing)}"
        if other.form != "ctm":
            raise NoivietError(problem)
        logger.warning("%s; their words count as deleted", problem)


def _in_order(segments: Track) -> Track:
    """Rows that name their recording may come in any order. Cues keep theirs, since a clock can restart."""
    if all(segment.recording and segment.start is not None for segment in segments):
        return sorted(segments, key=lambda segment: segment.start or 0)
    return segments
