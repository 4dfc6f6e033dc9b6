"""Whisper's JSON, with its texts and its lists of words rewritten."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from noiviet.errors import NoivietError
from noiviet.io.transcripts import File
from noiviet.io.transcripts.timed import whisper
from noiviet.io.transcripts.timed.segments import words_of
from noiviet.io.transcripts.timed.whisper import CONFIDENCES, WORD_LISTS, WORD_TEXTS, Record, first_key
from noiviet.pipelines.rewriting.passages import Passage, Slot, slots_of, text_of
from noiviet.schemas.items import HeardWord


class Whisper:
    def __init__(self, file: File, form: str) -> None:
        document = whisper.read_whisper(file)
        self.root, self.records = document.root, document.records
        self.passages = list(map(slots_of, document.segments))
        self.holders = list(zip(document.records, self.passages, strict=True))  # of a text, and of its words
        places = [f"{file.name}, segment {segment.line}" for segment in document.segments]
        if isinstance(self.root, dict) and not any(record is self.root for record in document.records):
            self.holders.append((self.root, [slot for passage in self.passages for slot in passage]))
            places.append(file.name)
        self.word_lists = [
            WordList(holder[name], slots, place)
            for (holder, slots), place in zip(self.holders, places, strict=True)
            for name in WORD_LISTS
            if holder.get(name)
        ]
        second = next(iter(file.sample[1:]), "")
        self.indent = second[: len(second) - len(second.lstrip())] or None

    def saved(self) -> str:
        for holder, slots in self.holders:
            if isinstance(holder.get("text"), str):
                holder["text"] = _spaced_like(holder["text"], text_of(slots))
        for words in self.word_lists:
            words.records[:] = list(words.rewritten())
        if all("timestamp" in it for it in self.records) and all(len(it) < 2 for it in self.passages):
            self.records[:] = list(_merged_chunks(self.records, self.passages))
        return json.dumps(self.root, ensure_ascii=False, indent=self.indent) + "\n"


class WordList:
    """It gives the slots their times. Its words may lack the text's marks, or be cut at other places."""

    def __init__(self, records: object, slots: Passage, place: str) -> None:
        self.records = whisper.objects_in(records, f"{place}: its words are not a list of objects")
        places = [f"{place}, word {number}" for number in range(1, len(self.records) + 1)]
        texts = [whisper.text_of(it, WORD_TEXTS, at) for it, at in zip(self.records, places, strict=True)]
        # Each group is a word of the text with the records that begin in it, and any words that begin none.
        self.groups: list[tuple[Passage, list[Record]]] = []
        owned: dict[int, list[int]] = {}
        for number, owner in enumerate(_owners(texts, [slot.word.text for slot in slots], place)):
            owned.setdefault(owner, []).append(number)
        for at, slot in enumerate(slots):
            if at in owned or not at:
                self.groups.append(([], [self.records[number] for number in owned.get(at, [])]))
            self.groups[-1][0].append(slot)
            before = slots[at - 1] if at and slots[at - 1].segment is slot.segment else None
            _time(slot, before, [(self.records[number], places[number]) for number in owned.get(at, [])])

    def rewritten(self) -> Iterator[Record]:
        for slots, records in self.groups:
            items = [slot.item for slot in slots if slot.item and slot.text]
            if all(slot.text == slot.word.text for slot in slots):
                yield from records
            elif items and records:
                first = records[0]
                name, sureness = first_key(first, WORD_TEXTS) or "", first_key(first, CONFIDENCES) or ""
                changes = {"start": items[0].start_time, "end": items[-1].end_time}
                changes[sureness] = min(
                    (it.confidence for it in items if it.confidence is not None), default=None
                )
                known = {key: value for key, value in changes.items() if first.get(key) is not None}
                yield first | known | {name: _spaced_like(first[name], text_of(slots))}


def _merged_chunks(chunks: list[Record], passages: list[Passage]) -> Iterator[Record]:
    """Transformers gives word times as a chunk for each word, so a span's chunks become one."""
    for chunk, slots in zip(chunks, passages, strict=True):
        item = slots[0].item if slots else None
        if item and item.text and item.end - item.start > 1:
            yield chunk | {"timestamp": [item.start_time, item.end_time]}
        elif not slots or slots[0].text:
            yield chunk


def _owners(texts: list[str], words: list[str], place: str) -> list[int]:
    """For each of a list's texts, the word that it begins in."""
    texts = ["".join(words_of(text)) for text in texts]
    if "".join(texts) != "".join(words):
        texts, words = (["".join(filter(str.isalnum, it.lower())) for it in each] for each in (texts, words))
    if "".join(texts) != "".join(words):
        raise NoivietError(f"{place}: its list of words does not spell its text; remove or mend the list")
    ends = list(accumulate(map(len, words)))
    return [
        min(bisect_right(ends, start), len(words) - 1)
        for start in accumulate(map(len, texts[:-1]), initial=0)
    ]


def _time(slot: Slot, before: Slot | None, records: list[tuple[Record, str]]) -> None:
    """WhisperX gives no times for a word that it cannot align, which then lasts no time at all."""
    timed = [(it, place) for it, place in records if it.get("start") is not None or it.get("end") is not None]
    times = [whisper.times_of(it.get("start"), it.get("end"), place) for it, place in timed]
    moment = before.word.end if before else slot.segment.start
    start, end = (times[0][0], times[-1][1]) if times else (moment, moment)
    scores = (record.get(first_key(record, CONFIDENCES) or "") for record, _ in records)
    confidence = min((score for score in scores if isinstance(score, int | float)), default=None)
    slot.word = HeardWord(slot.word.text, start, end, confidence)
    speakers = (str(record["speaker"]) for record, _ in records if record.get("speaker"))
    slot.speaker = next(speakers, before.speaker if before else slot.speaker)


def _spaced_like(old: str, new: str) -> str:
    """Whisper begins each text with a space."""
    return f" {new}" if new and old.startswith(" ") else new
