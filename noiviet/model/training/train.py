"""Training a model on a release."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import asdict, replace
from hashlib import sha256
from itertools import chain

from noiviet.errors import NoivietError
from noiviet.io.locations import Location, Place
from noiviet.io.locking import locked
from noiviet.machine import cores
from noiviet.model.extra import needs_model_extra
from noiviet.model.recipes import PRESETS, Recipe
from noiviet.model.systems import DEFAULT_SYSTEM, SYSTEMS, System
from noiviet.schemas.release import Release

with needs_model_extra():
    import torch

    from noiviet.model.hardware import bound_kernel_caches, choose_device
    from noiviet.model.network.pretrained import load_t5
    from noiviet.model.network.t5 import Network
    from noiviet.model.stored import Model
    from noiviet.model.tokenizer import SubwordTokenizer
    from noiviet.model.training.distributed import ProcessGroup, is_first_process, join_group
    from noiviet.model.training.examples import Preprocessor, vocabulary_words
    from noiviet.model.training.feed import Feed
    from noiviet.model.training.loop import Trainer
    from noiviet.model.training.optimizer import Optimizer
    from noiviet.model.training.progress import Budget, TrainingRun
    from noiviet.model.training.run_folder import RunFolder

TOKENIZER_ROWS = 150_000
VALIDATION_ROWS = 1000
MOST_WORKERS = 8
SPELLING_ROWS = 20_000
MOST_UNSPELLABLE = 0.1  # of those rows

log = logging.getLogger(__name__)


def train(
    release: Place,
    out: Place,
    *,
    system: str = DEFAULT_SYSTEM,
    recipe: Recipe | str | None = None,
    minutes: float | None = None,
    steps: int | None = None,
    epochs: float | None = None,
    device: str | None = None,
    workers: int | None = None,
    validations: int = 8,
    restart: bool = False,
    on_step: Callable[[TrainingRun], None] = lambda run: None,
) -> TrainingRun:
    """Trains `system` on a release and keeps the best checkpoint in `out`, or resumes the run that is there.

    `recipe` is a preset's name or a `Recipe`; by default "laptop", or "gpu" on CUDA. The run ends at the
    first of `minutes`, `steps` and `epochs` that is reached, and with none of them after the recipe's
    epochs. `workers` are processes that prepare batches; a GPU gets some by default.
    """
    started = time.monotonic()
    data = Release.open(release)
    if system not in SYSTEMS:
        raise NoivietError(f"there is no system {system!r} (there are {', '.join(SYSTEMS)})")
    if any(limit is not None and not limit > 0 for limit in (minutes, steps, epochs, validations)):
        raise NoivietError("minutes, steps, epochs and validations must be above zero")
    if not data.manifest.rows("train"):
        raise NoivietError(f"{data.location} has no training rows")
    bound_kernel_caches()
    out = Location.of(out)
    with locked(out) if is_first_process() else nullcontext(), join_group(choose_device(device)) as group:
        recipe = recipe if isinstance(recipe, Recipe) else preset(recipe, device)
        budget = Budget(minutes, steps, epochs or (None if minutes or steps else recipe.epochs), validations)
        folder = RunFolder.choose(out, _settings(data, system, recipe), restart=restart)
        saved = None if restart else folder.resume()
        run = saved.run if saved else TrainingRun()
        run.share = budget.share(run)
        model = saved.model if saved else _new_model(data, SYSTEMS[system], recipe)
        optimizer = Optimizer(model.network.to(group.device), recipe)
        if saved:
            optimizer.restore(saved.optimizer)
        preprocessor = Preprocessor(model.tokenizer, SYSTEMS[system], recipe, model.network.kinds)
        feed = Feed(data, preprocessor, group.rank, group.size)
        if recipe.pretrained and group.is_first:
            _check_spelling(data, preprocessor)
        held_out = "validation" if data.manifest.rows("validation") else "train"
        validation = list(data.pairs(held_out, VALIDATION_ROWS))
        trainer = Trainer(model, optimizer, run, budget, feed, validation, folder, group)
        group.gather(None)  # every process has looked at the folder before the first writes to it
        if group.is_first:
            trainer.prepare_folder(is_new=not saved)
        if run.share < 1:
            trainer.fit(started, _usual_workers(group) if workers is None else workers, on_step)
        if group.is_first:
            folder.finish()
    return run


def preset(name: str | None, device: str | None = None) -> Recipe:
    """The preset of that name; with none, the one that suits the device."""
    name = name or ("gpu" if choose_device(device).type == "cuda" else "laptop")
    if name not in PRESETS:
        raise NoivietError(f"there is no preset {name!r} (there are {', '.join(PRESETS)})")
    return PRESETS[name]


def _usual_workers(group: ProcessGroup) -> int:
    spare_cores = max(0, cores() // group.size - 1)
    return 0 if group.device.type == "cpu" else min(MOST_WORKERS, spare_cores)


def _settings(release: Release, system: str, recipe: Recipe) -> dict[str, object]:
    rows = sha256("".join(shard.sha256 for shard in release.shards("train")).encode()).hexdigest()
    return {"release": rows, "system": system, **asdict(recipe)}


def _check_spelling(release: Release, preprocessor: Preprocessor) -> None:
    """The feed leaves out rows that the tokenizer would change, which is tolerable only if they are few."""
    by_row = [preprocessor.unspellable(pair) for pair in release.pairs("train", SPELLING_ROWS)]
    name = preprocessor.recipe.pretrained
    if share := sum(map(bool, by_row)) / len(by_row):
        words = " ".join(word for word, _ in Counter(chain.from_iterable(by_row)).most_common(5))
        fault = f"the tokenizer of {name} cannot spell {share:.2%} of the rows ({words})"
        if share > MOST_UNSPELLABLE:
            raise NoivietError(f"{fault}: choose a T5 that was trained on Vietnamese")
        log.warning("%s, which are left out", fault)


def _new_model(release: Release, system: System, recipe: Recipe) -> Model:
    torch.manual_seed(recipe.seed)
    if recipe.pretrained:
        return Model(*load_t5(recipe.pretrained, system, recipe.dropout), recipe.window)
    pairs = release.pairs("train", TOKENIZER_ROWS)
    tokenizer = SubwordTokenizer.train(
        (w for pair in pairs for w in vocabulary_words(pair, system)), recipe.shape.vocabulary
    )
    network = Network(replace(recipe.shape, vocabulary=tokenizer.size), system, recipe.dropout)
    return Model(network, tokenizer, recipe.window)
