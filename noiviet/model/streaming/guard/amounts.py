"""Keeps the tagger from cutting a number in two."""

from collections.abc import Sequence

from noiviet.model.streaming.heard_words import Word
from noiviet.normalizers.text import number_words as known
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind
from noiviet.schemas.pair import Tag

_NAME_KINDS = frozenset(Kind) - SEMIOTIC_KINDS - {Kind.PLAIN}


def keep_amounts_whole(words: Sequence[Word]) -> int:
    """Extends each span that stops inside a number. Says how many words no later one can affect."""
    scales = known.SCALES
    span: list[str] = []  # its words so far, while it may go on
    for at, word in enumerate(words):
        if span and word.tag != Tag.INSIDE and not _is_name(word) and not word.opening:
            following = words[at + 1].key if at + 1 < len(words) else None
            if span[-1] in scales and word.key == "không" and following is None:
                return at
            if _goes_on(span, word.key, following):
                word.tag = Tag.INSIDE
        if word.tag != Tag.INSIDE:
            span = []
        span = [] if word.tag == Tag.OUTSIDE or word.ending or _is_name(word) else [*span, word.key]
    return len(words)


def _is_name(word: Word) -> bool:
    """`trăm` is also Trump."""
    is_foreign = word.tag != Tag.OUTSIDE and word.kind in _NAME_KINDS
    return is_foreign or bool(word.spelling)


def _goes_on(span: list[str], word: str, following: str | None) -> bool:
    """Whether a word can only be more of the number: `hai tỷ ba trăm | triệu`, `năm | mươi`."""
    last = span[-1]
    if word in known.SCALES:
        return any(known.SCALES.get(said, 0) > known.SCALES[word] for said in span)
    if word in known.TENS or word in known.HUNDRED:
        return last in known.DIGITS and span[-2:-1] != ["tháng"]
    if last in known.WHOLE_TENS:
        return word in known.AFTER_TENS
    if last in known.SCALES:
        return word == "không" and following in known.HUNDRED
    is_unfinished = last in known.NO_TENS or last in known.COMMA or span[-2:] == ["không", "trăm"]
    if is_unfinished and len(span) > 1 and span[-2] in known.EVERY:
        return word in known.DIGITS or word in known.TEN or word in known.NO_TENS
    return (word == "lăm" and last in known.TEN) or (word in ("lăm", "nhăm", "mốt") and last in known.TENS)
