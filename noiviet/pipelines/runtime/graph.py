"""The Beam graph of a chain of stages: the same on every runner.

It has one leaf, no side inputs, no output tags and no metrics, since Dask drops each of those.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol

from noiviet.errors import JobError
from noiviet.pipelines.runtime.beam_api import GlobalWindows, beam
from noiviet.pipelines.runtime.stages import Each, Gather, Stage

LANES = 16  # Dask never runs a stage wider than the graph's source


@dataclass(frozen=True)
class Parcel:
    """A value that knows its place, so that a lost or repeated one is noticed."""

    index: int
    total: int
    value: Any


class Executor(Protocol):
    def submit(self, call: Callable[[], Any], stage: Stage, parcel: Parcel) -> Future[Any]: ...


# The local runner's worker pools, by job. A DoFn is pickled, so it can hold only the key.
LOCAL_EXECUTORS: dict[str, Executor] = {}


def wire(pipeline: beam.Pipeline, values: Sequence[Any], stages: Sequence[Stage], job: str) -> None:
    source = [*_parcels(values), *[None] * (LANES - len(values))]
    parcels = pipeline | "Start" >> beam.Create(source, reshuffle=False) | "Drop padding" >> beam.Filter(bool)
    for stage in stages:
        name = stage.name.capitalize()
        if isinstance(stage, Each):
            # Grouping by index keeps a runner from fusing the stage onto the one machine that planned it.
            parcels = (
                parcels
                | f"{name}: key" >> beam.Map(lambda parcel: (parcel.index, parcel))
                | f"{name}: spread" >> beam.GroupByKey()
                | f"{name}: unkey" >> beam.MapTuple(lambda _, copies: next(iter(copies)))
                | name >> beam.ParDo(_Apply(stage, job))
            )
        else:
            parcels = (
                parcels
                | f"{name}: key" >> beam.Map(lambda parcel: (0, parcel))
                | f"{name}: gather" >> beam.GroupByKey()
                | f"{name}: check" >> beam.MapTuple(partial(_gathered, stage))
                | name >> beam.ParDo(_Apply(stage, job))
                | f"{name}: number" >> beam.FlatMap(lambda parcel: _parcels(parcel.value or []))
            )


def _parcels(values: Sequence[Any]) -> list[Parcel]:
    return [Parcel(index, len(values), value) for index, value in enumerate(values)]


def _gathered(stage: Gather, _: int, parcels: Iterable[Parcel]) -> Parcel:
    by_index = {parcel.index: parcel for parcel in parcels}
    total = next(iter(by_index.values())).total
    if len(by_index) != total:
        raise JobError(f"the runner lost {total - len(by_index)} of {total} results before {stage.name}")
    return Parcel(0, 1, [by_index[index].value for index in range(total)])


class _Apply(beam.DoFn):  # type: ignore[misc]
    """Calls a stage's function: on a cluster right here, and locally in the job's worker pool."""

    def __init__(self, stage: Stage, job: str) -> None:
        self.stage = stage
        self.job = job

    def start_bundle(self) -> None:
        self.pending: dict[Future[Any], Parcel] = {}

    def process(self, parcel: Parcel) -> Iterator[Parcel]:
        call = partial(self.stage.function, parcel.value)
        if executor := LOCAL_EXECUTORS.get(self.job):
            self.pending[executor.submit(call, self.stage, parcel)] = parcel
        else:
            yield replace(parcel, value=call())

    def finish_bundle(self) -> Iterator[Any]:
        for future in as_completed(self.pending):
            yield GlobalWindows.windowed_value(replace(self.pending[future], value=future.result()))
