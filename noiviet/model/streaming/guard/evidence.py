"""When words may be written by their sound. Nearly any syllable sounds like a letter or an English word."""

import re
from collections.abc import Sequence

from noiviet.model.streaming.guard import sayings
from noiviet.model.streaming.guard.read_back import is_roman
from noiviet.model.streaming.heard_words import Word, key_of
from noiviet.normalizers.text import number_words as known
from noiviet.schemas.kinds import SEMIOTIC_KINDS
from noiviet.schemas.pair import Tag

# The tagger's chance that the words are ordinary ones must be below these.
MOST_DOUBT = 0.3
MOST_DOUBT_OF_A_SYLLABLE = 0.1
TITLES = ("ông", "bà", "thống", "quyền")  # the last two end `tổng thống` and `chính quyền`

_LETTERS = re.compile(r"[^\W\d_]+")


def leads_to_a_name(word: Word) -> bool:
    is_name = word.tag != Tag.OUTSIDE and word.kind not in SEMIOTIC_KINDS
    return word.key in TITLES or (is_name and word.key not in known.EVERY)


def is_warranted(written: str, words: Sequence[Word]) -> bool:
    """Whether there is good evidence for each word of the text that was not heard as such."""
    first, heard = words[0], {word.key for word in words}
    new = [run for run in _LETTERS.findall(written) if key_of(run) not in heard and not is_roman(run, heard)]
    if new and not re.search(r"\d", written):
        if heard <= known.EVERY and not first.follows_a_name:
            return False  # `trăm` is Trump only after `ông` or `đô nan`
        if len(words) == 1:
            return first.doubt < MOST_DOUBT_OF_A_SYLLABLE
    return first.doubt < MOST_DOUBT or all(map(sayings.listed, new))
