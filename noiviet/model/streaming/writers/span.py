"""The systems whose decoder takes each span by itself: `spans` and AdapITN."""

from collections.abc import Sequence
from functools import cached_property

import torch

from noiviet.model.network.cuda_graphs import GraphedDecoder
from noiviet.model.network.generation import MAX_SPAN_TOKENS, Hypothesis, generate
from noiviet.model.network.layers import padded
from noiviet.model.streaming.encoder_cache import gather_states
from noiviet.model.streaming.guard.fallback import check, is_faithful
from noiviet.model.streaming.heard_words import Unit, count_tokens
from noiviet.model.streaming.writers.rules import RuleWriter
from noiviet.model.targets import Target, TrainingSentence
from noiviet.model.tokenizer import START
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind

SPARE_TOKENS = 16  # "một tỷ" is two tokens, and 1.000.000.000 fourteen


class SpanWriter(RuleWriter):
    @staticmethod
    def targets(sentence: TrainingSentence) -> list[Target]:
        return [sentence.target([rewrite]) for rewrite in sentence.rewrites]

    def write_spans(self, spans: Sequence[Unit]) -> list[str]:
        decoded = iter(self.decode(list(filter(self._needs_decoder, spans))))
        return [
            self._guarded(next(decoded), span) if self._needs_decoder(span) else self.by_rules(span)
            for span in spans
        ]

    @torch.inference_mode()
    def decode(self, spans: Sequence[Unit]) -> list[str]:
        if not spans:
            return []
        network = self.network
        states, heard = gather_states(spans)
        tokens = padded([[token for word in span for token in word.tokens] for span in spans], network.device)
        source = network.prepare_source(states, tokens, torch.zeros_like(tokens), heard.sum(1, keepdim=True))
        hypotheses = [Hypothesis([START], self.limit(span)) for span in spans]
        if network.device.type == "cuda":
            self._graphs.generate(hypotheses, network.decoder.remember(source), heard)
        else:
            generate(network, hypotheses, network.decoder.remember(source), heard)
        return [self.tokenizer.decode(hypothesis.written) for hypothesis in hypotheses]

    def limit(self, span: Unit) -> int:
        return min(MAX_SPAN_TOKENS, 2 * count_tokens(span) + SPARE_TOKENS)

    @cached_property
    def _graphs(self) -> GraphedDecoder:
        return GraphedDecoder(self.network)

    def _needs_decoder(self, span: Unit) -> bool:
        if span[0].kind in SEMIOTIC_KINDS:
            return self.style == self.model.style
        return span[0].kind is not Kind.PLAIN

    def _guarded(self, text: str, span: Unit) -> str:
        return text if not self.settings.guard or is_faithful(text, span) else self.by_rules(span)


class LoneSpanWriter(SpanWriter):
    """Its tagger gives no kinds, so every span is decoded, and checked as running text is."""

    def write_spans(self, spans: Sequence[Unit]) -> list[str]:
        decoded = zip(self.decode(spans), spans, strict=True)
        return [
            check(text.split(), span).removeprefix(span[0].opening) if self.settings.guard else text
            for text, span in decoded
        ]
