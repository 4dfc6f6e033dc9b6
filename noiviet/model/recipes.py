"""A network's size, how it is trained, and the presets."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Shape:
    """The size of a T5."""

    vocabulary: int = 12_000
    width: int = 192
    heads: int = 4
    head_width: int = 48
    hidden: int = 512
    encoder_layers: int = 4
    decoder_layers: int = 2
    activation: str = "relu"
    gated: bool = False
    tied: bool = True  # the embeddings are also the output layer
    scaled_attention: bool = True  # T5's checkpoints fold the scale into their weights
    buckets: int = 32
    max_distance: int = 128
    epsilon: float = 1e-6
    bigrams: int = 1 << 17  # rows of a hashed table of token pairs; T5's checkpoints have none
    ngrams: int = 0  # rows of narrower tables of pairs and of triples, which export at a byte a weight
    end_bias: bool = False  # cross-attention knows each token's distance from the end of what has been read


@dataclass(frozen=True, slots=True)
class Recipe:
    shape: Shape = Shape(end_bias=True)
    pretrained: str | None = None  # a T5's name or folder, whose shape and tokenizer are then used
    window: int = 32  # tokens of left context for each of the encoder's layers
    chunks: tuple[int, ...] = (1, 2, 3, 4, 5)  # each example draws one of these, in words
    look_aheads: tuple[int, ...] = (0, 1, 2)
    truncation: float = 0.8  # chance that a prefix-trained example is cut short
    cuts: int = 16  # the most places at which it is, all in one pass
    joining: float = 0.25  # chance that a sentence runs on into the next
    noise: float | None = None  # share of sentences given recognizer errors; by default the system's
    fragments: float = 0.0  # share of sentences cut short at one end or both
    disfluency: float = 0.0  # share said with fillers and stutters
    spelling: float = 0.0  # share in which the recognizer has spelled some names and figures itself
    name_articles: int = 1  # the fewest that a name must occur in, for the table of a system that chooses
    batch_tokens: int = 8192  # on each device, padding included
    epochs: float = 1.0  # unless steps or minutes are given
    muon: bool = True  # otherwise AdamW alone
    learning_rate: float = 0.007
    ngram_rate: float = 0.3
    rate_beside_ngrams: float = 1.0  # times the learning rate, for the rest of a network that has them
    weight_decay: float = 0.01
    warm_up: float = 0.02  # share of the run
    cosine: bool = False  # otherwise the rate holds for half the run, then falls in a line
    dropout: float = 0.0
    seed: int = 0


FINE_TUNING = "fine-tuning"
_BUILTIN = Recipe(
    Shape(8000, width=128, heads=4, head_width=32, hidden=384, bigrams=0, ngrams=3 << 18),
    chunks=(1, 2, 3, 3, 4, 4, 5, 5, 5, 5),  # a stream's usual settings get most of the practice
    look_aheads=(0, 1, 2, 2, 2),
    fragments=0.12,
    disfluency=0.15,
    spelling=0.1,
    batch_tokens=4096,
    ngram_rate=0.2,
)
PRESETS = {
    "laptop": Recipe(),
    "small": Recipe(  # for a decoder that must learn in half an hour of one core
        replace(_BUILTIN.shape, vocabulary=5000, end_bias=True), batch_tokens=2048, ngram_rate=0.2
    ),
    "builtin": _BUILTIN,
    # What an n-gram learns holds only where its words are said, so other text is left as it was.
    FINE_TUNING: replace(_BUILTIN, batch_tokens=1024, learning_rate=0.001, rate_beside_ngrams=0.01),
    "gpu": Recipe(
        Shape(
            16_000,
            width=512,
            heads=8,
            head_width=64,
            hidden=2048,
            encoder_layers=8,
            decoder_layers=3,
            bigrams=0,
            end_bias=True,
        ),
        window=64,
        batch_tokens=32_768,
        epochs=6,
        dropout=0.1,
    ),
    "paper": Recipe(
        pretrained="VietAI/envit5-base",
        window=128,
        cuts=1,
        batch_tokens=8192,  # on four devices, about the paper's 512 sentences
        epochs=20,
        muon=False,
        learning_rate=1e-4,
        warm_up=0.05,
        cosine=True,
        dropout=0.1,
    ),
}
