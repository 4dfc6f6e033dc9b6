"""What the writers wrote, as text or as items. Items take more work, so only those who ask pay for it."""

from collections.abc import Iterator, Sequence

from noiviet.model.streaming.heard_words import Piece, Word, key_of
from noiviet.model.streaming.stretches import stretches
from noiviet.normalizers.writing import rewritten_words
from noiviet.schemas.items import Item
from noiviet.schemas.kinds import Kind


def text_of(pieces: Sequence[Piece]) -> str:
    return " ".join([piece.text for piece in pieces if piece.text])


def count_words(pieces: Sequence[Piece]) -> int:
    return sum([len(piece.words) for piece in pieces])


def items_of(pieces: Sequence[Piece], start: int) -> list[Item]:
    """`start` is the number of words before them."""
    items = []
    for piece in pieces:
        is_copy = piece.kind is Kind.PLAIN and len(piece.words) == 1
        for text, words, kind in [piece] if is_copy else _parts(piece):
            end = start + len(words)
            items.append(Item(text, kind or _kind_of(text, words), start, end, *_timing(words)))
            start = end
    return items


def _parts(piece: Piece) -> list[Piece]:
    """A span is one item, but words that stayed as they were heard are one each."""
    written = piece.text.split()
    if piece.kind is not None:
        return list(_word_by_word(written, piece.words)) or [piece]
    parts: list[Piece] = []
    for texts, words in stretches(written, piece.words):
        if parts and not (words and parts[-1].words):  # text that nobody said joins its neighbour
            last = parts.pop()
            texts, words = [*last.text.split(), *texts], [*last.words, *words]
        parts += list(_word_by_word(texts, words)) or [Piece(" ".join(texts), words)]
    return parts


def _word_by_word(written: Sequence[str], words: Sequence[Word]) -> Iterator[Piece]:
    if list(map(key_of, written)) == [word.key for word in words]:
        yield from (Piece(text, [word], Kind.PLAIN) for text, word in zip(written, words, strict=True))


def _kind_of(text: str, words: Sequence[Word]) -> Kind:
    """For the systems whose tagger gives no kinds."""
    if not text:
        return Kind.PLAIN
    if any(map(str.isdecimal, text)):
        found = rewritten_words([word.key for word in words if word.key])
        return found[0].kind if found else Kind.CARDINAL if text[0].isdecimal() else Kind.CODE
    return Kind.ABBREVIATION if text.isupper() else Kind.FOREIGN


def _timing(words: Sequence[Word]) -> tuple[float | None, ...]:
    if not (heard := [word.heard for word in words if word.heard]):
        return ()
    starts = [it.start for it in heard if it.start is not None]
    ends = [it.end for it in heard if it.end is not None]
    confidences = [it.confidence for it in heard if it.confidence is not None]
    return min(starts, default=None), max(ends, default=None), min(confidences, default=None)
