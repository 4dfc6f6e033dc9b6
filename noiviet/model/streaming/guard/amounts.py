"""Keeps the tagger from cutting a number in two."""

from collections.abc import Sequence

from noiviet.model.labels import kind_of
from noiviet.model.streaming.heard_words import Word
from noiviet.normalizers.numerals import vocabulary
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Tag


def keep_amounts_whole(words: Sequence[Word]) -> int:
    """Extends each span that stops inside a number. Says how many words no later one can affect."""
    scales = vocabulary().scales
    span: list[str] = []  # its words so far, while it may go on
    for at, word in enumerate(words):
        if span and word.tag != Tag.INSIDE and not _is_name(word):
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
    is_foreign = word.tag != Tag.OUTSIDE and kind_of(word.kind) in (Kind.FOREIGN, Kind.ABBREVIATION)
    return is_foreign or bool(word.spelling)


def _goes_on(span: list[str], word: str, following: str | None) -> bool:
    """Whether a word can only be more of the number: `hai tỷ ba trăm | triệu`, `năm | mươi`."""
    known, last = vocabulary(), span[-1]
    if word in known.scales:
        return any(known.scales.get(said, 0) > known.scales[word] for said in span)
    if word in known.tens or word in known.hundred:
        return last in known.digits and span[-2:-1] != ["tháng"]
    if last in known.scales:
        return word == "không" and following in known.hundred
    is_unfinished = last in known.no_tens or last in known.comma or span[-2:] == ["không", "trăm"]
    if is_unfinished and len(span) > 1 and span[-2] in known.every:
        return word in known.digits or word in known.ten or word in known.no_tens
    return (word == "lăm" and last in known.ten) or (word in ("lăm", "nhăm", "mốt") and last in known.tens)
