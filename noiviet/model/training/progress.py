"""A training run's budget and progress."""

from dataclasses import dataclass, field

from noiviet.model.training.feed import Position


@dataclass(frozen=True, slots=True)
class Budget:
    """The run ends at the first of these that is reached, and the schedule is fitted to it."""

    minutes: float | None = None
    steps: int | None = None
    epochs: float | None = None
    validations: int = 1  # evenly spaced, with the last at the end

    def share(self, run: "TrainingRun") -> float:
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
class TrainingRun:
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
