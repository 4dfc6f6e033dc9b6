"""Feeds pairs to an engine as live streams, and measures latency, lag and the tagger."""

import re
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from noiviet.model.labels import label_words
from noiviet.schemas.pair import Pair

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
    run_ons: float | None = None  # share of `rtw`'s decoder calls that reached the limit of tokens


@dataclass(slots=True)
class ReplayedSpeaker:
    stream: "Stream"
    words: list[str]
    row: int
    said: int = 0
    settled: int = 0  # words whose lag is counted
    chunks: int = 0
    written: list[str] = field(default_factory=list)

    @property
    def has_ended(self) -> bool:
        return self.stream.closed and not self.stream.backlog.waiting


@dataclass(slots=True)
class Replay:
    """Measurements, which add up over calls of `play`."""

    streams: int = CONCURRENT_STREAMS
    seconds: list[float] = field(default_factory=list)
    most_streams: int = 0
    lag: int = 0
    words: int = 0
    spans_right: int = 0
    spans: int = 0  # those found, and those wanted
    decoder_calls: int = 0
    run_ons: int = 0

    def play(self, engine: "Engine", pairs: Sequence[Pair]) -> list[str]:
        """Each pair's output. When a stream ends, the next pair takes its place."""
        tags: dict[Backlog, str] = defaultdict(str)

        def note_tags(backlog: "Backlog", chunk: "list[Word]") -> None:
            tags[backlog] += "".join("OBI"[word.tag] for word in chunk if not word.is_end)

        engine.observers.append(note_tags)
        engine.writer.decoder_calls = engine.writer.run_ons = 0
        outputs = [""] * len(pairs)
        waiting = (ReplayedSpeaker(engine.open(), pair.spoken.split(), row) for row, pair in enumerate(pairs))
        live: list[ReplayedSpeaker] = []
        while live := live + list(islice(waiting, self.streams - len(live))):
            self._tick(engine, live)
            for speaker in (speaker for speaker in live if speaker.has_ended):
                outputs[speaker.row] = " ".join(speaker.written)
                self._count_spans(engine, pairs[speaker.row], tags.pop(speaker.stream.backlog, ""))
            live = [speaker for speaker in live if not speaker.has_ended]
        engine.observers.remove(note_tags)
        self.decoder_calls += engine.writer.decoder_calls
        self.run_ons += engine.writer.run_ons
        return outputs

    def figures(self) -> StreamingFigures:
        milliseconds = 1000 * np.array(self.seconds)
        return StreamingFigures(
            streams=self.most_streams,
            tagger_f1=2 * self.spans_right / self.spans if self.spans else None,
            latency_mean_ms=float(milliseconds.mean()),
            latency_p95_ms=float(np.percentile(milliseconds, 95)),
            lag_words=self.lag / max(self.words, 1),
            run_ons=self.run_ons / self.decoder_calls if self.decoder_calls else None,
        )

    def _tick(self, engine: "Engine", live: Sequence[ReplayedSpeaker]) -> None:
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
            if not engine.system.tagged and not speaker.has_ended:  # it has no alignment to go by
                settled = min(settled, len(speaker.written))
            self.lag += sum(speaker.said - 1 - word for word in range(speaker.settled, settled))
            self.words += settled - speaker.settled
            speaker.settled = settled

    def _count_spans(self, engine: "Engine", pair: Pair, tags: str) -> None:
        if engine.system.tagged:
            wanted = {(it.start, it.end) for it in label_words(pair, engine.system.heads).rewrites}
            found = {span.span() for span in re.finditer("[BI]I*", tags)}
            self.spans_right += len(wanted & found)
            self.spans += len(found) + len(wanted)
