"""SentencePiece, a word at a time."""

import io
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import sentencepiece

START = 0  # T5 starts its decoder with the padding token
END = 1
WORD_START = "▁"
MAX_HEARD_TOKENS = 8  # of one spoken word; the word itself is copied whole
CACHED_WORDS = 1 << 17
BYTE_AND_SPECIAL_TOKENS = 259


class SubwordTokenizer:
    def __init__(self, proto: bytes) -> None:
        self.proto = proto
        self._pieces = sentencepiece.SentencePieceProcessor(model_proto=proto)
        self.size: int = self._pieces.get_piece_size()
        self._unknown: int = self._pieces.unk_id()
        self.word = lru_cache(CACHED_WORDS)(self._word)
        self.spells = lru_cache(CACHED_WORDS)(self._spells)

    def __reduce__(self) -> tuple[type["SubwordTokenizer"], tuple[bytes]]:
        return SubwordTokenizer, (self.proto,)

    @classmethod
    def train(cls, words: Iterable[str], size: int) -> "SubwordTokenizer":
        """At most `size` pieces. Bytes stand in for unseen characters, so any text can be spelled."""
        counts = Counter(words)
        alphabet = set("".join(counts))
        proto = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            # Damped counts keep the order of frequencies in a fraction of the text.
            sentence_iterator=(word for word, count in counts.items() for _ in range(round(count**0.75))),
            model_writer=proto,
            model_type="bpe",
            vocab_size=max(size, BYTE_AND_SPECIAL_TOKENS + len(alphabet) + 1),
            hard_vocab_limit=False,
            character_coverage=1.0,
            byte_fallback=True,
            split_digits=True,
            normalization_rule_name="identity",
            pad_id=START,
            eos_id=END,
            unk_id=2,
            bos_id=-1,
            num_threads=1,
            minloglevel=2,
        )
        return cls(proto.getvalue())

    def heard(self, word: str) -> tuple[int, ...]:
        return self.word(word)[:MAX_HEARD_TOKENS]

    def encode(self, text: str) -> list[int]:
        return [token for word in text.split() for token in self.word(word)]

    def decode(self, tokens: Iterable[int]) -> str:
        # A checkpoint's embeddings may have more rows than its tokenizer has pieces.
        known = [token for token in tokens if token < self.size and token != self._unknown]
        return " ".join(self._pieces.decode(known).split())

    def _spells(self, word: str) -> bool:
        """A pretrained tokenizer may lack a letter, or fold it into another, as NFKC does `²`."""
        return self.decode(self.word(word)) == word

    def starts_word(self, token: int) -> bool:
        return token < self.size and self._pieces.id_to_piece(token).startswith(WORD_START)

    def _word(self, word: str) -> tuple[int, ...]:
        return tuple(self._pieces.encode(word)) or (self._unknown,)
