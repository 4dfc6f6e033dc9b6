"""Greedy decoding of many targets at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from noiviet.model.network.chunking import padded
from noiviet.model.network.t5 import Network
from noiviet.model.streaming.heard_words import Word, count_tokens
from noiviet.model.tokenizer import END

MAX_SPAN_TOKENS = 64
GROWTH = 8  # columns added to the cache when it is full


@dataclass(slots=True)
class Draft:
    """One target. `past` is the cache of the tokens before `prompt`: [tokens, layers, 2, heads, width]."""

    prompt: list[int]
    limit: int
    past: Tensor | None = None
    keep_past: bool = False  # extend `past` over all but the last token, which the next prompt starts with
    written: list[int] = field(default_factory=list)

    @property
    def cached(self) -> int:
        return 0 if self.past is None else len(self.past)


def gather_states(groups: Sequence[Sequence[Word]]) -> tuple[Tensor, Tensor]:
    """Each group's states as a row, [groups, tokens, width], and which of its columns are real."""
    flat = torch.cat([word.states for group in groups for word in group])
    places, start = [], 1
    for group in groups:
        places.append(range(start, start := start + count_tokens(group)))
    index = padded(places, flat.device)
    return functional.embedding((index - 1).clamp(min=0), flat), index > 0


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


def generate(network: Network, drafts: Sequence[Draft], memory: Tensor, heard: Tensor) -> None:
    """Fills each draft's `written`, up to its end token or its limit. `heard` is [drafts, source tokens]."""
    device = network.device
    memory, heard = memory.contiguous(), heard[:, None]
    tokens = padded([draft.prompt for draft in drafts], device)
    facts = torch.tensor([(draft.cached, len(draft.prompt) - 1) for draft in drafts], device=device)
    positions = facts[:, :1] + torch.arange(tokens.shape[1], device=device)
    last = facts[:, 1:]
    used = max(draft.cached for draft in drafts) + tokens.shape[1]
    cache = _gather_pasts(network, drafts, used + GROWTH)
    rows: list[Draft | None] = list(drafts)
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
            rows, tokens, positions, heard = (
                [rows[i] for i in going],
                tokens[index],
                positions[index],
                heard[index],
            )
            cache, memory = cache.index_select(2, index), memory.index_select(1, index)
        if used > cache.shape[4]:
            cache = functional.pad(cache, (0, 0, 0, max(GROWTH, used // 2)))


def record_tokens(rows: list[Draft | None], tokens: list[int], cache: Tensor) -> list[int]:
    """Adds a token to each draft, takes out those that have ended, and says which rows go on."""
    going = []
    for row, (draft, token) in enumerate(zip(rows, tokens, strict=True)):
        if draft is None:
            continue
        if token != END:
            draft.written.append(token)
        if token != END and len(draft.written) < draft.limit:
            going.append(row)
            continue
        rows[row] = None
        if draft.keep_past:
            length = draft.cached + len(draft.prompt) + len(draft.written) - 1
            draft.past = cache[:, :, row, :, :length].permute(3, 0, 1, 2, 4).clone()
    return going


def _gather_pasts(network: Network, drafts: Sequence[Draft], room: int) -> Tensor:
    """[layers, 2, drafts, heads, room, head width]."""
    shape = network.shape
    layers, heads, width = shape.decoder_layers, shape.heads, shape.head_width
    cache = network.embedding.weight.new_zeros(layers, 2, len(drafts), heads, room, width)
    if any(draft.cached for draft in drafts):
        nothing = cache.new_zeros(0, layers, 2, heads, width)
        pasts = pad_sequence([nothing if draft.past is None else draft.past for draft in drafts])
        cache[..., : len(pasts), :] = pasts.permute(2, 3, 1, 4, 0, 5)
    return cache
