"""What a number is in its sentence, where that decides its writing: a word, a label or a Roman numeral."""

import re

from noiviet.normalizers.restyling.joining import NEUTRAL
from noiviet.normalizers.restyling.places import Place
from noiviet.normalizers.speaking.pieces import Piece
from noiviet.normalizers.style import Style
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.grammars import cardinals, romans
from noiviet.normalizers.writing.grammars.dates import PERIODS
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.normalizers.writing.search import find_matches
from noiviet.schemas.kinds import Kind

LEADERS = frozenset({*cue("before romans").last_words, "quý", "quí"})  # the words before that matter to any
_COUNTS = (Kind.CARDINAL, Kind.ORDINAL)
_UNGROUPED = re.compile(r"[1-9]\d{3,}[.,?!]?")
_LISTING = known.TO | {"và", "hoặc"}


def has_role(piece: Piece) -> bool:
    if piece.kind in _COUNTS:
        return " " not in piece.spoken or bool(_UNGROUPED.fullmatch(piece.written))
    return piece.kind is Kind.ROMAN


def kind_in(place: Place, style: Style) -> Kind:
    """The kind that gives the number its writing here. It is plain where the words stay."""
    piece = place.row[place.at]
    assert piece.kind
    if piece.kind not in (*_COUNTS, Kind.ROMAN):
        return piece.kind
    before, said = place.words_before(), piece.spoken.split()
    clause, at = Clause([*before, *said, *place.words_after(), NEUTRAL]), len(before)
    end = at + len(said)
    if clause.words[at - 1] in LEADERS and any(it.end == end for it in romans.in_text(clause, at)):
        return Kind.ROMAN
    if piece.kind is Kind.ROMAN and _numbers_a_name(place, clause, at):
        return Kind.ROMAN
    kind = piece.kind if piece.kind in _COUNTS else Kind.ORDINAL if "thứ" in before[-1:] else Kind.CARDINAL
    if _UNGROUPED.fullmatch(piece.written):
        is_count = clause.is_counted(end) or clause.follows(at, "before counts")
        return kind if is_count and not clause.follows(at, "labels") else Kind.DIGITS
    if len(said) > 1 or style.small_numbers == "digits" or _is_a_figure(clause, at):
        return kind
    return kind if _is_a_label(place, clause, at) or _is_listed(place) else Kind.PLAIN


def _is_a_figure(clause: Clause, at: int) -> bool:
    """Whether running text writes this lone word as one."""
    if clause.words[at - 1] in PERIODS or cardinals.is_meant(clause, Match(at, at + 1, "")):
        return True
    return clause.unit(at + 1) is not None and any(it.start == at for it in find_matches(clause))


def _numbers_a_name(place: Place, clause: Clause, at: int) -> bool:
    """Elizabeth II, khóa II, and a heading's own numeral."""
    if clause.words[at - 1] in PERIODS or clause.words[at - 1] == "thứ":
        return False
    is_said_plainly = clause.words[at] in known.EVERY
    return (
        not is_said_plainly
        or not place.before()
        or place.follows_a_capital()
        or clause.follows(at, "before romans")
    )


def _is_a_label(place: Place, clause: Clause, at: int) -> bool:
    """Quận 5, Galaxy Note 8. The rules leave these in words only because speech may mean something else."""
    if place.before() and (clause.follows(at, "numbered") or clause.follows(at, "numbered or verbs")):
        return True
    is_a_name = place.follows_a_capital() and not place.opens_sentence(-1)
    return is_a_name and clause.words[at - 1] != "thứ" and not clause.precedes(at + 1, "counted")


def _is_listed(place: Place) -> bool:
    """One among bare figures keeps its look: lớp 6, 7 và 8."""
    for side in (place.row[: place.at][::-1], place.row[place.at + 1 :]):
        near = side[1:2] if side and side[0].spoken in _LISTING else side[:1]
        if near and near[0].kind in (*_COUNTS, Kind.ROMAN):
            return True
    return False
