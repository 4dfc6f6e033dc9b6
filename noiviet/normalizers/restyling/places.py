"""A piece among its neighbours, and the pieces that take the place of some."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from noiviet.normalizers.speaking.pieces import Piece, piece_of
from noiviet.normalizers.style.abbreviations import capitalized
from noiviet.schemas.kinds import Kind


class Edit(NamedTuple):
    replaced: int  # pieces
    pieces: tuple[Piece, ...]


@dataclass(slots=True)
class Place:
    """The piece `row[at]`. The row is as much of its sentence as can matter."""

    row: list[Piece]
    at: int

    def opens_sentence(self, step: int = 0) -> bool:
        if not (at := self.at + step):
            return True
        last = self.row[at - 1]
        return last.written[-1] in ".?!" and last.kind is not Kind.ABBREVIATION

    def before(self, steps: int = 1) -> Piece | None:
        """Only if no mark comes between."""
        between = self.row[self.at - steps : self.at] if steps <= self.at else []
        return between[0] if between and not any(piece.mark for piece in between) else None

    def follows_a_capital(self, steps: int = 1) -> bool:
        before = self.before(steps)
        return before is not None and before.written[0].isupper()

    def words_before(self) -> list[str]:
        return " ".join([piece.spoken for piece in self.row[: self.at]]).split()

    def words_after(self, pieces: int = 1) -> list[str]:
        return " ".join([piece.spoken for piece in self.row[self.at + pieces :]]).split()


@lru_cache(maxsize=1 << 16)
def laid_out(written: str, spoken: str, kind: Kind, opens_sentence: bool) -> tuple[Piece, ...]:
    """First words that are written as they are said stand outside the span: `ngày 2/9`, `phóng viên`."""
    if opens_sentence and written.split()[0].rstrip(",.?!") == spoken.split()[0]:
        written = capitalized(written)
    pieces = []
    while " " in written and " " in spoken:
        (shown, written_rest), (said, spoken_rest) = written.split(" ", 1), spoken.split(" ", 1)
        if shown.lower() != said:
            break
        pieces.append(piece_of(shown, said))
        written, spoken = written_rest, spoken_rest
    return (*pieces, piece_of(written, spoken, kind))
