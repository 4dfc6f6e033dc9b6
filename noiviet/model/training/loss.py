"""Tagging plus generation cross-entropy."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from noiviet.model.labels import IGNORED
from noiviet.model.network.t5 import Network
from noiviet.model.training.batches import Batch, PackedSources, PackedTargets

CPU_SLICE_TOKENS = 256  # a whole batch's scores over the vocabulary would be far larger than a CPU's cache


class JointLoss(nn.Module):
    """A module, so that torch can spread it over devices."""

    def __init__(self, network: Network, window: int) -> None:
        super().__init__()
        self.network = network
        self.window = window

    def forward(self, batch: Batch) -> Tensor:
        network = self.network
        states = network.encode(batch.layout, self.window).flatten(0, 1)
        loss = states.new_zeros((), dtype=torch.float32)
        if network.system.tagged:
            by_head = network.tensor(batch.labels).flatten(0, 1).T
            for scores, answers in zip(network.label(states), by_head, strict=False):
                loss = loss + functional.cross_entropy(scores, answers, reduction="sum") / batch.words
        if batch.targets.answers.size:
            loss = loss + network.system.generation_weight * self._generation_loss(states, batch)
        return loss

    def _generation_loss(self, states: Tensor, batch: Batch) -> Tensor:
        network, every_answer = self.network, batch.targets.answers.ravel()
        real = np.flatnonzero(every_answer != IGNORED)
        places, answers = network.tensor((real, every_answer[real]))
        decoded = teacher_forced(network, states, batch).flatten(0, 1)[places]
        size = CPU_SLICE_TOKENS if decoded.is_cpu else len(decoded)
        losses = [
            functional.cross_entropy(network.next_token_scores(part), wanted, reduction="sum")
            for part, wanted in zip(torch.split(decoded, size), torch.split(answers, size), strict=True)
        ]
        return torch.stack(losses).sum() / len(answers)


def teacher_forced(network: Network, states: Tensor, batch: Batch) -> Tensor:
    """The decoder's states for the batch's targets, given all of its encoder states in one row."""
    sources = PackedSources(*network.tensor(batch.sources))
    targets = PackedTargets(*network.tensor(batch.targets))
    tokens = network.tensor(batch.layout.tokens.ravel()[batch.sources.places])
    picked = functional.embedding(sources.places, states)
    source = network.prepare_source(picked, tokens, sources.starts, sources.ends)
    source_columns = torch.arange(tokens.shape[1], device=tokens.device)
    heard = (targets.heard_from[..., None] <= source_columns) & (source_columns < targets.heard_to[..., None])
    columns = torch.arange(targets.inputs.shape[1], device=tokens.device)
    distances, decoder = (columns - targets.positions[..., None]).clamp(max=0), network.decoder
    earlier = (distances < 0) & (columns >= targets.starts[..., None])
    bias = decoder.position_bias(distances, earlier | (columns == columns[:, None]))
    decoded: Tensor = decoder(network.embedding(targets.inputs), bias, decoder.remember(source), heard)
    return decoded
