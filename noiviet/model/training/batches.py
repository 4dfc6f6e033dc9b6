"""Examples of like length, as arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Generic, NamedTuple

import numpy as np

from noiviet.model.labels import IGNORED, Label
from noiviet.model.network.chunking import Array, ChunkLayout, Ints, stack_layouts
from noiviet.model.targets import Target
from noiviet.model.tokenizer import END, START
from noiviet.model.training.examples import Example

WIDTH_STEP = 4  # few distinct shapes, because matrix libraries compile a kernel for each
PACKED_WIDTH = 32


class PackedSources(NamedTuple, Generic[Array]):
    """What the decoder reads, each field [rows, tokens]."""

    places: Array  # among all of the batch's encoder states
    starts: Array  # the columns that this token's source takes up
    ends: Array


class PackedTargets(NamedTuple, Generic[Array]):
    """What the decoder writes, each field [rows, tokens]."""

    inputs: Array
    answers: Array
    starts: Array  # the first column of this token's target
    positions: Array  # its own column; at a cut, that of the token which it is a copy of
    heard_from: Array  # the source columns that it sees
    heard_to: Array


@dataclass(frozen=True, slots=True)
class Batch:
    layout: ChunkLayout[Ints]
    labels: Ints  # [examples, tokens, a `Label`'s fields], on each word's first token
    words: int
    sources: PackedSources[Ints]
    targets: PackedTargets[Ints]


def batches_by_length(examples: Sequence[Example], tokens: int) -> Iterator[Batch]:
    group: list[Example] = []
    for example in sorted(examples, key=lambda example: example.width):
        if group and (len(group) + 1) * _rounded(example.width) > tokens:
            yield collate(group)
            group = []
        group.append(example)
    if group:
        yield collate(group)


def collate(examples: Sequence[Example]) -> Batch:
    width = _rounded(max(example.width for example in examples))
    labels = np.full((len(examples), width, len(Label._fields)), IGNORED)
    targets = []
    for row, example in enumerate(examples):
        classes = np.fromiter(chain.from_iterable(example.labels), np.int64)  # far faster than by rows
        labels[row, example.word_starts] = classes.reshape(-1, len(Label._fields))
        offset = row * width
        targets += [replace(it, start=offset + it.start, end=offset + it.end) for it in example.targets]
    layout = stack_layouts([example.layout for example in examples], width)
    return Batch(layout, labels, sum(len(example.labels) for example in examples), *_pack(targets))


def _pack(targets: Sequence[Target]) -> tuple[PackedSources[Ints], PackedTargets[Ints]]:
    """Targets side by side in rows: most spans are two or three tokens, and a few are thirty."""
    source_width = _rounded(max([PACKED_WIDTH, *(target.end - target.start for target in targets)]))
    target_width = _rounded(max([PACKED_WIDTH, *(target.columns for target in targets)]))
    sources = PackedSources(*np.zeros((len(PackedSources._fields), len(targets), source_width), np.int64))
    packed = PackedTargets(*np.zeros((len(PackedTargets._fields), len(targets), target_width), np.int64))
    packed.answers.fill(IGNORED)
    row, source, column = -1, source_width, target_width
    for target in targets:
        heard, written = target.end - target.start, target.columns
        if source + heard > source_width or column + written > target_width:
            row, source, column = row + 1, 0, 0
        reads, writes = np.s_[row, source : source + heard], np.s_[row, column : column + written]
        sources.places[reads] = np.arange(target.start, target.end)
        sources.starts[reads], sources.ends[reads] = source, source + heard
        inputs, answers, positions, seen = np.array(_columns(target))
        packed.inputs[writes], packed.answers[writes] = inputs, answers
        packed.starts[writes], packed.positions[writes] = column, column + positions
        packed.heard_from[writes], packed.heard_to[writes] = source, source + seen
        source, column = source + heard, column + written
    sources = PackedSources(*(field[: row + 1].copy() for field in sources))
    return sources, PackedTargets(*(field[: row + 1].copy() for field in packed))


def _columns(target: Target) -> tuple[list[int], ...]:
    """Each one's input, answer, position and length of source. A cut repeats a column, to end there."""
    inputs, answers = [START, *target.tokens], [*target.tokens, END]
    seen = [min(target.end - target.start, target.wait + at) for at in range(len(inputs))]
    for cut in reversed(target.cuts):
        seen[: cut.written] = [cut.heard] * cut.written
    positions = [*range(len(inputs)), *(cut.written for cut in target.cuts)]
    answers += [END] * len(target.cuts)
    seen += [cut.heard for cut in target.cuts]
    return [inputs[at] for at in positions], answers, positions, seen


def _rounded(width: int) -> int:
    return -(-width // WIDTH_STEP) * WIDTH_STEP
