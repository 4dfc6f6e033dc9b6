"""The training loop."""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import torch

from noiviet.errors import JobError, NoivietError
from noiviet.model.hardware import has_fast_bfloat16
from noiviet.model.stored import Model
from noiviet.model.training.batches import Batch
from noiviet.model.training.distributed import ProcessGroup
from noiviet.model.training.feed import Feed, Served
from noiviet.model.training.loss import JointLoss
from noiviet.model.training.optimizer import Optimizer
from noiviet.model.training.progress import Budget, TrainingRun, Validation
from noiviet.model.training.run_folder import Checkpoint, RunFolder
from noiviet.schemas.pair import Pair
from noiviet.scoring.itn.metrics import tally

SAVE_SECONDS = 300
LOSS_MEMORY = 50  # steps


@dataclass(slots=True)
class Trainer:
    model: Model
    optimizer: Optimizer
    run: TrainingRun
    budget: Budget
    feed: Feed
    validation: list[Pair]
    folder: RunFolder
    group: ProcessGroup
    saved_at: float = 0.0  # seconds into the run

    def prepare_folder(self, *, is_new: bool) -> None:
        """Mends what a kill or a mishap has left. The latest weights stand in for a model that is lost."""
        run = self.run
        self.folder.remove_drafts()
        if is_new:
            self.folder.begin(self._checkpoint())
        elif (run.validations or run.share == 1) and not self.folder.holds_best(run):
            run.validations.clear()
            self._validate()

    def fit(self, started: float, workers: int, on_step: Callable[[TrainingRun], None]) -> None:
        """Trains until the budget is spent. `started` is when its clock began, by `time.monotonic`."""
        run, group = self.run, self.group
        loss_of = group.spread(JointLoss(self.model.network, self.model.window))
        origin, cpu_origin = started - run.seconds, time.process_time() - run.cpu_seconds
        self.saved_at = run.seconds
        start = run.positions[group.rank % len(run.positions)]
        with closing(self.feed.serve(start, workers)) as batches, _noting_signals() as signals:
            for served in self._saving_on_failure(batches):
                self._learn(loss_of, served.batch)
                # The first process's clock and count decide for all, or they would stop at different steps.
                report = (time.monotonic() - origin, served.epochs, served.following, bool(signals))
                clocks, epochs, positions, stops = zip(*group.gather(report), strict=True)
                run.seconds, run.epochs, run.positions = clocks[0], epochs[0], list(positions)
                run.cpu_seconds = time.process_time() - cpu_origin
                before, run.share = run.share, self.budget.share(run)
                if group.is_first:
                    self._keep_up(before, any(stops))
                    on_step(run)
                if run.share == 1:
                    return
                if any(stops):
                    raise KeyboardInterrupt

    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(self.model, self.optimizer.state(), self.run)

    def _save(self) -> None:
        self.folder.save(self._checkpoint())
        self.saved_at = self.run.seconds

    def _saving_on_failure(self, batches: Iterator[Served]) -> Iterator[Served]:
        """A scheduler's SIGTERM ends the workers too, perhaps while the trainer waits for one."""
        try:
            yield from batches
        except JobError:
            if self.group.is_first:
                self._save()
            raise

    def _learn(self, loss_of: torch.nn.Module, batch: Batch) -> None:
        run, device = self.run, self.group.device
        # Seeded at each step, so that dropout is the same in a run that was resumed.
        torch.manual_seed(hash((self.feed.preprocessor.recipe.seed, self.group.rank, run.steps)))
        with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)):
            loss = loss_of(batch)
        loss.backward()
        self.optimizer.step(run.share)
        run.steps += 1
        run.loss += (loss.item() - run.loss) / min(run.steps, LOSS_MEMORY)
        if not math.isfinite(run.loss):
            raise NoivietError(f"training diverged at step {run.steps}: restart with a lower learning rate")

    def _keep_up(self, share_before: float, stopping: bool) -> None:
        """Validates and saves, where that is due."""
        run, parts = self.run, self.budget.validations
        if run.share == 1 or int(run.share * parts) > int(share_before * parts):
            self._validate()
        elif stopping or run.seconds - self.saved_at > SAVE_SECONDS:
            self._save()

    def _validate(self) -> None:
        """Saves the run before the model, which a rerun can make from it."""
        run, pairs, network = self.run, self.validation, self.model.network
        network.eval()
        written = self.model.write((pair.spoken for pair in pairs), guard=not network.system.from_paper)
        network.train()
        counts = (tally(pairs, written, with_pnc=with_pnc) for with_pnc in (True, False))
        rates = (sum(count.errors) / sum(count.words) for count in counts)
        run.validations.append(Validation(run.steps, run.seconds, run.loss, *rates))
        self._save()
        if run.best is run.validations[-1]:
            self.folder.save_best(self.model, run)


@contextmanager
def _noting_signals() -> Iterator[list[int]]:
    """Ctrl-C or a scheduler's SIGTERM waits for the step's end, where the run can be saved whole."""
    received: list[int] = []
    wanted = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, lambda number, _: received.append(number)) for number in wanted}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
