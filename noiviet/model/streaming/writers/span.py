"""Write, for the systems that take each span by itself and keep nothing between spans."""

from collections.abc import Sequence

import torch

from noiviet.model.labels import CASES, ENDINGS, kind_of
from noiviet.model.network.chunking import padded
from noiviet.model.network.cuda_graphs import GraphedDecoder
from noiviet.model.network.generation import MAX_SPAN_TOKENS, Draft, gather_states, generate
from noiviet.model.network.t5 import Network
from noiviet.model.streaming.guard.fallback import check, is_a_correction, is_faithful
from noiviet.model.streaming.heard_words import Unit, Word, count_tokens, is_span
from noiviet.model.systems import Streaming, Target
from noiviet.model.tokenizer import START, Tokenizer
from noiviet.model.word_list import WordList
from noiviet.normalizers.text.characters import place_tones
from noiviet.normalizers.writing import write_line, write_span
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS, Kind

SPARE_TOKENS = 16  # "một tỷ" is two tokens, and 1.000.000.000 fourteen
MOST_DOUBT = 0.1  # for a correction; at even odds, one rightly heard word in 2,000 gets changed


class SpanWriter:
    def __init__(
        self, network: Network, tokenizer: Tokenizer, settings: Streaming, word_list: WordList | None
    ) -> None:
        self.network = network
        self.tokenizer = tokenizer
        self.word_list = word_list
        self.guards = settings.guard
        self.corrects = settings.correct
        self.decodes = network.system.target is not Target.NOTHING
        self.graphs = GraphedDecoder(network) if network.device.type == "cuda" else None

    def write(self, units: Sequence[Unit]) -> list[str]:
        """Each unit's text."""
        wanted = [place for place, unit in enumerate(units) if self._needs_decoder(unit)]
        decoded = dict(zip(wanted, self.decode([units[place] for place in wanted]), strict=True))
        return [_with_mark(self._text(unit, decoded.get(at)), unit[-1]) for at, unit in enumerate(units)]

    def decode(self, spans: Sequence[Unit]) -> list[str]:
        if not spans:
            return []
        network = self.network
        states, heard = gather_states(spans)
        tokens = padded([[token for word in span for token in word.tokens] for span in spans], network.device)
        source = network.prepare_source(states, tokens, torch.zeros_like(tokens), heard.sum(1, keepdim=True))
        drafts = [Draft([START], self.limit(span)) for span in spans]
        if self.graphs:
            self.graphs.generate(drafts, network.decoder.remember(source), heard)
        else:
            generate(network, drafts, network.decoder.remember(source), heard)
        return [self.tokenizer.decode(draft.written) for draft in drafts]

    def limit(self, span: Unit) -> int:
        return min(MAX_SPAN_TOKENS, 2 * count_tokens(span) + SPARE_TOKENS)

    def _needs_decoder(self, unit: Unit) -> bool:
        if not self.decodes or not is_span(unit) or unit[0].spelling:
            return False
        if self.network.system.heads and kind_of(unit[0].kind) is Kind.PLAIN:
            return self.corrects and unit[0].doubt < MOST_DOUBT
        return True

    def _text(self, unit: Unit, decoded: str | None) -> str:
        first = unit[0]
        if not is_span(unit):
            return CASES[first.case](first.text)
        if first.spelling:
            return first.spelling
        text = self._span_text(unit, decoded)
        return self.word_list.respell(text) if self.word_list else text

    def _span_text(self, span: Unit, decoded: str | None) -> str:
        """The decoder's text, or else the rules', or else the words as heard."""
        kind = kind_of(span[0].kind)
        if decoded is not None:
            if self.guards and not self.network.system.heads:
                return check(decoded.split(), span).text
            is_fit = is_a_correction if kind is Kind.PLAIN else is_faithful
            if not self.guards or is_fit(decoded, span):
                return decoded
        heard = " ".join(word.text for word in span)
        text = write_span(place_tones(heard), kind)
        if self.guards and not is_faithful(text, span):
            text = write_line(heard) if kind in SEMIOTIC_KINDS else heard
        if place_tones(text.lower()) == place_tones(heard.lower()):
            return CASES[span[0].case](heard)
        return CASES[span[0].case](text) if kind is Kind.FOREIGN else text


def _with_mark(text: str, last: Word) -> str:
    if last.ending or not text or text[-1] in MARKS:
        return text and text.removesuffix(last.ending) + last.ending
    return text + ENDINGS[last.mark]
