"""New subtitles from timed words, in cues that are easy to read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from noiviet.errors import NoivietError
from noiviet.io.transcripts.timed.markup import escaped
from noiviet.pipelines.rewriting.passages import Utterance, own_times

LINE_LENGTH = 42  # characters; a cue has one line or two
SHORTEST, LONGEST = 1.0, 7.0  # seconds on screen
# How good a place to break is. A second of silence adds one, and being off the middle takes up to a half.
BREAK_AFTER = {".": 1.0, "?": 1.0, "!": 1.0, "…": 1.0, ",": 0.2, ";": 0.3, ":": 0.3}


class Caption(NamedTuple):
    start: float
    end: float
    text: str


def captions_of(name: str, utterances: Sequence[Utterance], form: str) -> list[Caption]:
    if len(recordings := list(dict.fromkeys(it.first.segment.recording for it in utterances))) > 1:
        raise NoivietError(
            f"{name} has {recordings[0]} and {recordings[1]}, but subtitles are of one recording"
        )
    if any(utterance.first.word.start is None for utterance in utterances):
        raise NoivietError(f"{name} has no times to make subtitles from")
    captions = []
    for utterance in utterances:
        speaker = " ".join(utterance.first.speaker.split())
        voice = f"<v {escaped(speaker, form)}>" if speaker and form == "vtt" else ""
        cues = (cue for items in _by_segment(utterance) for cue in _cues(items))
        captions += [cue._replace(text=voice + escaped(cue.text, form)) for cue in cues]
    captions.sort(key=lambda caption: caption.start)
    limits = [*(caption.start for caption in captions[1:]), float("inf")]
    return [
        caption._replace(end=max(caption.end, min(caption.start + SHORTEST, limit)))
        for caption, limit in zip(captions, limits, strict=False)
    ]


def composed(captions: Iterable[Caption], form: str) -> str:
    from webvtt import Timestamp

    blocks = ["WEBVTT\n"] if form == "vtt" else []
    for number, (start, end, text) in enumerate(captions, 1):
        times = f"{Timestamp.from_seconds(start)} --> {Timestamp.from_seconds(end)}"
        heading = times if form == "vtt" else f"{number}\n{times.replace('.', ',')}"
        blocks.append(f"{heading}\n{text}\n")
    return "".join(f"{block}\n" for block in blocks)


def unlike_a_number(text: str) -> str:
    """Some libraries take a cue's last line for the next cue's number if it is only digits, and drop it."""
    above, _, last = text.rpartition("\n")
    return f"{above} {last}" if above and last.isdecimal() else text


def _by_segment(utterance: Utterance) -> Iterator[list[Caption]]:
    """The items with their times, cut where the recognizer cut them, unless it did so at every word."""
    times = list(own_times(utterance.words))
    items: list[Caption] = []
    last = utterance.places[0].passage
    for item in filter(lambda item: item.text, utterance.written.words):
        passage = utterance.places[item.start].passage
        if items and passage is not last and len(passage) + len(last) > 2:
            yield items
            items = []
        items.append(Caption(times[item.start][0], times[item.end - 1][1], item.text))
        last = passage
    if items:
        yield items


def _cues(items: list[Caption]) -> Iterator[Caption]:
    """An item is never cut, so a number stays with its unit."""
    start, end = items[0].start, max(item.end for item in items)
    ends = list(accumulate(len(item.text) + 1 for item in items))
    is_brief = end - start <= LONGEST
    if len(items) == 1 or (is_brief and ends[-1] - 1 <= LINE_LENGTH):
        yield Caption(start, end, _line(items))
        return
    scores = {at: _score(*pair, ends[at - 1] / ends[-1]) for at, pair in enumerate(pairwise(items), 1)}
    fitting = [at for at in scores if max(ends[at - 1], ends[-1] - ends[at - 1]) - 1 <= LINE_LENGTH]
    if is_brief and fitting:
        at = max(fitting, key=scores.__getitem__)
        yield Caption(start, end, unlike_a_number(f"{_line(items[:at])}\n{_line(items[at:])}"))
    else:
        margin = len(items) // 6  # which keeps a long talk from being cut one cue at a time
        at = max(range(margin + 1, len(items) - margin), key=scores.__getitem__)
        yield from _cues(items[:at])
        yield from _cues(items[at:])


def _score(before: Caption, after: Caption, share: float) -> float:
    return BREAK_AFTER.get(before.text[-1], 0) + max(after.start - before.end, 0) - abs(share - 0.5)


def _line(items: list[Caption]) -> str:
    return " ".join(item.text for item in items)
