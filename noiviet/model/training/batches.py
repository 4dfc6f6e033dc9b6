"""Examples of like length, as arrays; and the loss on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from noiviet.model.labels import IGNORED
from noiviet.model.network.chunking import Ints, encode_layout, stack_layouts
from noiviet.model.network.t5 import Network
from noiviet.model.tokenizer import END, START
from noiviet.model.training.examples import Example, Lesson

WIDTH_STEP = 4  # few distinct shapes, because matrix libraries compile a kernel for each
PACKED_WIDTH = 32
CPU_SLICE_TOKENS = 256  # a whole batch's scores over the vocabulary would be far larger than a CPU's cache


@dataclass(frozen=True, slots=True)
class Batch:
    layout: Ints  # see `chunking.lay_out`
    labels: Ints  # [examples, tokens, 4], on each word's first token
    sources: Ints  # [3, rows, tokens]: which encoder state, and the columns where its lesson starts and ends
    targets: (
        Ints  # [5, rows, tokens]: input, answer, its lesson's first column, and the source columns it sees
    )


def batches_by_length(examples: Sequence[Example], tokens: int) -> Iterator[Batch]:
    group: list[Example] = []
    for example in sorted(examples, key=lambda example: example.layout.shape[1]):
        if group and (len(group) + 1) * _rounded(example.layout.shape[1]) > tokens:
            yield collate(group)
            group = []
        group.append(example)
    if group:
        yield collate(group)


def collate(examples: Sequence[Example]) -> Batch:
    width = _rounded(max(example.layout.shape[1] for example in examples))
    labels = np.full((len(examples), width, 4), IGNORED)
    lessons = []
    for row, example in enumerate(examples):
        labels[row, example.word_starts] = example.labels
        offset = row * width
        lessons += [Lesson(offset + it.start, offset + it.end, it.target, it.wait) for it in example.lessons]
    return Batch(stack_layouts([example.layout for example in examples], width), labels, *_pack(lessons))


def _pack(lessons: Sequence[Lesson]) -> tuple[Ints, Ints]:
    """Lessons side by side in rows: most spans are two or three tokens, and a few are thirty."""
    source_width = _rounded(max([PACKED_WIDTH, *(lesson.end - lesson.start for lesson in lessons)]))
    target_width = _rounded(max([PACKED_WIDTH, *(len(lesson.target) + 1 for lesson in lessons)]))
    sources = np.zeros((3, len(lessons), source_width), np.int64)
    targets = np.zeros((5, len(lessons), target_width), np.int64)
    targets[1] = IGNORED
    row, source, target = -1, source_width, target_width
    for lesson in lessons:
        heard, written = lesson.end - lesson.start, len(lesson.target) + 1
        if source + heard > source_width or target + written > target_width:
            row, source, target = row + 1, 0, 0
        sources[:, row, source : source + heard] = (
            range(lesson.start, lesson.end),
            [source] * heard,
            [source + heard] * heard,
        )
        targets[:, row, target : target + written] = (
            [START, *lesson.target],
            [*lesson.target, END],
            [target] * written,
            [source] * written,
            [source + min(heard, lesson.wait + i) for i in range(written)],
        )
        source, target = source + heard, target + written
    return sources[:, : row + 1].copy(), targets[:, : row + 1].copy()


def _rounded(width: int) -> int:
    return -(-width // WIDTH_STEP) * WIDTH_STEP


class Loss(nn.Module):
    """Tagging plus generation cross-entropy. A module, so that torch can spread it over devices."""

    def __init__(self, network: Network, window: int) -> None:
        super().__init__()
        self.network = network
        self.window = window

    def forward(self, batch: Batch) -> Tensor:
        layout, labels, sources, targets = (
            torch.from_numpy(array).to(self.network.device, non_blocking=True)
            for array in (batch.layout, batch.labels, batch.sources, batch.targets)
        )
        states = encode_layout(self.network, layout, self.window).flatten(0, 1)
        loss = states.new_zeros((), dtype=torch.float32)
        if self.network.system.tagged:
            words = int((batch.labels[..., 0] != IGNORED).sum())
            for scores, answers in zip(self.network.label(states), labels.flatten(0, 1).T, strict=False):
                loss = loss + functional.cross_entropy(scores, answers, reduction="sum") / words
        if batch.targets.size:
            decoded = self.decode(states, layout[0].flatten(), sources, targets).flatten(0, 1)
            taught = torch.from_numpy(np.flatnonzero(batch.targets[1] != IGNORED)).to(decoded.device)
            generation = self._generation_loss(decoded[taught], targets[1].flatten()[taught])
            loss = loss + self.network.system.generation_weight * generation
        return loss

    def _generation_loss(self, decoded: Tensor, answers: Tensor) -> Tensor:
        size = CPU_SLICE_TOKENS if decoded.is_cpu else len(decoded)
        losses = [
            functional.cross_entropy(self.network.next_token_scores(states), wanted, reduction="sum")
            for states, wanted in zip(torch.split(decoded, size), torch.split(answers, size), strict=True)
        ]
        return torch.stack(losses).sum() / len(answers)

    def decode(self, states: Tensor, tokens: Tensor, sources: Tensor, targets: Tensor) -> Tensor:
        network, decoder = self.network, self.network.decoder
        index, starts, ends = sources
        inputs, _, firsts, heard_from, heard_to = targets
        source = network.prepare_source(functional.embedding(index, states), tokens[index], starts, ends)
        source_columns = torch.arange(index.shape[1], device=index.device)
        heard = (heard_from[..., None] <= source_columns) & (source_columns < heard_to[..., None])
        columns = torch.arange(inputs.shape[1], device=index.device)
        distances = columns - columns[:, None]
        bias = decoder.position_bias(distances, (distances <= 0) & (columns >= firsts[..., None]))
        decoded: Tensor = decoder(network.embedding(inputs), bias, decoder.remember(source), heard)
        return decoded
