"""A training run's budget and progress, and the folder that lets it resume."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from torch import Tensor

from noiviet.errors import NoivietError
from noiviet.model.feed import Position
from noiviet.model.tensor_file import TensorFile
from noiviet.model.trained import MODEL_FILE, Model
from noiviet.schemas.manifest import load
from noiviet.schemas.storage import Location

RESUME_FILE = "resume.safetensors"
OPTIMIZER = "optimizer/"


@dataclass(frozen=True, slots=True)
class Budget:
    """The run ends at the first of these that is reached, and the schedule is fitted to it."""

    minutes: float | None = None
    steps: int | None = None
    epochs: float | None = None
    validations: int = 1  # evenly spaced, with the last at the end

    def share(self, run: "Run") -> float:
        spent = ((run.seconds / 60, self.minutes), (run.steps, self.steps), (run.epochs, self.epochs))
        return min(1.0, max(used / allowed for used, allowed in spent if allowed))


@dataclass(frozen=True, slots=True)
class Validation:
    steps: int
    seconds: float
    loss: float  # in training, since the validation before
    wer: float
    wer_without_pnc: float


@dataclass(slots=True)
class Run:
    """How far training has come."""

    steps: int = 0
    epochs: float = 0.0
    seconds: float = 0.0
    cpu_seconds: float = 0.0  # of the first process
    share: float = 0.0  # of the budget
    loss: float = 0.0  # a moving average
    positions: list[Position] = field(default_factory=lambda: [Position()])  # one for each process
    validations: list[Validation] = field(default_factory=list)

    @property
    def best(self) -> Validation:
        """The validation of the checkpoint that is kept; of equals, the latest."""
        return min(reversed(self.validations), key=lambda validation: validation.wer)


@dataclass(frozen=True, slots=True)
class Saved:
    model: Model
    optimizer: dict[str, Tensor]
    run: Run


@dataclass(frozen=True, slots=True)
class RunFolder:
    location: Location
    settings: dict[str, Any]  # what must be the same for a run to go on

    def resume(self) -> Saved | None:
        if not (self.location / RESUME_FILE).exists():
            if (self.location / MODEL_FILE).exists():
                raise NoivietError(
                    f"{self.location} already holds a model: choose another folder, or --restart"
                )
            return None
        file = TensorFile.read(self.location / RESUME_FILE)
        settings = json.loads(json.dumps(self.settings))
        if changed := [name for name, value in file.notes["settings"].items() if settings.get(name) != value]:
            raise NoivietError(
                f"{self.location} holds a run with another {' and '.join(changed)}: "
                "give the same again to resume it, or choose another folder, or --restart"
            )
        optimizer = {k.removeprefix(OPTIMIZER): v for k, v in file.tensors.items() if k.startswith(OPTIMIZER)}
        return Saved(Model.from_file(file, self.settings["dropout"]), optimizer, load(Run, file.notes["run"]))

    def save_best(self, model: Model, run: Run) -> None:
        model.to_file(settings=self.settings, run=asdict(run)).write(self.location / MODEL_FILE)

    def save(self, saved: Saved) -> None:
        file = saved.model.to_file(settings=self.settings, run=asdict(saved.run))
        file.tensors.update({OPTIMIZER + name: tensor for name, tensor in saved.optimizer.items()})
        file.write(self.location / RESUME_FILE)
