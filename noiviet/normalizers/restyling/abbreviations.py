"""Writes an abbreviation in full where it is said in full, and the few common ones always short."""

from functools import cache, lru_cache

from noiviet.normalizers.restyling.places import Edit, Place, laid_out
from noiviet.normalizers.sentences.keys import text_key
from noiviet.normalizers.speaking.pieces import Piece, piece_of
from noiviet.normalizers.style import Style
from noiviet.normalizers.style.abbreviations import cased, common, heads, is_said_in_full
from noiviet.schemas.kinds import Kind

is_expanded = lru_cache(maxsize=1 << 16)(is_said_in_full)
_key_of = lru_cache(maxsize=1 << 12)(text_key)
_AREAS = ("tỉnh", "thành", "huyện", "quận", "phường", "xã", "thị")  # Công an tỉnh


@cache
def first_words() -> frozenset[str]:
    return frozenset(words.split()[0] for words in common())


@cache
def second_words() -> frozenset[str]:
    return frozenset(words.split()[1] for words in common())


@cache
def _beginnings() -> frozenset[str]:
    return frozenset(words[:at] for words in common() for at in range(len(words)) if words[at] == " ")


def edit(place: Place, style: Style) -> Edit | None:
    piece = place.row[place.at]
    if style.abbreviations == "common" and (shortened := _shortened(place)):
        return shortened
    if piece.kind is not Kind.ABBREVIATION:
        return None
    is_last = place.at + 1 == len(place.row)
    is_in_a_name = _follows_a_head(place) or (piece.spoken in heads() and _precedes_a_name(place))
    return _in_full(piece, is_in_a_name, place.opens_sentence(), is_last)


def _shortened(place: Place) -> Edit | None:
    """UBND and TP.HCM, however the text has them: Ủy ban Nhân dân, TPHCM, TP. Hồ Chí Minh."""
    row, end = place.row, place.at + 1
    spoken = row[place.at].spoken
    while spoken in _beginnings() and end < len(row) and not _pauses(row[end - 1]):
        spoken, end = f"{spoken} {row[end].spoken}", end + 1
    short = common().get(spoken)
    if not short or (end < len(row) and row[end].bare == short):  # it is being explained
        return None
    source = row[place.at : end]
    if "".join([_key_of(piece.written) for piece in source]) != _key_of(short):
        return None
    return Edit(len(source), (piece_of(short + source[-1].mark, spoken, Kind.ABBREVIATION),))


def _pauses(piece: Piece) -> bool:
    return bool(piece.mark) and (piece.mark != "." or piece.kind is not Kind.ABBREVIATION)


@lru_cache(maxsize=1 << 14)
def _in_full(piece: Piece, is_in_a_name: bool, opens_sentence: bool, is_last: bool) -> Edit | None:
    if text_key(piece.written) != text_key(piece.spoken):
        return None
    only_shortens = piece.mark == "." and not is_last and piece.spoken not in common()  # TS. An
    text = cased(piece.spoken, is_in_a_name=is_in_a_name) + ("" if only_shortens else piece.mark)
    return Edit(1, laid_out(text, piece.spoken, Kind.PLAIN, opens_sentence))


def _follows_a_head(place: Place) -> bool:
    """Sở GTVT, Cơ quan CSĐT, and the later parts of a name: Bộ NN và PTNT, Công ty CP XD."""
    row, at = place.row, place.at
    if not at or _pauses(last := row[at - 1]) or row[at].spoken.partition(" ")[0] in _AREAS:
        return False
    if last.spoken in heads() and last.written[0].isupper():
        return True
    if at > 1 and row[at - 2].written[0].isupper() and f"{row[at - 2].spoken} {last.spoken}" in heads():
        return True
    goes_on = last.kind is Kind.ABBREVIATION or (
        at > 1 and last.spoken == "và" and row[at - 2].kind is Kind.ABBREVIATION
    )
    return goes_on and _follows_a_head(Place(row, at - 1 - (last.spoken == "và")))


def _precedes_a_name(place: Place) -> bool:
    if place.at + 1 == len(place.row) or _pauses(place.row[place.at]):
        return False
    following = place.row[place.at + 1]
    return following.written[0].isupper() or following.spoken in _AREAS
