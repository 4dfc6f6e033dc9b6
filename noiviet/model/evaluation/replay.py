"""Feeds pairs to an engine as live streams, and measures latency, lag and the tagger."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from noiviet.model.labels import label_words
from noiviet.schemas.pair import Pair, Tag

if TYPE_CHECKING:
    from noiviet.model.streaming.backlog import Backlog
    from noiviet.model.streaming.engine import Engine, Stream
    from noiviet.model.streaming.heard_words import Word

CONCURRENT_STREAMS = 100


@dataclass(frozen=True, slots=True)
class StreamingFigures:
    streams: int  # at once
    tagger_f1: float | None  # of spans with both ends right
    latency_mean_ms: float  # to read, tag and write one chunk of every stream
    latency_p95_ms: float
    lag_words: float  # mean number of later words that had come when a word's text was final


@dataclass(slots=True)
class Speaker:
    stream: "Stream"
    words: list[str]
    row: int
    said: int = 0
    settled: int = 0  # words whose lag is counted
    chunks: int = 0
    written: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Replay:
    """Measurements, which add up over calls of `play`."""

    streams: int = CONCURRENT_STREAMS
    seconds: list[float] = field(default_factory=list)
    most_streams: int = 0
    lag: int = 0
    words: int = 0
    spans_right: int = 0
    spans_found: int = 0
    spans_wanted: int = 0

    def play(self, engine: "Engine", pairs: Sequence[Pair]) -> list[str]:
        """Each pair's output. When a stream ends, the next pair takes its place."""
        tags: dict[Backlog, list[int]] = {}
        earlier = engine.on_tagged

        def note_tags(backlog: "Backlog", chunk: "list[Word]") -> None:
            if earlier:
                earlier(backlog, chunk)
            tags.setdefault(backlog, []).extend(word.tag for word in chunk if not word.is_end)

        engine.on_tagged = note_tags
        outputs = [""] * len(pairs)
        waiting = (Speaker(engine.open(), pair.spoken.split(), row) for row, pair in enumerate(pairs))
        live: list[Speaker] = []
        while live := live + list(islice(waiting, self.streams - len(live))):
            self._tick(engine, live)
            for speaker in filter(_has_ended, live):
                outputs[speaker.row] = " ".join(speaker.written)
                self._count_spans(engine, pairs[speaker.row], tags.pop(speaker.stream.backlog, []))
            live = [speaker for speaker in live if not _has_ended(speaker)]
        engine.on_tagged = earlier
        return outputs

    def figures(self) -> StreamingFigures:
        spans = self.spans_found + self.spans_wanted
        milliseconds = 1000 * np.array(self.seconds)
        return StreamingFigures(
            streams=self.most_streams,
            tagger_f1=2 * self.spans_right / spans if spans else None,
            latency_mean_ms=float(milliseconds.mean()),
            latency_p95_ms=float(np.percentile(milliseconds, 95)),
            lag_words=self.lag / max(self.words, 1),
        )

    def _tick(self, engine: "Engine", live: Sequence[Speaker]) -> None:
        """Every speaker says just enough for one more chunk."""
        start = time.perf_counter()
        for speaker in live:
            speaker.chunks += 1
            if not speaker.stream.closed:
                needed = speaker.chunks * engine.chunk + engine.look_ahead
                speaker.stream.feed(speaker.words[speaker.said : needed])
                speaker.said = min(needed, len(speaker.words))
                if needed > len(speaker.words):
                    speaker.stream.finish()
        engine.step()
        for speaker in live:
            speaker.written += speaker.stream.read().split()
        self.seconds.append(time.perf_counter() - start)
        self.most_streams = max(self.most_streams, len(live))
        for speaker in live:
            settled = speaker.stream.backlog.words_written
            if not engine.network.system.tagged and not _has_ended(speaker):  # it has no alignment to go by
                settled = min(settled, len(speaker.written))
            self.lag += sum(speaker.said - 1 - word for word in range(speaker.settled, settled))
            self.words += settled - speaker.settled
            speaker.settled = settled

    def _count_spans(self, engine: "Engine", pair: Pair, tags: list[int]) -> None:
        if engine.network.system.tagged:
            wanted = {
                (rewrite.start, rewrite.end) for rewrite in label_words(pair, engine.network.system.heads)[1]
            }
            found = _spans(tags)
            self.spans_right += len(wanted & found)
            self.spans_found += len(found)
            self.spans_wanted += len(wanted)


def _has_ended(speaker: Speaker) -> bool:
    return speaker.stream.closed and not speaker.stream.backlog.waiting


def _spans(tags: Sequence[int]) -> set[tuple[int, int]]:
    spans, start = set(), None
    for at, tag in enumerate([*tags, Tag.OUTSIDE]):
        if start is not None and tag != Tag.INSIDE:
            spans.add((start, at))
            start = None
        if start is None and tag != Tag.OUTSIDE:
            start = at
    return spans
