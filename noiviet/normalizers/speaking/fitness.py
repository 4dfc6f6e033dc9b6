"""Sentences that are refused whole, for their language or their length."""

import numpy as np

from noiviet.normalizers.speaking import tokens
from noiviet.normalizers.speaking.refusals import FEWEST_WORDS, MOST_WORDS, Refusal, Refused
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Flags, Ints, Words


def unfit_sentences(words: Words, traits: Ints, *, for_release: bool) -> dict[int, Refused]:
    def count(trait: int, among: int = 0) -> Ints:
        """How many of each sentence's words have the trait, and none of the others `among` which it is."""
        counts: Ints = np.add.reduceat(traits & (trait | among) == trait, words.offsets[:-1], dtype=np.int32)
        return counts

    # Four words in five carry an accent, so a sentence with under one in five may be something else.
    accented, lengths = count(tokens.ACCENTED), columns.lengths_of(words.offsets)
    if not for_release and not np.count_nonzero(5 * accented < lengths):
        return {}
    alphabetic = count(tokens.ALPHABETIC)
    is_foreign = 5 * accented < alphabetic
    if is_foreign.any():  # `Ok anh, em sẽ update deadline` is not, and `anh cho em hoi` has lost its accents
        is_mixed = 8 * count(tokens.PLAINLY_VIETNAMESE) >= alphabetic
        is_foreign &= ~is_mixed | (count(tokens.MAYBE_UNACCENTED) > accented)
    unfit: dict[Refusal, Flags]
    if for_release:
        unfit = {
            Refusal.NOT_VIETNAMESE: is_foreign | (alphabetic == 0),
            Refusal.TOO_SHORT: lengths < FEWEST_WORDS,
            Refusal.TOO_LONG: lengths > MOST_WORDS,
        }
        if unfit[Refusal.TOO_SHORT].any():  # a reply is a sentence, and a byline is not
            unfit[Refusal.TOO_SHORT] &= count(tokens.STANDS_ALONE) == 0
    else:  # `speak` takes a bare number, or a few names
        unknown = count(tokens.ALPHABETIC | tokens.NEEDS_GRAMMAR, among=tokens.CASED_OR_MARKED)
        unfit = {Refusal.NOT_VIETNAMESE: is_foreign & (alphabetic > 3) & (unknown > 0)}
    return {int(at): Refused(reason) for reason, flags in unfit.items() for at in flags.nonzero()[0]}
