"""Pairs as a stream gives them: run together, and with a recognizer's errors."""

from collections.abc import Iterator, Sequence
from random import Random

from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Pair, Span
from noiviet.scoring.alignment import columns
from noiviet.tts_asr.simulating import simulate

MAX_JOINED_WORDS = 120
SENTENCE_ENDS = (".", "?", "!")


def run_together(pairs: list[Pair], chance: float, random: Random) -> Iterator[Pair]:
    """Joins some sentences to the next, because a stream does not say where one ends."""
    run: list[Pair] = []
    for pair in pairs:
        if run and not (
            run[-1].written.endswith(SENTENCE_ENDS)
            and random.random() < chance
            and sum(len(each.tags) for each in (*run, pair)) <= MAX_JOINED_WORDS
        ):
            yield join(run) if len(run) > 1 else run[0]
            run = []
        run.append(pair)
    yield join(run)


def join(pairs: Sequence[Pair]) -> Pair:
    """Sentences that follow one another in a stream."""
    spans: list[Span] = []
    spoken = written = 0
    for pair in pairs:
        for span in pair.spans:
            said = spoken + span.spoken_start, spoken + span.spoken_end
            spans.append(Span(*said, written + span.written_start, written + span.written_end, span.kind))
        spoken += len(pair.tags)
        written += len(pair.written.split())
    tags = [tag for pair in pairs for tag in pair.tags]
    return Pair(" ".join(p.spoken for p in pairs).strip(), " ".join(p.written for p in pairs), tags, spans)


def misheard(pair: Pair, random: Random) -> Pair:
    """The pair with a recognizer's errors. Each wrong word outside a span becomes a span that corrects it."""
    heard = simulate(pair, random)
    spoken, written = heard.spoken.split(), heard.written.split()
    spans: list[Span] = []
    said = wrote = 0
    for span in [*heard.spans, Span(len(spoken), 0, len(written), 0, Kind.PLAIN)]:
        wrong, right = spoken[said : span.spoken_start], written[wrote : span.written_start]
        for i, j in columns(wrong, right) if wrong != right else ():
            if i is not None and (j is None or wrong[i] != right[j]):
                target = (0, 0) if j is None else (wrote + j, wrote + j + 1)
                spans.append(Span(said + i, said + i + 1, *target, Kind.PLAIN))
        spans.append(span)
        said, wrote = span.spoken_end, span.written_end
    return Pair(heard.spoken, heard.written, heard.tags, spans[:-1])  # the labels come from the spans alone
