"""Checks what the decoder wrote against what was heard."""

from collections.abc import Sequence

from noiviet.normalizers.numerals import agrees, vocabulary
from noiviet.normalizers.syllables import is_syllable
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS, Kind


def is_faithful(written: str, heard: Sequence[str], kind: Kind) -> bool:
    """Whether the text holds just the numbers that were said, and every word that came already spelled."""
    lowered = written.lower()
    if any(not is_syllable(word) and word not in lowered for word in heard):
        return False
    if kind in SEMIOTIC_KINDS or any(map(str.isdigit, written)):
        return bool(written) and agrees(written, " ".join(heard))
    if kind is Kind.PLAIN:  # a correction may not add, change or drop a number word
        every = vocabulary().every
        corrected = [word.rstrip(MARKS) for word in lowered.split()]
        return [word for word in corrected if word in every] == [word for word in heard if word in every]
    return bool(written)
