"""The folder of a training run, which holds a whole model whenever the run is stopped.

A run that replaces another is kept in a folder of its own, and moves up only when it has finished.
"""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from torch import Tensor

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.io.locking import PRIVATE, check_held
from noiviet.model import MODEL_FILE
from noiviet.model.stored import Model
from noiviet.model.tensor_file import DamagedError, TensorFile
from noiviet.model.training.progress import TrainingRun
from noiviet.schemas.typed_json import load

RESUME_FILE = "resume.safetensors"
OPTIMIZER = "optimizer/"


@dataclass(frozen=True, slots=True)
class Checkpoint:
    model: Model
    optimizer: dict[str, Tensor]
    run: TrainingRun


@dataclass(frozen=True, slots=True)
class RunFolder:
    out: Location
    settings: dict[str, Any]  # what must be the same for a run to go on
    replaces: bool = False

    @classmethod
    def choose(cls, out: Location, settings: dict[str, Any], *, restart: bool) -> Self:
        """Where the run with these settings is, or is to be."""
        folder = cls(out, json.loads(json.dumps(settings)))
        if restart:
            return replace(folder, replaces=folder._model.exists() or folder._resume.exists())
        unfinished = folder._replacement / RESUME_FILE
        return replace(
            folder, replaces=unfinished.exists() and not folder._changes(TensorFile.read(unfinished))
        )

    def resume(self) -> Checkpoint | None:
        if not self._resume.exists():
            if self._model.exists():
                raise self._taken()
            return None
        file = TensorFile.read(self._resume)
        if changes := self._changes(file):
            raise NoivietError(
                f"{self.out} holds a run with another {' and '.join(changes)}: "
                "give the same again to resume it, or choose another folder, or --restart"
            )
        optimizer = {k.removeprefix(OPTIMIZER): v for k, v in file.tensors.items() if k.startswith(OPTIMIZER)}
        return Checkpoint(
            Model.from_file(file, self.settings["dropout"]), optimizer, load(TrainingRun, file.notes["run"])
        )

    def holds_best(self, run: TrainingRun) -> bool:
        """Whether the model is whole, and is the checkpoint that the run says it has kept."""
        try:
            file = TensorFile.read(self._model)
        except (FileNotFoundError, DamagedError):
            return False
        if self._changes(file):
            raise self._taken()
        return bool(run.validations) and load(TrainingRun, file.notes["run"]).best == run.best

    def begin(self, saved: Checkpoint) -> None:
        """Saves a new run at once: a folder that cannot be written is found now, not after an hour."""
        self._remove_replacement()
        self.save(saved)

    def save(self, saved: Checkpoint) -> None:
        file = saved.model.to_file(settings=self.settings, run=asdict(saved.run))
        file.tensors.update({OPTIMIZER + name: tensor for name, tensor in saved.optimizer.items()})
        check_held(self.out)
        file.write(self._resume)

    def save_best(self, model: Model, run: TrainingRun) -> None:
        check_held(self.out)
        model.to_file(settings=self.settings, run=asdict(run)).write(self._model)

    def finish(self) -> None:
        """In this order, no model is ever beside another's run, and a rerun can do what is left."""
        if self.replaces:
            (self.out / RESUME_FILE).remove()
            for file in (self._model, self._resume):
                file.copy_to(self.out / file.name)
            self._remove_replacement()

    def remove_drafts(self) -> None:
        self.out.remove_drafts()
        self._replacement.remove_drafts()

    def _remove_replacement(self) -> None:
        (self._replacement / RESUME_FILE).remove()  # first, as nothing is resumed without it
        self._replacement.remove_folder()

    def _changes(self, file: TensorFile) -> list[str]:
        stored = file.notes["settings"]
        return [name for name, value in stored.items() if _differs(self.settings.get(name), value)]

    def _taken(self) -> NoivietError:
        return NoivietError(f"{self.out} already holds a model: choose another folder, or --restart")

    @property
    def _replacement(self) -> Location:
        return self.out / PRIVATE / "restart"

    @property
    def _model(self) -> Location:
        return (self._replacement if self.replaces else self.out) / MODEL_FILE

    @property
    def _resume(self) -> Location:
        return (self._replacement if self.replaces else self.out) / RESUME_FILE


def _differs(given: Any, stored: Any) -> bool:
    """A setting that is newer than the run does not count."""
    if isinstance(given, dict) and isinstance(stored, dict):
        return any(_differs(given.get(name), value) for name, value in stored.items())
    return bool(given != stored)
