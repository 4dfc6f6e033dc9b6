"""The Beam graph of a chain of stages: the same on every runner.

It has one leaf, no side inputs, no output tags and no metrics, since Dask drops each of those.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from noiviet.errors import JobError
from noiviet.pipelines.runtime.beam_api import GlobalWindows, beam
from noiviet.pipelines.runtime.stages import Each, Gather, Stage

SOURCE_WIDTH = 16  # Dask never runs a stage wider than the graph's source


@dataclass(frozen=True)
class Element:
    """A value that knows its place, so that a lost or repeated one is noticed."""

    index: int
    total: int
    value: Any


# What hands a local job's calls to its worker pool. A DoFn is pickled, so it can hold only the job's key.
LOCAL_SUBMITTERS: dict[str, Callable[[Stage, Element], Future[Any]]] = {}


def wire(pipeline: beam.Pipeline, values: Sequence[Any], stages: Sequence[Stage], job: str) -> None:
    source = [*_numbered(values), *[None] * (SOURCE_WIDTH - len(values))]
    flow = pipeline | "Start" >> beam.Create(source, reshuffle=False) | "Drop padding" >> beam.Filter(bool)
    for stage in stages:
        name = stage.name.capitalize()
        if isinstance(stage, Each):
            # Grouping by index keeps a runner from fusing the stage onto the one machine that planned it.
            flow = (
                flow
                | f"{name}: key" >> beam.Map(lambda element: (element.index, element))
                | f"{name}: spread" >> beam.GroupByKey()
                | f"{name}: unkey" >> beam.MapTuple(lambda _, copies: next(iter(copies)))
                | name >> beam.ParDo(_Apply(stage, job))
            )
        else:
            flow = (
                flow
                | f"{name}: key" >> beam.Map(lambda element: (0, element))
                | f"{name}: gather" >> beam.GroupByKey()
                | f"{name}: check" >> beam.MapTuple(partial(_gathered, stage))
                | name >> beam.ParDo(_Apply(stage, job))
                | f"{name}: number" >> beam.FlatMap(lambda element: _numbered(element.value or []))
            )


def _numbered(values: Sequence[Any]) -> list[Element]:
    return [Element(index, len(values), value) for index, value in enumerate(values)]


def _gathered(stage: Gather, _: int, elements: Iterable[Element]) -> Element:
    by_index = {element.index: element for element in elements}
    total = next(iter(by_index.values())).total
    if len(by_index) != total:
        raise JobError(f"the runner lost {total - len(by_index)} of {total} results before {stage.name}")
    return Element(0, 1, [by_index[index].value for index in range(total)])


class _Apply(beam.DoFn):  # type: ignore[misc]
    """Calls a stage's function: on a cluster right here, and locally in the job's worker pool."""

    def __init__(self, stage: Stage, job: str) -> None:
        self.stage = stage
        self.job = job

    def start_bundle(self) -> None:
        self.pending: dict[Future[Any], Element] = {}

    def process(self, element: Element) -> Iterator[Element]:
        if submit := LOCAL_SUBMITTERS.get(self.job):
            self.pending[submit(self.stage, element)] = element
        else:
            yield replace(element, value=self.stage.function(element.value))

    def finish_bundle(self) -> Iterator[Any]:
        for future in as_completed(self.pending):
            yield GlobalWindows.windowed_value(replace(self.pending[future], value=future.result()))
