"""T5's layers, with masks and caches left to the caller."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from noiviet.model.recipes import Shape

HIDDEN = -1e9  # added to the score of a key that must not be seen
ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "relu": functional.relu,
    "gelu": functional.gelu,
    "gelu_new": partial(functional.gelu, approximate="tanh"),
    "silu": functional.silu,
}

# Takes a layer's new keys and values, [2, batch, heads, tokens, head width], and gives all to attend to.
Cache = Callable[[Tensor], Tensor]


def linear(inputs: int, outputs: int) -> nn.Linear:
    return nn.Linear(inputs, outputs, bias=False)


def padded(rows: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    """Rows of different lengths, filled out with zeros."""
    lengths = np.array([len(row) for row in rows])
    array = np.zeros((len(rows), lengths.max()), np.int64)
    array[np.arange(array.shape[1]) < lengths[:, None]] = list(chain.from_iterable(rows))
    return torch.from_numpy(array).to(device)


def split_heads(projected: Tensor, shape: Shape) -> Tensor:
    """[batch, tokens, n * heads * head width] as [n, batch, heads, tokens, head width]."""
    return torch.unflatten(projected, -1, (-1, shape.heads, shape.head_width)).permute(2, 0, 3, 1, 4)


class PositionBias(nn.Module):
    """T5's learned score for each head and bucketed distance."""

    buckets: Tensor

    def __init__(self, shape: Shape, *, both_ways: bool) -> None:
        super().__init__()
        self.reach = shape.max_distance
        distances = torch.arange(-self.reach, self.reach + 1)
        self.register_buffer("buckets", _buckets(distances, shape, both_ways), persistent=False)
        # Heads start out with different reaches: finding the neighbours otherwise takes many steps.
        nearest = torch.zeros(shape.buckets).scatter_reduce(
            0, self.buckets, distances.abs().float(), "amin", include_self=False
        )
        self.table = nn.Parameter(-nearest.log1p()[:, None] * torch.linspace(3, 0.5, shape.heads))

    def forward(self, distances: Tensor, visible: Tensor) -> Tensor:
        """[batch, heads, queries, keys], from each key's position less its query's."""
        scores = functional.pad(self.table[self.buckets].T, (0, 1), value=HIDDEN)
        index = torch.where(visible, distances.clamp(-self.reach, self.reach) + self.reach, len(self.buckets))
        batch, queries, keys = index.shape
        heads = len(scores)
        index = index.view(batch, 1, -1).expand(-1, heads, -1)
        bias = scores.expand(batch, -1, -1).gather(2, index).view(batch, heads, queries, keys)
        device = bias.device.type
        return bias.to(torch.get_autocast_dtype(device)) if torch.is_autocast_enabled(device) else bias


def _buckets(distances: Tensor, shape: Shape, both_ways: bool) -> Tensor:
    count = shape.buckets // 2 if both_ways else shape.buckets
    side = (distances > 0) * count if both_ways else 0
    far = distances.abs() if both_ways else (-distances).clamp(min=0)
    exact = count // 2
    spread = torch.log(far.clamp(min=1) / exact) / math.log(shape.max_distance / exact) * (count - exact)
    return side + torch.where(far < exact, far, (exact + spread.long()).clamp(max=count - 1))


class Norm(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.ones(shape.width))
        self.epsilon = shape.epsilon

    def forward(self, states: Tensor) -> Tensor:
        return functional.rms_norm(states, self.weight.shape, self.weight, self.epsilon)


class Attention(nn.Module):
    projections: int

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.norm = Norm(shape)
        self.inward = linear(shape.width, self.projections * shape.heads * shape.head_width)
        self.outward = linear(shape.heads * shape.head_width, shape.width)

    def project(self, states: Tensor) -> Tensor:
        return split_heads(self.inward(self.norm(states)), self.shape)

    def attend(self, queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
        # Written out: with a learned bias and keys this few, the fused kernels are slower.
        scale = self.shape.head_width**-0.5 if self.shape.scaled_attention else 1.0
        scores = queries @ keys.transpose(-1, -2)
        weights = torch.add(bias.to(scores.dtype), scores, alpha=scale).softmax(-1, dtype=scores.dtype)
        output: Tensor = self.outward((weights @ values).transpose(1, 2).flatten(2))
        return output


class SelfAttention(Attention):
    projections = 3

    def forward(self, states: Tensor, bias: Tensor, cache: Cache | None) -> Tensor:
        projected = self.project(states)
        queries, keys, values = (projected[0], *cache(projected[1:])) if cache else projected.unbind()
        return self.attend(queries, keys, values, bias)


class CrossAttention(Attention):
    projections = 1  # its keys and values come from the decoder, which makes every layer's at once

    def forward(self, states: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
        return self.attend(self.project(states).squeeze(0), keys, values, bias)


class FeedForward(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.gated = shape.gated
        self.activation = ACTIVATIONS[shape.activation]
        self.norm = Norm(shape)
        self.inward = linear(shape.width, shape.hidden * (1 + shape.gated))
        self.outward = linear(shape.hidden, shape.width)

    def forward(self, states: Tensor) -> Tensor:
        hidden = self.inward(self.norm(states))
        if self.gated:
            gate, hidden = hidden.chunk(2, -1)
            hidden = self.activation(gate) * hidden
        else:
            hidden = self.activation(hidden)
        output: Tensor = self.outward(hidden)
        return output
