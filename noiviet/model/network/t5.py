"""A T5 encoder-decoder with a tagger on the encoder."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from noiviet.model.labels import LABEL_SIZES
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
from noiviet.model.recipes import Shape
from noiviet.model.systems import System, Target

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
        self, states: Tensor, distances: Tensor, visible: Tensor, caches: Sequence[Cache] | None = None
    ) -> Tensor:
        bias = self.position_bias(distances, visible)
        states = self.drop(states)
        for layer, (attention, feed_forward) in enumerate(
            zip(self.attention, self.feed_forward, strict=True)
        ):
            states = states + self.drop(attention(states, bias, caches[layer] if caches else None))
            states = states + self.drop(feed_forward(states))
        output: Tensor = self.norm(states)
        return output


class Decoder(nn.Module):
    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        layers = range(shape.decoder_layers)
        self.shape = shape
        self.position_bias = PositionBias(shape, both_ways=False)
        self.memory = linear(shape.width, len(layers) * 2 * shape.heads * shape.head_width)
        self.attention = nn.ModuleList(SelfAttention(shape) for _ in layers)
        self.cross_attention = nn.ModuleList(CrossAttention(shape) for _ in layers)
        self.feed_forward = nn.ModuleList(FeedForward(shape) for _ in layers)
        self.norm = Norm(shape)
        self.drop = nn.Dropout(dropout)

    def forward(
        self,
        states: Tensor,
        bias: Tensor,
        memory: Tensor,
        heard: Tensor,
        caches: Sequence[Cache] | None = None,
    ) -> Tensor:
        """`memory` comes from `remember`, and `heard` says which of its columns each token sees."""
        cross_bias = torch.where(heard[:, None], 0.0, HIDDEN).to(memory.dtype)
        keys_and_values = memory.unbind()
        states = self.drop(states)
        for layer in range(self.shape.decoder_layers):
            keys, values = keys_and_values[2 * layer : 2 * layer + 2]
            states = states + self.drop(
                self.attention[layer](states, bias, caches[layer] if caches else None)
            )
            states = states + self.drop(self.cross_attention[layer](states, keys, values, cross_bias))
            states = states + self.drop(self.feed_forward[layer](states))
        output: Tensor = self.norm(states)
        return output

    def remember(self, states: Tensor) -> Tensor:
        """Every layer's keys and values for the encoder's states."""
        return split_heads(self.memory(states), self.shape)


class Network(nn.Module):
    def __init__(self, shape: Shape, system: System, dropout: float = 0.0) -> None:
        super().__init__()
        self.shape = shape
        self.system = system
        self.embedding = nn.Embedding(shape.vocabulary, shape.width)
        nn.init.normal_(self.embedding.weight, std=EMBEDDING_SPREAD)
        self.encoder = Encoder(shape, dropout)
        if shape.bigrams:
            self.bigrams = _blank_table(shape.bigrams, BIGRAM_WIDTH)
            self.widen_bigrams = linear(BIGRAM_WIDTH, shape.width)
        if system.tagged:
            self.label_sizes = LABEL_SIZES if system.heads else LABEL_SIZES[:1]
            self.tagger = nn.Linear(shape.width, sum(self.label_sizes))
        if system.target is not Target.NOTHING:
            self.decoder = Decoder(shape, dropout)
            if not shape.tied:
                self.output = linear(shape.width, shape.vocabulary)
        if system.target is Target.SPAN:
            self.span_places = _blank_table(2 * SPAN_PLACES, shape.width)

    @property
    def device(self) -> torch.device:
        return self.embedding.weight.device

    def embed_source(self, tokens: Tensor, previous: Tensor) -> Tensor:
        """`previous` holds the token before each. Most Vietnamese words and names are two syllables."""
        states: Tensor = self.embedding(tokens)
        if self.shape.bigrams:
            rows = (previous * BIGRAM_MULTIPLIER + tokens) % self.shape.bigrams
            states = states + self.widen_bigrams(self.bigrams(rows))
        return states

    def label(self, states: Tensor) -> Sequence[Tensor]:
        """Scores for the tag and, in a system with heads, the kind, case and mark."""
        scores: Sequence[Tensor] = self.tagger(states).split(self.label_sizes, -1)
        return scores

    def prepare_source(self, states: Tensor, tokens: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
        """What the decoder reads of rows of source, where each token's span is columns `starts:ends`."""
        columns = torch.arange(tokens.shape[1], device=tokens.device)
        if self.system.target is Target.SPAN:  # cross-attention has no positions, and digits need their order
            from_start = (columns - starts).clamp(0, SPAN_PLACES - 1)
            from_end = (ends - 1 - columns).clamp(0, SPAN_PLACES - 1)
            states = states + self.span_places(from_start) + self.span_places(SPAN_PLACES + from_end)
        elif self.system.target is Target.LONE_SPAN:
            previous = torch.where(columns == starts, 0, tokens.roll(1, 1))
            together = (starts[:, :, None] <= columns) & (columns < ends[:, :, None])
            states = self.encoder(self.embed_source(tokens, previous), columns - columns[:, None], together)
        return states

    def next_token_scores(self, states: Tensor) -> Tensor:
        if self.shape.tied:
            return functional.linear(states * self.shape.width**-0.5, self.embedding.weight)
        scores: Tensor = self.output(states)
        return scores


def _blank_table(rows: int, width: int) -> nn.Embedding:
    return nn.Embedding(rows, width, _weight=torch.zeros(rows, width))
