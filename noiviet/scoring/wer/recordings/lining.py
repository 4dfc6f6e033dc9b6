"""From whole files to paired lines, each with its id and its groups."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from noiviet.io.transcripts import Transcripts
from noiviet.scoring.wer.groups import Grouping, Paired, groupings
from noiviet.scoring.wer.recordings.anchors import Anchors
from noiviet.scoring.wer.recordings.choices import with_choices
from noiviet.scoring.wer.recordings.cutting import cuts_of
from noiviet.scoring.wer.recordings.doubts import settled
from noiviet.scoring.wer.recordings.following import Cut, follow
from noiviet.scoring.wer.recordings.judge import Judge
from noiviet.scoring.wer.recordings.timelines import Timeline
from noiviet.scoring.wer.recordings.tracks import Track, timelines_of, tracks_of
from noiviet.scoring.wer.recordings.words import Word, doubt_ignored, words_in
from noiviet.scoring.wer.settings import ScoreSettings


def in_lines(sides: Sequence[Timeline | Transcripts], settings: ScoreSettings, group_by: list[str]) -> Paired:
    """The first side is the reference, whose segments are the lines wherever they can be."""
    timelines, judge = timelines_of(sides), Judge(settings)
    asked = groupings(group_by, [(it.name, map(it.fields, it.segments)) for it in timelines])
    lines = Paired([], [[] for _ in sides], [] if asked else None)
    for tracks in tracks_of(timelines):
        systems = _aligned(tracks, timelines, judge)
        words = [systems[0].reference.words, *(system.hypothesis.words for system in systems)]
        values = [_values(it, timelines[it.side], words[it.side]) for it in asked]
        wanted = {at for it, of in zip(asked, values, strict=True) for at in _changes(it, of, systems, judge)}
        places = [[cuts[0].ours, *(cut.theirs for cut in cuts)] for cuts in cuts_of(systems, wanted, judge)]
        for starts, ends in pairwise(places):
            spans = list(map(slice, starts, ends))
            ours, *others = (side[span] for side, span in zip(words, spans, strict=True))
            lines.ids.append(_id(ours, tracks[0]))
            lines.texts[0].append(" ".join(word.text for word in ours))
            for texts, theirs in zip(lines.texts[1:], others, strict=True):
                texts.append(" ".join(with_choices(ours, [word.text for word in theirs], judge)))
            if lines.groups is not None:
                lines.groups.append(
                    {
                        it.asked: _commonest(of[spans[it.side]] or of[: starts[it.side] + 1][-1:])
                        or it.value(timelines[0].fields(tracks[0][0]))
                        for it, of in zip(asked, values, strict=True)
                    }
                )
    return lines._replace(ids=list(_numbered(lines.ids)))


def _aligned(tracks: list[Track], timelines: list[Timeline], judge: Judge) -> list[Anchors]:
    hypotheses = [
        doubt_ignored(words_in(track, timeline), tracks[0], timeline.name)
        for track, timeline in zip(tracks[1:], timelines[1:], strict=True)
    ]
    return settled(words_in(tracks[0], timelines[0]), hypotheses, judge)


def _values(grouping: Grouping, timeline: Timeline, words: list[Word]) -> list[str]:
    """Each word's group."""
    values = []
    for segment, run in groupby(words, lambda word: word.segment):
        values += [grouping.value(timeline.fields(segment))] * len(list(run))
    return values


def _changes(grouping: Grouping, values: list[str], systems: list[Anchors], judge: Judge) -> Iterator[int]:
    """The places in the reference where another group begins."""
    changes = (at for at in range(1, len(values)) if values[at - 1] != values[at])
    if not grouping.side:
        yield from changes
        return
    system = systems[grouping.side - 1]
    backwards, cut = Anchors(system.hypothesis, system.reference), Cut(0, 0)
    for at in changes:
        cut = follow(backwards, at, cut, judge)
        yield cut.theirs


def _commonest(values: list[str]) -> str:
    return Counter(values).most_common(1)[0][0] if values else ""


def _id(words: list[Word], track: Track) -> str:
    """Where the line's first segment is: `talk A 1:02:03.50`, or its number in a file without times."""
    segment = words[0].segment if words else track[0]
    place = str(segment.line)
    if segment.start is not None:
        minutes, hundredths = divmod(round(100 * segment.start), 6000)
        place = f"{minutes // 60}:{minutes % 60:02}:{hundredths / 100:05.2f}"
    return " ".join(filter(None, (segment.recording, segment.channel, place)))


def _numbered(ids: list[str]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for name in ids:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"
