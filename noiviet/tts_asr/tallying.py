"""The figures by which two recognizers, or a recognizer and its simulation, are compared."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from noiviet.normalizers.text import number_words
from noiviet.tts_asr.confusions import Likeness, likeness
from noiviet.tts_asr.fitting import aligned
from noiviet.tts_asr.heard_lines import HeardLine


def error_shares(lines: Iterable[HeardLine]) -> dict[str, float]:
    """Each as a fraction, by its name."""
    cases: Counter[str] = Counter()
    hits: Counter[str] = Counter()

    def count(name: str, is_hit: bool) -> None:
        cases[name] += 1
        hits[name] += is_hit

    for line in lines:
        words = aligned(line)
        count("Lines with no error", line.said == line.heard)
        for before, after in pairwise(said != heard for said, heard in words):
            if before:
                count("An error right after an error", after)
        for said, heard in words:
            if said:
                count(f"Errors on {'number' if said in number_words.EVERY else 'other'} words", said != heard)
            if said != heard:
                count("Substituted", bool(said and heard))
                count("Deleted", not heard)
                count("Inserted", not said)
                if said and heard:
                    count("Substitutions that are only a tone", likeness(said, heard) == Likeness.TONE)
    return {name: hits[name] / cases[name] for name in sorted(cases)}
