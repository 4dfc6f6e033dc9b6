"""Greedy decoding of many targets at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from noiviet.model.network.layers import padded
from noiviet.model.network.t5 import Network
from noiviet.model.tokenizer import END

MAX_SPAN_TOKENS = 64
GROWTH = 8  # columns added to the cache when it is full


@dataclass(slots=True)
class Hypothesis:
    """One target. `past` is the cache of the first tokens of `prompt`: [tokens, layers, 2, heads, width]."""

    prompt: list[int]
    limit: int
    past: Tensor | None = None
    keep_past: bool = False  # extend `past` over all but the last token
    written: list[int] = field(default_factory=list)

    @property
    def cached(self) -> int:
        return 0 if self.past is None else len(self.past)


def decode_step(
    network: Network, tokens: Tensor, positions: Tensor, cache: Tensor, memory: Tensor, heard: Tensor
) -> Tensor:
    """The decoder's states for tokens at these positions, whose keys and values go into `cache`."""
    distances = torch.arange(cache.shape[4], device=cache.device) - positions[..., None]
    bias = network.decoder.position_bias(distances, distances <= 0)

    def through(layer: Tensor, fresh: Tensor) -> Tensor:
        return layer.scatter_(3, positions[None, :, None, :, None].expand_as(fresh), fresh)

    caches = [partial(through, layer) for layer in cache]
    states: Tensor = network.decoder(network.embedding(tokens), bias, memory, heard, caches)
    return states


def generate(network: Network, hypotheses: Sequence[Hypothesis], memory: Tensor, heard: Tensor) -> None:
    """Fills each one's `written`, up to its end token or its limit. `heard` is [rows, source tokens]."""
    device = network.device
    memory, heard = memory.contiguous(), heard[:, None]
    prompts = [hypothesis.prompt[hypothesis.cached :] for hypothesis in hypotheses]
    tokens = padded(prompts, device)
    first = torch.tensor([[hypothesis.cached] for hypothesis in hypotheses], device=device)
    last = torch.tensor([[len(prompt) - 1] for prompt in prompts], device=device)
    positions = first + torch.arange(tokens.shape[1], device=device)
    used = max(hypothesis.cached for hypothesis in hypotheses) + tokens.shape[1]
    cache = _gather_pasts(network, hypotheses, used + GROWTH)
    rows: list[Hypothesis | None] = list(hypotheses)
    while True:
        states = decode_step(network, tokens, positions, cache[..., :used, :], memory, heard)
        if tokens.shape[1] > 1:
            states, positions = states.take_along_dim(last[..., None], 1), positions.gather(1, last)
        tokens, positions, used = network.next_token_scores(states).argmax(-1), positions + 1, used + 1
        going = record_tokens(rows, tokens[:, 0].tolist(), cache)
        if not going:
            return
        if len(going) <= len(rows) * 0.6:  # finished rows ride along until dropping them pays for the copy
            index = torch.tensor(going, device=device)
            rows = [rows[row] for row in going]
            tokens, positions, heard = tokens[index], positions[index], heard[index]
            cache, memory = cache.index_select(2, index), memory.index_select(1, index)
        if used > cache.shape[4]:
            cache = functional.pad(cache, (0, 0, 0, max(GROWTH, used // 2)))


def record_tokens(rows: list[Hypothesis | None], tokens: list[int], cache: Tensor) -> list[int]:
    """Adds a token to each hypothesis, takes out those that have ended, and says which rows go on."""
    going = []
    for row, (hypothesis, token) in enumerate(zip(rows, tokens, strict=True)):
        if hypothesis is None:
            continue
        if token != END:
            hypothesis.written.append(token)
        if token != END and len(hypothesis.written) < hypothesis.limit:
            going.append(row)
            continue
        rows[row] = None
        if hypothesis.keep_past:
            length = len(hypothesis.prompt) + len(hypothesis.written) - 1
            hypothesis.past = cache[:, :, row, :, :length].permute(3, 0, 1, 2, 4).clone()
    return going


def _gather_pasts(network: Network, hypotheses: Sequence[Hypothesis], room: int) -> Tensor:
    """[layers, 2, hypotheses, heads, room, head width]."""
    shape = network.shape
    layers, heads, width = shape.decoder_layers, shape.heads, shape.head_width
    cache = network.embedding.weight.new_zeros(layers, 2, len(hypotheses), heads, room, width)
    if any(hypothesis.cached for hypothesis in hypotheses):
        nothing = cache.new_zeros(0, layers, 2, heads, width)
        pasts = pad_sequence([nothing if it.past is None else it.past for it in hypotheses])
        cache[..., : len(pasts), :] = pasts.permute(2, 3, 1, 4, 0, 5)
    return cache
