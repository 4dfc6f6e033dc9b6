"""Live captions on one core: many streams of real speech, each with a preview after every word.

    python benchmarks/live.py TRANSCRIPTS.txt [--model builtin --model rules] [--streams 100] [--seconds 20]

Words come with times, and each preview has the next two words as its hypothesis. The load is the CPU time
for each second of speech, so the streams keep up if it is under 1. Last, the rules' streams are held to their
whole lines.
"""

import time
from pathlib import Path

import click
import numpy as np

from noiviet import HeardWord, load, write

WORDS_A_SECOND, HYPOTHESIS = 5, 2


def one_by_one(engine, turns):
    for stream, (word, *guess) in turns.items():
        stream.push_items([word])
        stream.preview(guess)


def together(engine, turns):
    for stream, (word, *_) in turns.items():
        stream.feed([word])
    engine.advance()
    for stream in turns:
        stream.read_items()
    engine.preview({stream: guess for stream, (_, *guess) in turns.items()})


def measure(engine, talks, seconds, serve):
    """The CPU time of each round, in which every speaker says a word. They start a little apart."""
    streams = {engine.open(): talk for talk in talks}
    for ahead, (stream, talk) in enumerate(streams.items()):
        stream.push(talk[: ahead % 5])
        del talk[: ahead % 5]
    for at in range(seconds * WORDS_A_SECOND):
        turns = {stream: talk[at : at + 1 + HYPOTHESIS] for stream, talk in streams.items()}
        start = time.process_time()
        serve(engine, turns)
        yield time.process_time() - start


def streams_alike(line):
    stream = load("rules").stream()
    return " ".join(filter(None, [*map(stream.push, line.split()), stream.close()])) == write(line)


def timed(words):
    return [
        HeardWord(word, at / WORDS_A_SECOND, (at + 1) / WORDS_A_SECOND, 0.9) for at, word in enumerate(words)
    ]


@click.command()
@click.argument("transcripts", type=click.Path(path_type=Path))
@click.option("--model", "models", multiple=True, default=["rules", "builtin"])
@click.option("--streams", default=100)
@click.option("--seconds", default=20, help="Of speech in each stream.")
def main(transcripts, models, streams, seconds):
    text = transcripts.read_text("utf-8-sig").lower()
    words = [word.strip(",.?!") for word in text.split()]
    length, stride = seconds * WORDS_A_SECOND + 5 + HYPOTHESIS, len(words) // streams
    if stride < length:
        raise click.UsageError(f"{streams} streams of {seconds} seconds need {streams * length:,} words")
    click.echo("| Model | Calls | Load | A round: mean, ms | p95, ms |\n|---|---|--:|--:|--:|")
    for model in models:
        for serve in (together, one_by_one):
            talks = [timed(words[at * stride :][:length]) for at in range(streams)]
            rounds = 1000 * np.array(list(measure(load(model).engine(), talks, seconds, serve)))
            figures = (
                f"{rounds.sum() / 1000 / seconds:.2f} | {rounds.mean():.0f} | {np.percentile(rounds, 95):.0f}"
            )
            click.echo(f"| {model} | {serve.__name__.replace('_', ' ')} | {figures} |")
    changed = [line for line in map(" ".join, map(str.split, text.splitlines())) if write(line) != line]
    alike = sum(map(streams_alike, changed))
    click.echo(f"\nOf {len(changed):,} lines that the rules change, {alike:,} stream alike")


if __name__ == "__main__":
    main()
