"""Hashed tables of the pairs and triples of tokens.

Looking a row up costs next to nothing, so most of what a small network knows about words is kept here.
"""

import torch
from torch import Tensor, nn

from noiviet.model.network.layers import linear
from noiviet.model.recipes import Shape

ROW_WIDTH = 16
STEP, MOST_STEPS = 1 / 8, 127
PRIME = 2**31 - 1
TOKEN_BASE = 65_537
# A pair has two rows, so two pairs seldom share both.
PAIR_FACTORS, TRIPLE_FACTOR = (1_597_334_677, 1_103_515_245), 1_664_525_013


class RoundedTable(nn.Embedding):
    """Its rows are always read in whole steps, even in training, so a byte holds a weight with no loss."""

    def __init__(self, rows: int) -> None:
        super().__init__(rows, ROW_WIDTH, _weight=torch.zeros(rows, ROW_WIDTH))

    def forward(self, rows: Tensor) -> Tensor:
        found = super().forward(rows)
        if not found.is_floating_point():
            return self.unpacked(found)
        return _in_steps(found.detach()) * STEP + (found - found.detach())  # the gradient skips the rounding

    def pack(self) -> None:
        self.weight = nn.Parameter(_in_steps(self.weight).to(torch.int8), requires_grad=False)

    @staticmethod
    def unpacked(weights: Tensor) -> Tensor:
        return weights if weights.is_floating_point() else weights * STEP


def _in_steps(weights: Tensor) -> Tensor:
    return (weights / STEP).round().clamp(-MOST_STEPS, MOST_STEPS)


class Ngrams(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.rows = shape.ngrams
        self.pairs = RoundedTable(shape.ngrams)
        self.triples = RoundedTable(shape.ngrams)
        self.widen = linear((len(PAIR_FACTORS) + 1) * ROW_WIDTH, shape.width)

    def forward(self, tokens: Tensor, previous: Tensor, earlier: Tensor) -> Tensor:
        pairs = (previous * TOKEN_BASE + tokens) % PRIME
        triples = (pairs * TOKEN_BASE + earlier) % PRIME
        pair_rows = torch.stack([pairs * factor for factor in PAIR_FACTORS], -1) % PRIME % self.rows
        found = [self.pairs(pair_rows).flatten(-2), self.triples(triples * TRIPLE_FACTOR % PRIME % self.rows)]
        states: Tensor = self.widen(torch.cat(found, -1))
        return states
