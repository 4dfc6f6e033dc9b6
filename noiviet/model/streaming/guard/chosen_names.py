"""Which names the chooser writes. Everyday and regional words often sound like short ones: ê a, tê tê."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from noiviet.model.choosing.candidates import Writing
from noiviet.model.streaming.guard.evidence import is_warranted
from noiviet.model.streaming.heard_words import Word
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.normalizers.writing.phrases import Match

# The tagger's chance that the words are ordinary ones must be below these.
MOST_DOUBT_IF_SHORT, MOST_DOUBT_IF_LONG = 0.03, 0.3
LONGEST_SHORT = 2  # syllables
FEWEST_MENTIONS, IF_RARER = 20, 0.2  # a name with fewer may have only this share of the doubt


def names(writings: Sequence[Writing], words: Sequence[Word]) -> Iterator[Match]:
    """Words need most of the chance to be a name, and a spelling needs most of theirs, in whatever case."""
    by_place: dict[tuple[int, int], list[Writing]] = defaultdict(list)
    for writing in sorted(writings, key=lambda it: -it.chance):
        by_place[writing.match.start, writing.match.end].append(writing)
    for (start, end), rivals in by_place.items():
        if (chance := sum(it.chance for it in rivals)) > 1 / 2:
            spellings: dict[str, float] = defaultdict(float)
            for rival in rivals:
                spellings[rival.match.text.lower()] += rival.chance
            best = next((it for it in rivals if spellings[it.match.text.lower()] > chance / 2), None)
            if best and _is_sure(best, words[start:end]):
                yield best.match


def _is_sure(name: Writing, span: Sequence[Word]) -> bool:
    most_doubt = MOST_DOUBT_IF_SHORT if len(span) <= LONGEST_SHORT else MOST_DOUBT_IF_LONG
    most_doubt *= IF_RARER if name.mentions < FEWEST_MENTIONS else 1
    may_be_ordinary = all(is_syllable(word.key) and word.doubt > most_doubt for word in span)
    return not may_be_ordinary and is_warranted(name.match.text, span)
