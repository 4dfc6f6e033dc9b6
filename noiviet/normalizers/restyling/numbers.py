"""Writes a number span in a style."""

import re
from functools import lru_cache

from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.restyling import roles
from noiviet.normalizers.restyling.joining import joined
from noiviet.normalizers.restyling.places import Edit, Place, laid_out
from noiviet.normalizers.restyling.writings import default_writing
from noiviet.normalizers.sentences.keys import text_key
from noiviet.normalizers.speaking.pieces import Piece
from noiviet.normalizers.style import DEFAULT, Style, styled
from noiviet.normalizers.style.abbreviations import full_forms
from noiviet.normalizers.style.calendar import QUARTER
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.memo import Memo
from noiviet.schemas.kinds import Kind

_LABELLED = re.compile(r"([^\W\d]+)\.?(\d+[A-Z]?)")  # Q.1, QL1A


class Restyler:
    """Remembers what each span became in one style."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._edit = lru_cache(maxsize=1 << 18)(self._new_edit)
        self.alone: Memo[Piece, Edit | None] = Memo(
            lambda piece: self._new_edit((piece,), piece.kind or Kind.PLAIN, "", False)
        )

    def in_context(self, place: Place) -> Edit | None:
        row, at = place.row, place.at
        before = row[at - 1].spoken if at else ""
        has_role = before in roles.LEADERS or roles.has_role(row[at])
        count, kind = joined(place) or (1, roles.kind_in(place, self._style) if has_role else row[at].kind)
        return self._edit(
            tuple(row[at : at + count]), kind, before * (before in QUARTER), place.opens_sentence()
        )

    def _new_edit(
        self, pieces: tuple[Piece, ...], kind: Kind, before: str, opens_sentence: bool
    ) -> Edit | None:
        last = pieces[-1]
        source = " ".join([*(piece.written for piece in pieces[:-1]), last.bare])
        spoken = " ".join([piece.spoken for piece in pieces])
        if kind is Kind.PLAIN or spoken in known.TO:  # or a dash between two spans
            text = spoken if text_key(spoken) == text_key(source) else source
            kind = last.kind or kind
        elif kind is Kind.CODE and (labelled := _with_its_noun(source, spoken)):
            text, kind = labelled, Kind.CARDINAL if labelled[-1].isdecimal() else kind
        elif writing := default_writing(source, spoken, kind):
            text = self._in_style(writing, spoken, kind, before)
        elif len(pieces) > 1:
            return self._edit(pieces[:1], pieces[0].kind, before, opens_sentence)
        else:
            text = self._in_style(_tidied(source, kind), spoken, kind, before)
        if text == source and len(pieces) == 1 and kind is last.kind:
            return None
        return Edit(len(pieces), laid_out(text + last.mark, spoken, kind, opens_sentence))

    def _in_style(self, text: str, spoken: str, kind: Kind, before: str) -> str:
        if self._style == DEFAULT or (restyled := styled(text, kind, self._style, spoken, before)) == text:
            return text
        return restyled if text_key(restyled) == text_key(text) and agrees(restyled, spoken) else text


restyler = lru_cache(maxsize=2)(Restyler)


def _with_its_noun(source: str, spoken: str) -> str | None:
    """`QL1A` is `quốc lộ 1A`."""
    if not (code := _LABELLED.fullmatch(source)):
        return None
    noun = spoken[
        : next((it.start() for it in re.finditer(r"\S+", spoken) if it[0] in known.EVERY), 0)
    ].strip()
    text = f"{noun} {code[2]}"
    return text if noun in full_forms() and text_key(text) == text_key(source) else None


def _tidied(source: str, kind: Kind) -> str:
    """The source's own figures, where the rules would write others."""
    return (
        re.sub(r"(?<=\w) ?- ?(?=\d)", "-", source)
        if kind in (Kind.RANGE, Kind.SCORE) and source.count("-") == 1
        else source
    )
