"""Timed words are shown in passages, but written in utterances, which only a pause or a new speaker ends."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, Protocol

from noiviet.io.transcripts.timed.segments import Segment, spread, words_of
from noiviet.pipelines.rewriting.events import events_in
from noiviet.schemas.items import HeardWord, Item, Written


@dataclass(slots=True, eq=False)
class Slot:
    """A word's place in a file."""

    word: HeardWord  # with its segment's times, if it has none of its own
    segment: Segment
    speaker: str
    opens_turn: bool = False
    item: Item | None = None  # what is shown here; of a span's words, only one shows it

    @property
    def text(self) -> str:
        return self.item.text if self.item else ""


Passage = list[Slot]  # a cue, a segment or a row


class Timed(Protocol):
    """A file whose words have times."""

    passages: list[Passage]  # in the order of speech

    def saved(self) -> str:
        """The file again, with what its slots show."""


class Place(NamedTuple):
    slot: Slot
    passage: Passage


@dataclass(slots=True)
class Utterance:
    places: list[Place] = field(default_factory=list)
    written: Written = field(default_factory=lambda: Written([]))

    @property
    def words(self) -> list[HeardWord]:
        return [place.slot.word for place in self.places]

    @property
    def first(self) -> Slot:
        return self.places[0].slot

    def fill(self, written: Written) -> None:
        self.written = written
        for item in written.words:
            _home(self.places[item.start : item.end]).item = item


def _home(places: list[Place]) -> Slot:
    """A span is shown where it begins, unless that would leave a later passage blank and need not."""
    first = places[0]
    if first.passage is places[-1].passage or first.slot is first.passage[0]:
        return first.slot
    covered = {place.slot for place in places}
    whole = (slot for slot, passage in places if slot is passage[0] and passage[-1] in covered)
    return next(whole, first.slot)


def slots_of(segment: Segment) -> Passage:
    words = (
        HeardWord(text, segment.start, segment.end, segment.confidence) for text in words_of(segment.text)
    )
    return [
        Slot(word, segment, segment.speaker, segment.opens_turn and not at) for at, word in enumerate(words)
    ]


def text_of(slots: Iterable[Slot]) -> str:
    return " ".join(filter(None, (slot.text for slot in slots)))


def utterances_of(passages: Iterable[Passage], pause: float) -> list[Utterance]:
    """Each channel of a recording is followed by itself, since people talk over each other."""
    utterances: list[Utterance] = []
    channels: dict[tuple[str, str], tuple[Utterance, Slot]] = {}  # with the last word said on each
    latest: dict[str, Slot] = {}  # on any channel of a recording
    for passage in passages:
        is_speech = len(events_in([slot.word for slot in passage])) < len(passage)
        for slot in passage:
            recording, channel = slot.segment.recording, slot.segment.channel
            utterance, last = channels.get((recording, channel), (None, slot))
            if not utterance or not _goes_on(last, slot, latest[recording], pause):
                utterances.append(utterance := Utterance())
            utterance.places.append(Place(slot, passage))
            said = (
                slot if is_speech or len(utterance.places) == 1 else last
            )  # so that music counts as a pause
            channels[recording, channel], latest[recording] = (utterance, said), said
    return utterances


def _goes_on(last: Slot, slot: Slot, latest: Slot, pause: float) -> bool:
    if slot.opens_turn or slot.speaker != last.speaker:
        return False
    if slot.word.start is None or last.word.start is None or last.word.end is None:
        return True
    was_answered = (
        latest.segment.channel != slot.segment.channel and (latest.word.start or 0) >= last.word.end
    )
    return not was_answered and last.word.start <= slot.word.start <= round(last.word.end + pause, 6)


def own_times(words: Iterable[HeardWord]) -> Iterator[tuple[float, float]]:
    for (start, end), sharing in groupby(words, lambda word: (word.start or 0, word.end or 0)):
        yield from spread([word.text for word in sharing], start, end)
