"""Text through an engine, where each line is a stream of its own."""

from collections.abc import Iterable, Iterator
from itertools import islice

from noiviet.model.engine import Engine

STREAMS = 256  # lines that advance together


def write_lines(engine: Engine, lines: Iterable[str]) -> Iterator[str]:
    lines = iter(lines)
    while batch := [(engine.open(), line) for line in islice(lines, STREAMS)]:
        for stream, line in batch:
            stream.feed(line)
            stream.finish()
        engine.advance()
        written = [stream.read() for stream, _ in batch]
        batch.clear()  # lets go of the streams, whose room the next ones take
        yield from written


def write_as_it_comes(engine: Engine, pieces: Iterable[str]) -> Iterator[str]:
    """For each piece of the input, however it is cut, the output that has become final, spaces and all."""
    stream, unfinished, gap, in_line = engine.open(), "", "", False
    for piece in pieces:
        *ended, rest = (unfinished + piece).split("\n")
        if ended:
            stream.feed(ended[0])
            text = stream.close()
            lines = [text and gap + text, *write_lines(engine, ended[1:])]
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
