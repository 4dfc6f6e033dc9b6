"""The systems that one trainer and one engine can be: the paper's, and the default."""

from dataclasses import dataclass
from enum import Enum, auto

from noiviet.errors import NoivietError

SENTENCE_TOKENS = 256  # where a system that works on whole sentences cuts an endless one
CAUSAL, WHOLE = 1, SENTENCE_TOKENS + 1  # chunks of one word, and of a sentence and its end


class DecoderInput(Enum):
    TEXT = auto()  # the encoder's states as they are
    SPAN = auto()  # one span's states, with their places in it
    LONE_SPAN = auto()  # one span, encoded again without its sentence


@dataclass(frozen=True, slots=True)
class System:
    name: str
    writer: str  # its class in `streaming.writers`, by name, so that listing the systems needs no torch
    decoder_input: DecoderInput | None = DecoderInput.TEXT  # with none, there is no decoder
    fixed_chunk: int | None = None  # in place of a choice of chunk and look-ahead
    tagged: bool = True
    heads: bool = False  # case, marks and span kinds come from the encoder
    chooses: bool = False  # among candidate writings, by a head for their forms and a table of names
    generation_weight: float = 1.0  # of its loss, beside tagging's
    noise: float = 0.0  # share of training sentences that get simulated recognizer errors
    from_paper: bool = True  # which has no guard, so such a system is selected and compared without one
    preset: str | None = None  # in place of the one that suits the device


SYSTEMS = {
    system.name: system
    for system in (
        System(
            "chooser",
            "chooser.Chooser",
            decoder_input=None,
            heads=True,
            chooses=True,
            noise=0.1,
            from_paper=False,
            preset="builtin",
        ),
        System(
            "spans",
            "span.SpanWriter",
            DecoderInput.SPAN,
            heads=True,
            generation_weight=0.3,
            noise=0.2,
            from_paper=False,
        ),
        System("rtw", "read_tag_write.ReadTagWriter"),
        System("offline", "prefix.PrefixWriter", fixed_chunk=WHOLE, tagged=False),
        System("offline-tagged", "prefix.PrefixWriter", fixed_chunk=WHOLE),
        System("adapitn", "span.LoneSpanWriter", DecoderInput.LONE_SPAN, fixed_chunk=WHOLE),
        System("hybrid", "rules.RuleWriter", decoder_input=None, heads=True),
        System("wait-k", "wait_k.WaitKWriter", fixed_chunk=CAUSAL, tagged=False),
    )
}
DEFAULT_SYSTEM = "chooser"


def system_named(name: str) -> System:
    """Of a stored model."""
    if name not in SYSTEMS:
        raise NoivietError(f"the system {name!r} needs a newer noiviet")
    return SYSTEMS[name]
