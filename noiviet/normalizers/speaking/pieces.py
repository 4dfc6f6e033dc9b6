"""What a sentence is laid out in: one word, or one span, with both of its sides."""

from dataclasses import dataclass, field

from noiviet.normalizers.text.memo import Memo
from noiviet.schemas.kinds import MARKS, Kind

KINDS = list(Kind)
CODES = {kind: code for code, kind in enumerate([None, *KINDS])}


@dataclass(slots=True, eq=False)  # hashed by identity, which makes it a quick key
class Piece:
    written: str  # with its mark
    spoken: str
    kind: Kind | None  # None, for a word that is the same on both sides
    mark: str = field(init=False)
    sides: bytes = field(init=False)  # a record for `columns.fields`, with a space after each side

    def __post_init__(self) -> None:
        self.mark = self.written[-1] if self.written[-1] in MARKS and len(self.written) > 1 else ""
        self.sides = f"{self.spoken} \n{self.written} \n".encode()

    @property
    def bare(self) -> str:
        return self.written[:-1] if self.mark else self.written


def piece_of(written: str, spoken: str, kind: Kind = Kind.PLAIN) -> Piece:
    return SPAN_PIECES[written, spoken, kind]


def _span_piece(key: tuple[str, str, Kind]) -> Piece:
    """A span that is said as it is written, like RAM, is plain."""
    written, spoken, kind = key
    piece = Piece(written, spoken, kind)
    if piece.bare.lower() == spoken:
        piece.kind = None if written == spoken else Kind.PLAIN
    return piece


SPAN_PIECES = Memo(_span_piece)
