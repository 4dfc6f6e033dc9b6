"""Runs a chain of stages with Beam: locally, on Dask, on Dataflow, or wherever the options say.

Locally, Beam walks the graph in this process and hands each call to our own pool. Beam's local workers each
import Beam, get a fixed share of the work, listen on every interface, and hang the job when one is killed.
"""

import logging
import secrets
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from typing import Any

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.io.locking import PRIVATE, locked
from noiviet.machine import available_workers
from noiviet.pipelines.runtime import graph, options, remote
from noiviet.pipelines.runtime.beam_api import FnApiRunner, PipelineOptions, beam
from noiviet.pipelines.runtime.checkpoints import Checkpoints
from noiviet.pipelines.runtime.stages import Progress, Stage
from noiviet.workers.pool import Pool


class Runner:
    def __init__(self, beam_options: Sequence[str] = (), progress: Progress | None = None) -> None:
        self._flags = list(beam_options)
        self._given = options.parse(beam_options)
        self._progress = progress or (lambda stage, share: None)
        self._pool = Pool(0)
        self._notes: Checkpoints  # of the job that is launched in the folder that is held
        self._shares: dict[str, list[float]] = {}  # done of each element, by stage

    @contextmanager
    def holding(self, folder: Location) -> Iterator[None]:
        """Locks the folder. Refuses, whatever the runner, if a Dataflow job has outlived its lock there."""
        self._notes = Checkpoints(folder / PRIVATE / "dataflow")
        with locked(folder):
            if self._notes.folder.is_folder():
                from noiviet.pipelines.runtime.dataflow import check_ended

                check_ended(self._notes, self._flags)
            yield

    @contextmanager
    def started(self, workers: int) -> Iterator[None]:
        """Gives local runs this many processes, and ends them on leaving. With none, they use this one."""
        self._pool = Pool(workers if self._given.runner == options.LOCAL else 0)
        with closing(self._pool):
            yield

    def check_reachable(self, *locations: Location) -> None:
        local = [location for location in locations if location.is_local]
        if local and self._given.runner == options.DATAFLOW:
            raise NoivietError(f"Dataflow's workers cannot reach {local[0]}: use a gs:// address")

    def run(self, values: Sequence[Any], stages: Sequence[Stage]) -> None:
        """Passes the values through the stages. The last stage leaves the job's result in a file."""
        if self._given.runner == options.LOCAL:
            self._run_locally(values, stages)
        else:
            self._progress(f"running on {self._given.runner.removesuffix('Runner')}", 0)
            remote.run(values, stages, self._flags, self._given, self._notes)

    @property
    def asked_workers(self) -> int | None:
        """What `--direct_num_workers` asks for, if anything. To Beam, 0 means every core."""
        if not any(flag.startswith("--direct_num_workers") for flag in self._flags):
            return None
        return int(self._given.direct_num_workers) or available_workers()

    def _run_locally(self, values: Sequence[Any], stages: Sequence[Stage]) -> None:
        job = secrets.token_hex(8)
        self._shares.clear()
        graph.LOCAL_SUBMITTERS[job] = self._submit
        embedded = PipelineOptions(self._flags, direct_num_workers=1, direct_running_mode="in_memory")
        try:
            with _silenced("apache_beam"):
                pipeline = beam.Pipeline(FnApiRunner(), embedded)
                graph.wire(pipeline, values, stages, job)
                pipeline.run().wait_until_finish()
        except BaseException as error:
            raise _original(error) from None
        finally:
            del graph.LOCAL_SUBMITTERS[job]

    def _submit(self, stage: Stage, element: graph.Element) -> Future[Any]:
        """Hands a call to the pool, and follows its progress."""
        shares = self._shares.setdefault(stage.name, [0] * element.total)

        def advance(share: float) -> None:
            shares[element.index] = share
            self._progress(stage.name, sum(shares) / len(shares))

        def finish(future: Future[Any]) -> None:
            if not future.cancelled() and not future.exception():
                advance(1)

        advance(0)
        future = self._pool.submit(stage.function, element.value, advance)
        future.add_done_callback(finish)
        return future


def _original(error: BaseException) -> BaseException:
    """Beam rewords an error that passes through a step, and may change its type: even Ctrl-C's."""
    while "[while running" in str(error) and error.__context__:
        error = error.__context__
    return error


@contextmanager
def _silenced(name: str) -> Iterator[None]:
    """Beam logs a traceback for each error that it is about to raise anyway."""
    logger = logging.getLogger(name)
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        logger.setLevel(level)
