"""The Beam graph of a chain of stages: the same on every runner.

It has one leaf, no side inputs, no output tags and no metrics, since Dask drops each of those.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import dataclass, replace
from itertools import zip_longest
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
    """Each stage is a shuffle and then its function, so that no runner fuses it onto the one before."""
    source = [*_keyed(_numbered(values), stages[0]), *[None] * (SOURCE_WIDTH - len(values))]
    # Left to infer the type, Beam on Python 3.13 expects the padding at the first shuffle, and refuses.
    start = beam.Create(source, reshuffle=False).with_output_types(Any)
    flow = pipeline | "Start" >> start | "Drop padding" >> beam.Filter(bool)
    for stage, following in zip_longest(stages, stages[1:]):
        name = stage.name.capitalize()
        flow |= f"{name}: shuffle" >> beam.GroupByKey()
        flow |= name >> beam.ParDo(_Apply(stage, following, job))


def _numbered(values: Sequence[Any]) -> list[Element]:
    return [Element(index, len(values), value) for index, value in enumerate(values)]


def _keyed(elements: list[Element], stage: Stage | None) -> list[tuple[int, Element]]:
    """The stage's shuffle spreads its elements over the workers, or brings them all to one."""
    return [(element.index if isinstance(stage, Each) else 0, element) for element in elements]


def _gathered(stage: Gather, elements: Iterable[Element]) -> Element:
    by_index = {element.index: element for element in elements}
    total = next(iter(by_index.values())).total
    if len(by_index) != total:
        raise JobError(f"the runner lost {total - len(by_index)} of {total} results before {stage.name}")
    return Element(0, 1, [by_index[index].value for index in range(total)])


class _Apply(beam.DoFn):  # type: ignore[misc]
    """Calls a stage's function: on a cluster right here, and locally in the job's worker pool."""

    def __init__(self, stage: Stage, following: Stage | None, job: str) -> None:
        self.stage, self.following, self.job = stage, following, job

    def start_bundle(self) -> None:
        self.pending: dict[Future[Any], Element] = {}

    def process(self, group: Any) -> Any:  # Beam is slow to check a more exact type
        _, elements = group
        element = _gathered(self.stage, elements) if isinstance(self.stage, Gather) else next(iter(elements))
        if submit := LOCAL_SUBMITTERS.get(self.job):
            self.pending[submit(self.stage, element)] = element
        else:
            yield from self._outputs(element, self.stage.function(element.value))

    def finish_bundle(self) -> Iterator[Any]:
        for future in as_completed(self.pending):
            yield from map(GlobalWindows.windowed_value, self._outputs(self.pending[future], future.result()))

    def _outputs(self, element: Element, result: Any) -> list[tuple[int, Element]]:
        if isinstance(self.stage, Gather):
            return _keyed(_numbered(result or []), self.following)
        return _keyed([replace(element, value=result)], self.following)
