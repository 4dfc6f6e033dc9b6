"""Trains the paper's systems and ours under one budget, and prints the paper's tables with paired intervals.

    python benchmarks/compare.py RELEASE FOLDER [--epochs 0.5] [--preset small] [--jobs N] [--also spans]

Every run has the same network, rows, batch size and schedule. FOLDER keeps the checkpoints and each
model's outputs, so the same command resumes after a stop.
"""

import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from random import Random

import click
import torch
from long_streams import long_streams

from noiviet.io.locations import Location
from noiviet.model import load, model_file
from noiviet.model.streaming.engine import Stream
from noiviet.model.streaming.lines import write_lines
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
    shape: dict = field(default_factory=dict)


BASELINE = "rtw, dc (S4)"
USUAL = {
    "offline": Run("offline", {"offline (B0)": {}}),
    "hybrid": Run("hybrid", {"hybrid, r = 0 (H1)": {"look_ahead": 0}, "hybrid (H2)": {}}),
    "wait-k": Run("wait-k", {"wait-k, k = 9": {}}),
    "rtw": Run(
        "rtw",
        {
            "rtw, offline (SC)": {"mode": "offline"},
            "rtw, bl": {"mode": "bl"},
            "rtw, ec (S2)": {"mode": "ec"},
            "rtw, dc, r = 0 (S3)": {"look_ahead": 0},
            BASELINE: {},
            "rtw, dc, no retry": {"retry": False},
        },
    ),
    "rtw-paper": Run(
        "rtw",
        {"rtw, dc, one cut and no end bias": {}, "rtw, dc, as in the paper": {"retry": False}},
        {"cuts": 1},
        {"end_bias": False},
    ),
    "chooser": Run("chooser", {"chooser": {}}),
}
OTHERS = {
    "offline-tagged": Run("offline-tagged", {"offline-tagged (B2)": {}}),
    "adapitn": Run("adapitn", {"adapitn": {}}),
    "rtw-whole": Run("rtw", {"rtw, dc, truncation 0": {}}, {"truncation": 0.0}),
    "spans": Run("spans", {"spans": {}}),
}
RUNS = USUAL | OTHERS


def test_sets(release, limit, noisy):
    data = Release.open(release)
    clean = list(data.pairs("test", limit))
    heard = data.noisy_pairs(noisy, limit) if noisy else simulate_set(clean, Random(0))
    return {"Sentences": clean, "Long streams": list(long_streams(clean)), "Noisy sentences": list(heard)}


def train_and_write(name, release, folder, preset, epochs, sets):
    run, recipe = RUNS[name], training.preset(preset)
    recipe = replace(recipe, shape=replace(recipe.shape, **run.shape), **run.recipe)
    done = training.train(
        release, folder / name, system=run.system, recipe=recipe, epochs=epochs, workers=0, validations=1
    )
    click.echo(f"{name}: {done.steps:,} steps in {done.cpu_seconds / 60:.1f} CPU-minutes", err=True)
    return {
        (title, row): remembered(folder / name, settings, [pair.spoken for pair in pairs])
        for row, settings in run.rows.items()
        for title, pairs in sets.items()
    }


def remembered(folder, settings, spoken):
    asked = json.dumps([model_file(folder).sha256(), settings, spoken])
    file = Location.of(folder / "outputs" / f"{sha256(asked.encode()).hexdigest()}.json")
    if not file.exists():
        file.write_bytes(json.dumps(written_by(load(folder), settings, spoken)).encode())
    return json.loads(file.read_bytes())


def written_by(model, settings, spoken):
    """The rows take the paper's chunk sizes and look-aheads in turn, as they do in `noiviet evaluate`."""
    mix, texts, calls, run_ons = paper_mix(settings), [""] * len(spoken), 0, 0
    for turn, each in enumerate(mix):
        engine = model.engine(guard=not model.system.from_paper, **each)
        texts[turn :: len(mix)] = write_lines(engine, spoken[turn :: len(mix)], Stream.read)
        calls, run_ons = calls + engine.writer.decoder_calls, run_ons + engine.writer.run_ons
    return {"texts": texts, "calls": calls, "run_ons": run_ons}


def table(pairs, outputs):
    yield "| System | I-WER | NI-WER | WER | Less S4 | Without PnC | Less S4 | Wrong | Unspoken | Run-ons |"
    yield "|---|" + "--:|" * 9
    baseline = [tally(pairs, outputs[BASELINE]["texts"], with_pnc=with_pnc) for with_pnc in (True, False)]
    for row, output in outputs.items():
        cells = []
        for base in baseline:
            counts = tally(pairs, output["texts"], with_pnc=base.with_pnc)
            rates, gap = counts.rates(), counts.minus(base)
            shown = (rates.i_wer, rates.ni_wer, rates.wer) if base.with_pnc else (rates.wer,)
            cells += [f"{100 * rate:.2f}" for rate in shown]
            cells.append("" if row == BASELINE else f"{100 * gap.low:+.2f} to {100 * gap.high:+.2f}")
        numbers = number_rates(pairs, output["texts"])
        cells += [f"{100 * rate:.2f}" for rate in (numbers.wrong_digits, numbers.unspoken)]
        cells.append(f"{output['run_ons']} of {output['calls']:,}" if output["calls"] else "")
        yield f"| {row} | {' | '.join(cells)} |"


@click.command()
@click.argument("release")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--epochs", default=0.5, help="The budget of each run.")
@click.option("--preset", default="small")
@click.option("--jobs", default=1, help="Runs at once. Small models can share a GPU.")
@click.option("--limit", default=2000, help="Test rows.")
@click.option("--noisy", help="A noisy set of the release. By default the test rows get simulated errors.")
@click.option("--only", multiple=True, type=click.Choice(RUNS), help="Compare rtw with only these.")
@click.option("--also", multiple=True, type=click.Choice(OTHERS), help="Add these to the usual runs.")
def main(release, folder, epochs, preset, jobs, limit, noisy, only, also):
    names = [name for name in RUNS if name in ("rtw", *(only or USUAL), *also)]
    sets, threads = test_sets(release, limit, noisy), max(1, torch.get_num_threads() // jobs)
    with ProcessPoolExecutor(
        jobs, multiprocessing.get_context("spawn"), torch.set_num_threads, (threads,)
    ) as pool:
        runs = [pool.submit(train_and_write, name, release, folder, preset, epochs, sets) for name in names]
        outputs = {key: output for run in runs for key, output in run.result().items()}
    for title, pairs in sets.items():
        rows = {row: output for (of, row), output in outputs.items() if of == title}
        click.echo("\n".join([f"{title}: {len(pairs):,}, with figures in %\n", *table(pairs, rows), ""]))


if __name__ == "__main__":
    main()
