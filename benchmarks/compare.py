"""Trains the paper's systems and ours under one budget, and prints the paper's tables with paired intervals.

    python benchmarks/compare.py RELEASE FOLDER [--epochs 0.5] [--preset laptop] [--jobs N] [--only spans]

Every run has the same network, rows, batch size and schedule. FOLDER keeps the models, so
the command resumes where it stopped.
"""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass, field, replace
from itertools import product, zip_longest
from pathlib import Path
from random import Random

import click
import torch

from noiviet.model import load
from noiviet.model.streaming.settings import paper_mix
from noiviet.model.training import train as training
from noiviet.schemas.release import Release
from noiviet.scoring.itn.metrics import number_rates, tally
from noiviet.tts_asr.simulating import simulate_set


@dataclass(frozen=True)
class Run:
    """One training, and the rows of the tables that are ways to decode it."""

    system: str
    rows: dict[str, dict]
    recipe: dict = field(default_factory=dict)


BASELINE = "rtw, DC (S4)"
RUNS = {
    "offline": Run("offline", {"offline (B0)": {}}),
    "offline-tagged": Run("offline-tagged", {"offline-tagged (B2)": {}}),
    "adapitn": Run("adapitn", {"adapitn": {}}),
    "hybrid": Run("hybrid", {"hybrid, r = 0 (H1)": {"look_ahead": 0}, "hybrid (H2)": {}}),
    "wait-k": Run("wait-k", {"wait-k, k = 9": {}}),
    "rtw": Run(
        "rtw",
        {
            "rtw, offline decoding (SC)": {"mode": "offline"},
            "rtw, EC, r = 0 (S0, S1)": {"mode": "ec", "look_ahead": 0},
            "rtw, EC (S2)": {"mode": "ec"},
            "rtw, DC, r = 0 (S3)": {"look_ahead": 0},
            BASELINE: {},
        },
    ),
    "rtw-whole": Run("rtw", {"rtw, DC, truncation 0": {}}, {"truncation": 0.0}),
    "rtw-noise": Run("rtw", {"rtw, DC, trained with noise": {}}, {"noise": 0.2}),
    "spans-clean": Run("spans", {"spans, trained without noise": {}}, {"noise": 0.0}),
    "spans": Run(
        "spans",
        {
            "spans, r = 0": {"look_ahead": 0},
            "spans, no guard": {"guard": False},
            "spans": {},
        },
    ),
}


def test_sets(release, limit, noisy):
    data = Release.open(release)
    clean = list(data.pairs("test", limit))
    heard = data.noisy_pairs(noisy, limit) if noisy else simulate_set(clean, Random(0))
    return {"clean": clean, "noisy": list(heard)}


def train(name, release, folder, preset, epochs):
    run = RUNS[name]
    recipe = replace(training.preset(preset), **run.recipe)
    done = training.train(
        release, folder / name, system=run.system, recipe=recipe, epochs=epochs, workers=0, validations=1
    )
    click.echo(f"{name}: {done.steps:,} steps in {done.seconds:.0f} s, loss {done.loss:.3f}", err=True)
    return name


def write(model, settings, spoken):
    loaded = load(model)
    return loaded.write(spoken, **{"guard": not loaded.system.from_paper} | settings)


def start_writing(pool, model, settings, pairs):
    """The rows take the paper's chunk sizes and look-aheads in turn, as they do in `noiviet evaluate`."""
    mix, spoken = paper_mix(settings), [pair.spoken for pair in pairs]
    return [pool.submit(write, model, each, spoken[turn :: len(mix)]) for turn, each in enumerate(mix)]


def interleaved(turns):
    outputs = zip_longest(*(turn.result() for turn in turns))
    return [output for group in outputs for output in group if output is not None]


def table(pairs, outputs):
    yield "| System | I-WER | NI-WER | WER | Minus S4's | Without PnC | Minus S4's | Wrong | Unspoken |"
    yield "|---|" + "--:|" * 8
    baseline = [tally(pairs, outputs[BASELINE], with_pnc=with_pnc) for with_pnc in (True, False)]
    for row, written in outputs.items():
        cells = []
        for base in baseline:
            counts = tally(pairs, written, with_pnc=base.with_pnc)
            rates, gap = counts.rates(), counts.minus(base)
            shown = (rates.i_wer, rates.ni_wer, rates.wer) if base.with_pnc else (rates.wer,)
            cells += [f"{100 * rate:.2f}" for rate in shown]
            cells.append("" if row == BASELINE else f"{100 * gap.low:+.2f} to {100 * gap.high:+.2f}")
        numbers = number_rates(pairs, written)
        cells += [f"{100 * rate:.2f}" for rate in (numbers.wrong_digits, numbers.unspoken)]
        yield f"| {row} | {' | '.join(cells)} |"


def show(title, pairs, outputs):
    return "\n".join([f"{title}: {len(pairs):,} sentences, figures in %\n", *table(pairs, outputs), ""])


@click.command()
@click.argument("release")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--epochs", default=0.5, help="The budget of each run.")
@click.option("--preset", default="laptop")
@click.option("--jobs", default=1, help="Runs at once. Small models can share a GPU.")
@click.option("--limit", default=4000, help="Test rows.")
@click.option("--noisy", help="A noisy set of the release. By default the test rows get simulated errors.")
@click.option("--only", multiple=True, type=click.Choice(RUNS), help="Runs to compare with rtw. Repeatable.")
def main(release, folder, epochs, preset, jobs, limit, noisy, only):
    names = [name for name in RUNS if not only or name in ("rtw", *only)]
    threads = max(1, torch.get_num_threads() // jobs)
    with ProcessPoolExecutor(
        jobs, multiprocessing.get_context("spawn"), torch.set_num_threads, (threads,)
    ) as pool:
        trainings = [pool.submit(train, name, release, folder, preset, epochs) for name in names]
        sets, turns = test_sets(release, limit, noisy), {}
        for name in (done.result() for done in as_completed(trainings)):
            for (row, settings), title in product(RUNS[name].rows.items(), sets):
                turns[row, title] = start_writing(pool, folder / name, settings, sets[title])
        rows = [row for name in names for row in RUNS[name].rows]
        outputs = [{row: interleaved(turns[row, title]) for row in rows} for title in sets]
        click.echo("\n".join(pool.map(show, sets, sets.values(), outputs)))


if __name__ == "__main__":
    main()
