"""Where a match can start. Most number words in news are in đầu tư or một cuộc, and need no class's look."""

from collections.abc import Iterator
from functools import cache

from noiviet.normalizers.numerals import vocabulary
from noiviet.normalizers.writing import dates, fractions, ranges
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.letters import letter_names
from noiviet.normalizers.writing.phrases import cue
from noiviet.normalizers.writing.units import unit_names

_SELDOM_NUMBERS = frozenset({"không", "một", "hai", "tư"})


def starts(clause: Clause) -> Iterator[int]:
    """The positions worth trying, past whatever has been matched meanwhile."""
    words, first_words = clause.words, _first_words()
    for at in [at for at, word in enumerate(words) if word in first_words]:
        if at < clause.free:
            continue
        if (
            words[at] in _SELDOM_NUMBERS
            and words[at - 1] not in _leaders()
            and words[at + 1] not in _followers()
        ):
            continue
        if not clause.is_ordinary(at):
            yield at


@cache
def _first_words() -> frozenset[str]:
    known = vocabulary()
    return known.every - known.tens - known.no_tens - known.half - known.comma


@cache
def _leaders() -> frozenset[str]:
    """The words after which a lone number word may be written."""
    cued = (cue(name).last_words for name in ("numbered", "numbered or verbs", "before romans"))
    return frozenset({"mét", *dates.PERIODS}).union(letter_names().last_words, *cued)


@cache
def _followers() -> frozenset[str]:
    """The words before which it may be."""
    joiners = {"tháng", "kém", "đều", "cộng", *fractions.JOINERS, *ranges.CONNECTORS}
    named = (phrases.first_words for phrases in (unit_names(), letter_names(), cue("rated")))
    return vocabulary().every.union(joiners, *named)
