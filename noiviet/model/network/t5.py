"""A T5 encoder-decoder with a tagger on the encoder."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from noiviet.model.labels import FIRST_KINDS, KINDS, head_sizes
from noiviet.model.network.chunking import ChunkLayout, Ints
from noiviet.model.network.layers import (
    HIDDEN,
    Cache,
    CrossAttention,
    FeedForward,
    Norm,
    PositionBias,
    SelfAttention,
    linear,
    split_heads,
)
from noiviet.model.network.ngrams import Ngrams
from noiviet.model.recipes import Shape
from noiviet.model.systems import DecoderInput, System, system_named

BIGRAM_WIDTH = 64
BIGRAM_MULTIPLIER = 40_503  # odd, so that pairs spread over a table whose size is a power of two
SPAN_PLACES = 16
EMBEDDING_SPREAD = 0.3


class Encoder(nn.Module):
    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.position_bias = PositionBias(shape, both_ways=True)
        self.attention = nn.ModuleList(SelfAttention(shape) for _ in range(shape.encoder_layers))
        self.feed_forward = nn.ModuleList(FeedForward(shape) for _ in range(shape.encoder_layers))
        self.norm = Norm(shape)
        self.drop = nn.Dropout(dropout)

    def forward(
        self, states: Tensor, distances: Tensor, visible: Tensor, caches: Sequence[Cache] = ()
    ) -> Tensor:
        bias = self.position_bias(distances, visible)
        states = self.drop(states)
        for attention, feed_forward, cache in zip_longest(self.attention, self.feed_forward, caches):
            states = states + self.drop(attention(states, bias, cache))
            states = states + self.drop(feed_forward(states))
        output: Tensor = self.norm(states)
        return output


class Decoder(nn.Module):
    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        layers = range(shape.decoder_layers)
        self.shape = shape
        self.position_bias = PositionBias(shape, both_ways=False)
        self.end_position_bias = PositionBias(shape, both_ways=False) if shape.end_bias else None
        self.memory = linear(shape.width, len(layers) * 2 * shape.heads * shape.head_width)
        self.attention = nn.ModuleList(SelfAttention(shape) for _ in layers)
        self.cross_attention = nn.ModuleList(CrossAttention(shape) for _ in layers)
        self.feed_forward = nn.ModuleList(FeedForward(shape) for _ in layers)
        self.norm = Norm(shape)
        self.drop = nn.Dropout(dropout)

    def forward(
        self, states: Tensor, bias: Tensor, memory: Tensor, heard: Tensor, caches: Sequence[Cache] = ()
    ) -> Tensor:
        """`memory` comes from `remember`, and `heard` says which of its columns each token sees."""
        cross_bias = self._cross_bias(heard).to(memory.dtype)
        keys_and_values = memory.unbind()
        states = self.drop(states)
        for layer, (attention, cache) in enumerate(zip_longest(self.attention, caches)):
            keys, values = keys_and_values[2 * layer : 2 * layer + 2]
            states = states + self.drop(attention(states, bias, cache))
            states = states + self.drop(self.cross_attention[layer](states, keys, values, cross_bias))
            states = states + self.drop(self.feed_forward[layer](states))
        output: Tensor = self.norm(states)
        return output

    def remember(self, states: Tensor) -> Tensor:
        """Every layer's keys and values for the encoder's states."""
        return split_heads(self.memory(states), self.shape)

    def _cross_bias(self, heard: Tensor) -> Tensor:
        """T5's cross-attention has no positions, so by itself it cannot see where its source ends."""
        if self.end_position_bias is None:
            return torch.where(heard[:, None], 0.0, HIDDEN)
        bias: Tensor = self.end_position_bias(heard.cumsum(-1) - heard.sum(-1, keepdim=True), heard)
        return bias


class Network(nn.Module):
    def __init__(
        self, shape: Shape, system: System, dropout: float = 0.0, kinds: Sequence[str] = KINDS
    ) -> None:
        super().__init__()
        self.shape = shape
        self.system = system
        self.kinds = tuple(kinds)  # the names of those that it knows, by label
        self.embedding = nn.Embedding(shape.vocabulary, shape.width)
        nn.init.normal_(self.embedding.weight, std=EMBEDDING_SPREAD)
        self.encoder = Encoder(shape, dropout)
        if shape.bigrams:
            self.bigrams = _blank_table(shape.bigrams, BIGRAM_WIDTH)
            self.widen_bigrams = linear(BIGRAM_WIDTH, shape.width)
        if shape.ngrams:
            self.ngrams = Ngrams(shape)
        if system.tagged:
            self.label_sizes = head_sizes(system, kinds)
            self.tagger = nn.Linear(shape.width, sum(self.label_sizes))
        if system.decoder_input:
            self.decoder = Decoder(shape, dropout)
            if not shape.tied:
                self.output = linear(shape.width, shape.vocabulary)
        if system.decoder_input is DecoderInput.SPAN:
            self.span_places = _blank_table(2 * SPAN_PLACES, shape.width)

    @classmethod
    def described_by(cls, notes: Mapping[str, Any], dropout: float = 0.0) -> Self:
        """With new weights, in the shape that a stored model's notes give."""
        kinds = notes.get("kinds") or FIRST_KINDS.split()
        return cls(Shape(**notes["shape"]), system_named(notes["system"]), dropout, kinds)

    @property
    def device(self) -> torch.device:
        return self.embedding.weight.device

    def tensor(self, arrays: Ints | tuple[Ints, ...]) -> Tensor:
        """Arrays of one shape go to the device in one transfer, and unpack there."""
        device = self.device  # only CUDA is sure to have read the array by the time that it is freed
        return torch.from_numpy(np.asarray(arrays)).to(device, non_blocking=device.type == "cuda")

    def encode(
        self, laid_out: ChunkLayout[Ints], window: int, past: Ints | None = None, caches: Sequence[Cache] = ()
    ) -> Tensor:
        """In a stream, `past` has the positions of the keys that `caches` put first, negative for none."""
        layout = ChunkLayout(*self.tensor(laid_out))
        return self.encode_tensors(layout, window, None if past is None else self.tensor(past), caches)

    def encode_tensors(
        self, layout: ChunkLayout[Tensor], window: int, past: Tensor | None, caches: Sequence[Cache]
    ) -> Tensor:
        own, other = layout.chunk_starts[:, :, None], layout.chunk_starts[:, None]
        keys = layout.positions[:, None]
        visible = (other == own) | (
            layout.is_original.bool()[:, None] & (other < own) & (keys >= own - window)
        )
        if past is not None:
            past_keys = past[:, None]
            visible = torch.cat([past_keys >= (own - window).clamp(min=0), visible], 2)
            keys = torch.cat([past_keys, keys], 2)
        embedded = self.embed_source(layout.tokens, layout.previous_tokens, layout.earlier_tokens)
        states: Tensor = self.encoder(embedded, keys - layout.positions[:, :, None], visible, caches)
        return states

    def embed_source(self, tokens: Tensor, previous: Tensor, earlier: Tensor) -> Tensor:
        """With the two tokens before each. Most Vietnamese words and names are two syllables."""
        states: Tensor = self.embedding(tokens)
        if self.shape.bigrams:
            rows = (previous * BIGRAM_MULTIPLIER + tokens) % self.shape.bigrams
            states = states + self.widen_bigrams(self.bigrams(rows))
        if self.shape.ngrams:
            states = states + self.ngrams(tokens, previous, earlier)
        return states

    def label(self, states: Tensor) -> Sequence[Tensor]:
        """Scores for the tag and, in a system with heads, the rest of a `Label`."""
        scores: Sequence[Tensor] = self.tagger(states).split(self.label_sizes, -1)
        return scores

    def prepare_source(self, states: Tensor, tokens: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
        """What the decoder reads of rows of source, where each token's span is columns `starts:ends`."""
        columns = torch.arange(tokens.shape[1], device=tokens.device)
        if self.system.decoder_input is DecoderInput.SPAN:
            # Cross-attention has no positions, and digits need their order.
            from_start = (columns - starts).clamp(0, SPAN_PLACES - 1)
            from_end = (ends - 1 - columns).clamp(0, SPAN_PLACES - 1)
            states = states + self.span_places(from_start) + self.span_places(SPAN_PLACES + from_end)
        elif self.system.decoder_input is DecoderInput.LONE_SPAN:
            before = (torch.where(columns - starts < shift, 0, tokens.roll(shift, 1)) for shift in (1, 2))
            together = (starts[:, :, None] <= columns) & (columns < ends[:, :, None])
            states = self.encoder(self.embed_source(tokens, *before), columns - columns[:, None], together)
        return states

    def next_token_scores(self, states: Tensor) -> Tensor:
        if self.shape.tied:
            return functional.linear(states * self.shape.width**-0.5, self.embedding.weight)
        scores: Tensor = self.output(states)
        return scores


def _blank_table(rows: int, width: int) -> nn.Embedding:
    return nn.Embedding(rows, width, _weight=torch.zeros(rows, width))
