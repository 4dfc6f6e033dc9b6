"""Training a model on a release."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from hashlib import sha256

from noiviet.combining import common_style
from noiviet.errors import NoivietError
from noiviet.io.locations import Location, Place
from noiviet.io.locking import locked
from noiviet.machine import cores
from noiviet.model import model_file
from noiviet.model.extra import needs_model_extra
from noiviet.model.recipes import FINE_TUNING, PRESETS, Recipe
from noiviet.model.systems import DEFAULT_SYSTEM, SYSTEMS
from noiviet.normalizers.style import DEFAULT
from noiviet.schemas.release import Release
from noiviet.tts_asr.profiles import Profile

with needs_model_extra():
    from noiviet.model.exporting import open_with_torch
    from noiviet.model.hardware import bound_kernel_caches, choose_device
    from noiviet.model.training.data import TrainingData
    from noiviet.model.training.distributed import ProcessGroup, is_first_process, join_group
    from noiviet.model.training.examples import Preprocessor
    from noiviet.model.training.feed import Feed
    from noiviet.model.training.loop import Trainer
    from noiviet.model.training.optimizer import Optimizer
    from noiviet.model.training.progress import Budget, TrainingRun
    from noiviet.model.training.run_folder import RunFolder
    from noiviet.model.training.starting import check_spelling, first_model

VALIDATION_ROWS = 1000
MOST_WORKERS = 8


def train(
    release: Place | Sequence[Place],
    out: Place,
    *,
    system: str | None = None,
    recipe: Recipe | str | None = None,
    start_from: Place | None = None,
    profile: Profile | None = None,
    minutes: float | None = None,
    steps: int | None = None,
    epochs: float | None = None,
    device: str | None = None,
    workers: int | None = None,
    validations: int = 8,
    mix_styles: bool = False,
    restart: bool = False,
    on_step: Callable[[TrainingRun], None] = lambda run: None,
) -> TrainingRun:
    """Trains `system` on releases and keeps the best checkpoint in `out`, or resumes the run that is there.

    `recipe` is a preset's name or a `Recipe`; by default the one that suits the system and the device.
    `start_from` is a model to fine-tune, whose size is kept, and by default its system. `profile` is of the
    recognizer whose errors are simulated. The run ends at the first of `minutes`, `steps` and `epochs` that
    is reached, and with none of them after the recipe's epochs. `workers` are processes that prepare
    batches; a GPU gets some by default.
    """
    started = time.monotonic()
    releases, earlier = _open(release), open_with_torch(start_from) if start_from else None
    style = common_style(releases, mix_styles=mix_styles) or DEFAULT
    system = system or (earlier.system.name if earlier else DEFAULT_SYSTEM)
    if system not in SYSTEMS:
        raise NoivietError(f"there is no system {system!r} (there are {', '.join(SYSTEMS)})")
    if any(limit is not None and not limit > 0 for limit in (minutes, steps, epochs, validations)):
        raise NoivietError("minutes, steps, epochs and validations must be above zero")
    if not isinstance(recipe, Recipe):
        recipe = preset(recipe or (FINE_TUNING if earlier else None), device, system)
    if earlier:
        if recipe.pretrained:
            raise NoivietError("start from either a pretrained T5 or one of our models, not both")
        recipe = replace(recipe, shape=earlier.network.shape, window=earlier.window)
    bound_kernel_caches()
    out = Location.of(out)
    with locked(out) if is_first_process() else nullcontext(), join_group(choose_device(device)) as group:
        budget = Budget(minutes, steps, epochs or (None if minutes or steps else recipe.epochs), validations)
        folder = RunFolder.choose(
            out, _settings(releases, system, recipe, start_from, profile), restart=restart
        )
        saved = None if restart else folder.resume()
        data, run = TrainingData(releases), saved.run if saved else TrainingRun()
        run.share = budget.share(run)
        model = saved.model if saved else first_model(data, SYSTEMS[system], recipe, earlier, style)
        optimizer = Optimizer(model.network.to(group.device), recipe)
        if saved:
            optimizer.restore(saved.optimizer)
        preprocessor = Preprocessor(model.tokenizer, SYSTEMS[system], recipe, model.network.kinds)
        feed = Feed(data, preprocessor, group.rank, group.size, profile)
        if recipe.pretrained and group.is_first:
            check_spelling(data, preprocessor)
        validation = [*data.sample("validation", VALIDATION_ROWS)] or [*data.sample("train", VALIDATION_ROWS)]
        trainer = Trainer(model, optimizer, run, budget, feed, validation, folder, group)
        group.gather(None)  # every process has looked at the folder before the first writes to it
        if group.is_first:
            trainer.prepare_folder(is_new=not saved)
        if run.share < 1:
            trainer.fit(started, _usual_workers(group) if workers is None else workers, on_step)
        if group.is_first:
            folder.finish()
    return run


def preset(name: str | None, device: str | None = None, system: str = DEFAULT_SYSTEM) -> Recipe:
    """The preset of that name; with none, the one that suits the system and the device."""
    name = name or SYSTEMS[system].preset or ("gpu" if choose_device(device).type == "cuda" else "laptop")
    if name not in PRESETS:
        raise NoivietError(f"there is no preset {name!r} (there are {', '.join(PRESETS)})")
    return PRESETS[name]


def _usual_workers(group: ProcessGroup) -> int:
    spare_cores = max(0, cores() // group.size - 1)
    return 0 if group.device.type == "cpu" else min(MOST_WORKERS, spare_cores)


def _open(given: Place | Sequence[Place]) -> list[Release]:
    places = [given] if isinstance(given, Location | str | os.PathLike) else given
    releases = list(map(Release.open, places))
    if not releases:
        raise NoivietError("give a release to train on")
    for release in releases:
        if not release.manifest.rows("train"):
            raise NoivietError(f"{release.location} has no training rows")
    return releases


def _settings(
    releases: Sequence[Release],
    system: str,
    recipe: Recipe,
    start_from: Place | None,
    profile: Profile | None,
) -> dict[str, object]:
    shards = "".join(shard.sha256 for release in releases for shard in release.shards("train"))
    return {
        "release": sha256(shards.encode()).hexdigest(),
        "system": system,
        "model to start from": model_file(start_from).sha256() if start_from else None,
        "profile": sha256(profile.to_json().encode()).hexdigest() if profile else None,
        **asdict(recipe),
    }
