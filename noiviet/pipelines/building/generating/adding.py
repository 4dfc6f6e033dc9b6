"""The stages in order, run until the templates have given enough rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from noiviet.errors import NoivietError
from noiviet.normalizers.templates.loading import Template
from noiviet.pipelines.building import shards
from noiviet.pipelines.building.generating import drawing, mixing, waves
from noiviet.pipelines.building.generating.choosing import Drawn, usable
from noiviet.pipelines.building.generating.deck import Deck
from noiviet.pipelines.building.generating.drawing import INPUTS, Draws, InputShard, Noted, Wave
from noiviet.pipelines.building.job import BuildJob
from noiviet.pipelines.building.shards import REJECTED, SHORTFALL, STAGED, Staged
from noiviet.pipelines.runtime.runner import Runner
from noiviet.pipelines.runtime.stages import Each, Gather, Stage
from noiviet.schemas.manifest import FILL_ORDER, SPLITS


@dataclass(frozen=True, slots=True)
class TooFew:
    rows: int
    next_wave: Wave | None


def add_generated(job: BuildJob, templates: Sequence[Template], inputs: Staged, runner: Runner) -> Staged:
    """Stages the inputs' shards, which are in the work folder, with the generated rows among theirs."""
    deck, wanted = Deck.of(templates, job.settings), job.settings.generate
    tasks: list[Draws | InputShard] = [*input_shards(inputs)]
    wave: Wave | None = waves.first_wave(deck, wanted)
    while wave:
        job.work.forget(SHORTFALL)
        job.work.forget(STAGED)
        tasks += drawing.plan_draws(job, deck, wave)
        runner.run(tasks, _stages(job, deck, wave, inputs))
        if not (too_few := job.work.load(SHORTFALL, TooFew)):
            return _with_rejected(job, job.work.require(STAGED, Staged), inputs)
        found, wave = too_few.rows, too_few.next_wave
    raise NoivietError(
        f"--generate asks for {wanted:,} distinct rows, but the templates gave only {found:,} and are "
        "running out: ask for fewer, or add templates, choices or slots"
    )


def input_shards(inputs: Staged, folder: str = INPUTS) -> list[InputShard]:
    return [InputShard(split, shard, folder) for split in FILL_ORDER for shard in inputs.of(f"data/{split}")]


def _stages(job: BuildJob, deck: Deck, wave: Wave, inputs: Staged) -> list[Stage]:
    return [
        Each("generating", partial(drawing.note, job, deck)),
        Gather("choosing", partial(_choose, job, deck, wave, inputs)),
        Each("mixing", partial(mixing.write, job)),
        Gather("counting", partial(shards.conclude, job)),
    ]


def _choose(
    job: BuildJob, deck: Deck, wave: Wave, inputs: Staged, noted: list[Noted]
) -> list[mixing.Mixture]:
    files, wanted = [it for it in noted if not it.split], job.settings.generate
    drawn = Drawn.of(job, deck, files)
    kept = usable(job, drawn, [it for it in noted if it.split])[:wanted]
    if len(kept) < wanted:
        job.work.save(SHORTFALL, TooFew(len(kept), waves.next_wave(deck, wave, drawn.numbers[kept], wanted)))
        return []
    by_split = {split: int(np.sum(drawn.splits[kept] == FILL_ORDER.index(split))) for split in SPLITS}
    counts = inputs.counts
    counts = replace(counts, sentences=counts.sentences + wanted, written=counts.written + wanted)
    job.work.save("counts", replace(counts, generated=by_split))
    others = input_shards(inputs)
    return [
        plan for split in FILL_ORDER for plan in mixing.plan_split(job, split, others, files, drawn, kept)
    ]


def _with_rejected(job: BuildJob, staged: Staged, inputs: Staged) -> Staged:
    for shard in inputs.of(REJECTED):
        (job.work.folder / INPUTS / shard.path).copy_to(job.staging / shard.path)
    return replace(staged, shards=[*staged.shards, *inputs.of(REJECTED)])
