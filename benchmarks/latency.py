"""Latency a chunk and lag, in the paper's setting: 100 streams of 100-200 words, c = 5, r = 1.

    python benchmarks/latency.py RELEASE MODEL...
    python benchmarks/latency.py RELEASE [MODEL...] --replay base

An `rtw` model runs in the paper's four modes. `--replay` times untrained networks, of EnViT5-base's size or
the laptop preset's, made to follow the release's true tags and to write as many tokens as its targets have.
"""

from dataclasses import replace
from itertools import chain, islice

import click
import torch
from long_streams import long_streams

from noiviet.model import load
from noiviet.model.evaluation.replay import Replay
from noiviet.model.hardware import choose_device
from noiviet.model.labels import KINDS, UNCHANGED, label_words
from noiviet.model.network.t5 import Network
from noiviet.model.recipes import PRESETS, Shape
from noiviet.model.stored import Model
from noiviet.model.streaming.heard_words import Word
from noiviet.model.systems import SYSTEMS
from noiviet.model.tokenizer import SubwordTokenizer
from noiviet.model.training.examples import vocabulary_words
from noiviet.schemas.release import Release
from noiviet.scoring.itn.metrics import tally

BASE = Shape(50_048, 768, 12, 64, 2048, 12, 12, "gelu_new", gated=True, tied=False, bigrams=0)
SIZES = {"base": replace(PRESETS["paper"], shape=BASE), "laptop": PRESETS["laptop"]}
SETTING = {"chunk": 5, "look_ahead": 1}


def follow_the_truth(engine, streams):
    """Replaces each word's labels, and stops each decoder call where a faultless model would."""
    heads, upcoming, scripts = engine.system.heads, iter(streams), {}
    lengths: dict[int, tuple[Word, int]] = {}  # by the word's id; holding the word keeps that id its own

    def script(pair):
        labels, rewrites = label_words(pair, heads)
        sizes = {rewrite.start: len(engine.writer.tokenizer.encode(rewrite.text)) for rewrite in rewrites}
        return iter([(label, sizes.get(at, 0)) for at, label in enumerate(labels)])

    def relabel(backlog, chunk):
        if backlog not in scripts:
            scripts[backlog] = script(next(upcoming))
        for word in chunk:
            label, size = (UNCHANGED, 0) if word.is_end else next(scripts[backlog])
            word.tag, word.kind, word.doubt = label.tag, KINDS[max(label.kind, 0)], 0.0
            word.case, word.mark = max(label.case, 0), label.mark
            lengths[id(word)] = word, size if word.tag or word.is_end else len(word.tokens)

    def steps(words):
        return 1 + sum(lengths[id(word)][1] for word in words)  # the end token takes a step too

    engine.observers = [relabel]
    engine.writer.has_run_on = lambda _: False  # here the limit stands for the end token
    engine.writer.limit = steps if heads else lambda prefix: steps(prefix.passages[-1].words)


def untrained(release, system, recipe, device):
    words = (word for pair in release.pairs("train", 50_000) for word in vocabulary_words(pair, system))
    with choose_device(device):
        network = Network(recipe.shape, system).eval()
    tokenizer = SubwordTokenizer.train(words, recipe.shape.vocabulary)
    return Model(network=network, tokenizer=tokenizer, window=recipe.window)


def opening(pair, words=15):
    spans = [span for span in pair.spans if span.spoken_end <= words]
    return replace(pair, spoken=" ".join(pair.spoken.split()[:words]), spans=spans)


def measure(model, mode, streams, scripted):
    engine = model.engine(mode=mode, guard=not model.system.from_paper, **SETTING)
    for rows in (list(map(opening, streams)), streams):
        if scripted:
            follow_the_truth(engine, rows)
        replay = Replay(len(streams))  # the first, short round only warms up
        written = replay.play(engine, rows)
    it = replay.figures()
    wer = "" if scripted else f"{100 * tally(streams, written, with_pnc=True).rates().wer:.2f}"
    return f"{it.latency_mean_ms:.1f} | {it.latency_p95_ms:.1f} | {it.lag_words:.2f} | {wer}"


@click.command()
@click.argument("release")
@click.argument("models", nargs=-1)
@click.option("--replay", type=click.Choice(list(SIZES)))
@click.option("--systems", default="rtw,spans", help="Those to replay.")
@click.option("--streams", default=100)
@click.option("--modes", default="bl,cp,ec,dc")
@click.option("--device")
def main(release, models, replay, systems, streams, modes, device):
    release = Release.open(release)
    rows = list(islice(long_streams(release.pairs("test")), streams))
    replayed = systems.split(",") if replay else []
    built = ((untrained(release, SYSTEMS[name], SIZES[replay], device), True) for name in replayed)
    click.echo(f"{torch.get_num_threads()} threads, {choose_device(device)}\n")
    click.echo("| System | Mean, ms | p95, ms | Lag, words | WER, % |\n|---|--:|--:|--:|--:|")
    for model, is_scripted in chain(built, ((load(folder, device), False) for folder in models)):
        name = model.system.name
        for mode in modes.split(",") if name == "rtw" else ["dc"]:
            label = f"{name}, {mode.upper()}" if name == "rtw" else name
            click.echo(f"| {label} | {measure(model, mode, rows, is_scripted)} |")


if __name__ == "__main__":
    main()
