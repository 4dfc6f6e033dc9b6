"""Span decoding on a GPU, where launching a step's few hundred kernels takes longer than running them."""

from collections.abc import Sequence

import torch
from torch import Tensor

from noiviet.model.network.generation import MAX_SPAN_TOKENS, Hypothesis, decode_step, record_tokens
from noiviet.model.network.t5 import Network
from noiviet.model.tokenizer import START

FEWEST_ROWS, FEWEST_COLUMNS = 64, 32  # sizes double from these, so that few graphs are ever captured
WARM_UPS = 2


class GraphedDecoder:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.steps: dict[tuple[int, int], CapturedStep] = {}

    def generate(self, hypotheses: Sequence[Hypothesis], memory: Tensor, heard: Tensor) -> None:
        """Like `generation.generate`, for hypotheses that have only the start token."""
        count, columns = heard.shape
        size = _doubled(FEWEST_ROWS, count), _doubled(FEWEST_COLUMNS, columns)
        if size not in self.steps:
            self.steps[size] = CapturedStep(self.network, *size)
        step = self.steps[size]
        step.tokens.fill_(START)
        step.positions.zero_()
        step.heard.zero_()[:count, 0, :columns] = heard
        step.memory[:, :count, :, :columns] = memory
        rows: list[Hypothesis | None] = list(hypotheses)
        while any(rows):
            step.graph.replay()
            record_tokens(rows, step.tokens[:count, 0].tolist(), step.cache)


class CapturedStep:
    """One decoder step over tensors that never move, as a CUDA graph."""

    def __init__(self, network: Network, rows: int, columns: int) -> None:
        shape, zeros = network.shape, network.embedding.weight.new_zeros
        self.network = network
        self.tokens, self.positions = zeros((2, rows, 1), dtype=torch.long)
        self.heard = zeros((rows, 1, columns), dtype=torch.bool)
        self.memory = zeros(2 * shape.decoder_layers, rows, shape.heads, columns, shape.head_width)
        self.cache = zeros(shape.decoder_layers, 2, rows, shape.heads, MAX_SPAN_TOKENS, shape.head_width)
        self.graph = torch.cuda.CUDAGraph()
        with torch.cuda.device(network.device):
            side = torch.cuda.Stream()  # type: ignore[no-untyped-call]
            side.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(side):
                for _ in range(WARM_UPS):
                    self._step()
            torch.cuda.current_stream().wait_stream(side)
            with torch.cuda.graph(self.graph, stream=side):
                self._step()

    def _step(self) -> None:
        states = decode_step(self.network, self.tokens, self.positions, self.cache, self.memory, self.heard)
        self.tokens.copy_(self.network.next_token_scores(states).argmax(-1))
        self.positions.add_(1)


def _doubled(size: int, needed: int) -> int:
    while size < needed:
        size *= 2
    return size
