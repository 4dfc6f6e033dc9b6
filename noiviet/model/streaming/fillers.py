"""Leaves out hesitations, once the writers have had their help in keeping numbers apart."""

from itertools import takewhile

from noiviet.model.streaming.heard_words import Piece, key_of
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.writing.hearing.fillers import FILLERS
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS, SENTENCE_ENDS, Kind

_LISTS = lexicon.lists("writing/hesitations")
HESITATIONS, PARTICLES, UNFINISHED = (frozenset(_LISTS[it]) for it in ("always", "particles", "unfinished"))


def release_without_fillers(pieces: list[Piece], *, has_ended: bool) -> list[Piece]:
    """Takes out what is final. The last word waits, as a filler after it may hand over a sentence's end."""
    said = [at for at, piece in enumerate(pieces) if _has_words(piece)]
    judged = len(pieces) if has_ended else said[-1] + 1 if said else 0
    _drop_fillers(pieces, judged)
    final = pieces[: judged if has_ended else max(judged - 1, 0)]
    del pieces[: len(final)]
    return final


def _has_words(piece: Piece) -> bool:
    return not (HESITATIONS | PARTICLES).issuperset(map(key_of, piece.text.split()))


def _drop_fillers(pieces: list[Piece], count: int) -> None:
    kept: list[list[str]] = []
    last: list[str] = []  # of the piece that has the latest word
    owes_a_capital = False
    for at, piece in enumerate(pieces[:count]):
        kept.append(here := [])
        for word in (words := piece.text.split()):
            is_followed = at < count - 1 or word is not words[-1]
            if not _is_a_filler(word, last[-1] if last else ".", piece, is_followed):
                takes_a_capital = owes_a_capital and word.islower() and piece.kind is not Kind.ELECTRONIC
                here.append(word.capitalize() if takes_a_capital and word[0].isalpha() else word)
                last, owes_a_capital = here, False
                continue
            owes_a_capital |= word[0].isupper() and (not last or last[-1].endswith(SENTENCE_ENDS))
            if last and word.endswith(SENTENCE_ENDS) and not last[-1].endswith(SENTENCE_ENDS):
                last[-1] = last[-1].rstrip(",") + word[len(word.rstrip(MARKS)) :]
    pieces[:count] = [it._replace(text=" ".join(words)) for it, words in zip(pieces, kept, strict=False)]


def _is_a_filler(word: str, before: str, piece: Piece, is_followed: bool) -> bool:
    """`à` and `ừ` also ask and agree, so they go only where no phrase can end."""
    key = key_of(word)
    if key in HESITATIONS:
        return True
    if key in FILLERS and piece.kind in SEMIOTIC_KINDS:  # it was said inside this number
        return word in takewhile(lambda it: key_of(it) in FILLERS, piece.text.split())
    is_open = before.endswith(SENTENCE_ENDS) or key_of(before) in UNFINISHED
    return key in PARTICLES and is_open and is_followed and not word.endswith(SENTENCE_ENDS)
