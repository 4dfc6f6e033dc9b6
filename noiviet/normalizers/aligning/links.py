"""Written words beside the words that were said for them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from noiviet.normalizers.speaking.pieces import Piece, piece_of
from noiviet.schemas.flaws import Mismatch
from noiviet.schemas.kinds import MARKS, Kind
from noiviet.schemas.pair import Pair, Span, Tag


@dataclass(frozen=True, slots=True)
class Link:
    """In a pair whose sides do not match, one of them may be empty."""

    written: str
    spoken: str
    kind: Kind | None = None  # None outside a span
    mismatch: Mismatch | None = None
    mended: str | None = None  # the spoken words that a release can hold, where they are others

    @property
    def fluent(self) -> str:
        return self.spoken if self.mended is None else self.mended


def plain_kind(written: str) -> Kind | None:
    """Of an ordinary word, whatever was said for it."""
    return None if written == written.lower().rstrip(MARKS) else Kind.PLAIN


def pieces_of(links: Iterable[Link]) -> list[Piece]:
    """Of the links that have both sides."""
    return [
        piece_of(link.written, link.fluent, link.kind or Kind.PLAIN)
        for link in links
        if link.written and link.fluent
    ]


def pair_of(links: Sequence[Link]) -> Pair:
    spoken: list[str] = []
    written: list[str] = []
    tags: list[int] = []
    spans = []
    for link in links:
        said, shown = len(spoken), len(written)
        spoken += link.spoken.split()
        written += link.written.split()
        tags += [(Tag.INSIDE if link.kind else Tag.OUTSIDE).value] * (len(spoken) - said)
        if link.kind:
            spans.append(Span(said, len(spoken), shown, len(written), link.kind))
            if link.spoken:
                tags[said] = Tag.BEGIN.value
    return Pair(" ".join(spoken), " ".join(written), tags, spans)
