"""Text through an engine, where each line is a stream of its own."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from operator import length_hint
from typing import TypeVar

from noiviet.model.streaming.engine import Engine, Stream
from noiviet.model.streaming.records import Spoken

STREAMS = 128  # lines that advance together
SORTED_LINES = 4096  # lines of like length go together, so that little of a batch is padding

Output = TypeVar("Output")


def write_lines(
    engine: Engine, lines: Iterable[Spoken], read: Callable[[Stream], Output]
) -> Iterator[Output]:
    lines = iter(lines)
    while batch := list(islice(lines, SORTED_LINES)):
        order = sorted(range(len(batch)), key=lambda at: _rough_length(batch[at]))
        written: dict[int, Output] = {}
        for start in range(0, len(order), STREAMS):
            group = order[start : start + STREAMS]
            outputs = map(read, _write_together(engine, [batch[at] for at in group]))
            written.update(zip(group, outputs, strict=True))
        yield from (written[at] for at in range(len(batch)))


def _write_together(engine: Engine, lines: list[Spoken]) -> list[Stream]:
    streams = [engine.open() for _ in lines]
    for stream, line in zip(streams, lines, strict=True):
        stream.feed(line)
        stream.finish()
    engine.advance()
    return streams


def _rough_length(line: Spoken) -> int:
    return line.count(" ") if isinstance(line, str) else length_hint(line)


def write_as_it_comes(engine: Engine, pieces: Iterable[str]) -> Iterator[str]:
    """For each piece of the input, however it is cut, the output that has become final, spaces and all."""
    stream, unfinished, gap, in_line = engine.open(), "", "", False
    for piece in pieces:
        *ended, rest = (unfinished + piece).split("\n")
        if ended:
            stream.feed(ended[0])
            text = stream.close()
            lines = [text and gap + text, *write_lines(engine, ended[1:], Stream.read)]
            yield "".join(f"{line}\n" for line in lines)
            stream, gap, in_line = engine.open(), "", False
        in_line = in_line or bool(rest)
        unfinished = "" if not rest or rest[-1].isspace() else rest.rsplit(None, 1)[-1]
        if text := stream.push(rest.removesuffix(unfinished)):
            yield gap + text
            gap = " "
    if in_line:
        stream.feed(unfinished)
        text = stream.close()
        yield f"{text and gap + text}\n"
