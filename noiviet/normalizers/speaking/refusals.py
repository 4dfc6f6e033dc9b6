"""Why a sentence is not read."""

from dataclasses import dataclass
from enum import StrEnum

FEWEST_WORDS = 3
MOST_WORDS = 150


class Refusal(StrEnum):
    TOO_SHORT = "too_short"
    TOO_LONG = "too_long"
    NOT_VIETNAMESE = "not_vietnamese"
    OTHER_SCRIPT = "other_script"
    UNKNOWN_WORD = "unknown_word"
    UNKNOWN_SYMBOL = "unknown_symbol"
    UNKNOWN_NUMBER = "unknown_number"
    AMBIGUOUS_NUMBER = "ambiguous_number"
    LONG_ADDRESS = "long_address"


@dataclass(frozen=True, slots=True)
class Refused:
    reason: Refusal
    word: str = ""  # the one to blame, if there is one


EXPLANATIONS: dict[str, str] = {
    Refusal.TOO_SHORT: f"It has fewer than {FEWEST_WORDS} words, and is a name or a label.",
    Refusal.TOO_LONG: f"It has more than {MOST_WORDS} words.",
    Refusal.NOT_VIETNAMESE: "It is not accented Vietnamese.",
    Refusal.OTHER_SCRIPT: "It has letters of another script.",
    Refusal.UNKNOWN_WORD: "It has a word that is mistyped or cannot be pronounced.",
    Refusal.UNKNOWN_SYMBOL: "It has a symbol that no grammar reads.",
    Refusal.UNKNOWN_NUMBER: "It has digits in a shape that no grammar reads.",
    Refusal.AMBIGUOUS_NUMBER: "It has a number with several meanings, and the context does not choose.",
    Refusal.LONG_ADDRESS: "It has a web address too long for anyone to read aloud.",
}
