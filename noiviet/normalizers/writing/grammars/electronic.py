"""Web and e-mail addresses: thuvien.gov.vn, an.le@gmail.com."""

import unicodedata
from collections.abc import Iterator
from functools import cache

from noiviet.normalizers.numerals import numerals_at
from noiviet.normalizers.reading import every_reading
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.normalizers.writing.clause import Clause, Match
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.letters import letters_from
from noiviet.normalizers.writing.phrases import Phrases, listed, spellings
from noiviet.schemas.kinds import Kind

LONGEST_NAME = 30  # words before the domain
USUAL_PLAIN_NAME, LONGEST_PLAIN_NAME = 2, 4  # Vietnamese words in a name: dân trí, thư viện pháp luật
LONGEST_LABEL = 8  # words between two marks
MARKS = (".", "@", "-", "_", "/", ":")


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    if clause.words[at] == "chấm" and at and (end := _end(clause, at)) and (start := _start(clause, at)) < at:
        yield _address(clause, start, end)


def _address(clause: Clause, start: int, end: int) -> Match:
    return Match(start, end, "".join(piece.text for piece in _pieces(clause, start, end)))


def _end(clause: Clause, dot: int) -> int | None:
    """Where the last of the domains after a dot ends: chấm com chấm vê en."""
    end = None
    is_sure = clause.follows(dot, "mail hosts") or any(
        _is_at_sign(clause, at) for at in range(max(dot - 6, 0), dot)
    )
    while clause.words[dot] == "chấm":
        pieces = _pieces(clause, dot + 1, min(dot + 1 + LONGEST_LABEL, clause.size))
        label, found = "", None
        for piece in pieces:
            label += piece.text
            if label in _domains() and _is_spelled(clause, piece):
                found = piece.end
        if not found and is_sure and not end and len(letters := letters_from(clause.words, dot + 1)) > 1:
            found = letters[-1].end
        if not found:
            break
        dot = end = found
    return end


def _start(clause: Clause, dot: int) -> int:
    """Speech does not mark where an address begins: soon after a cue, or else where plain words would."""
    first = max(dot - LONGEST_NAME, 0)
    cued = next((at for at in range(dot - 1, first, -1) if clause.follows(at, "before addresses")), first)
    pieces = _pieces(clause, cued, dot)
    is_plain = [piece.text not in MARKS and not _is_spelled(clause, piece) for piece in pieces]
    if sum(is_plain) <= LONGEST_PLAIN_NAME and clause.follows(cued, "before addresses"):
        return cued
    start, allowed = dot, USUAL_PLAIN_NAME
    for piece, plain in zip(reversed(pieces), reversed(is_plain), strict=True):
        if plain and not allowed:
            break
        start = piece.start
        allowed = USUAL_PLAIN_NAME if piece.text in MARKS else allowed - 1 if plain else 0
    return start


def _pieces(clause: Clause, at: int, end: int) -> list[Match]:
    """The words as the marks, known names, letters, digits and bare syllables of an address."""
    pieces = []
    words = clause.words
    while at < end:
        found = [_marks().starting(words, at), spellings("address_parts").starting(words, at)]
        found += [(letter.end, letter.text.lower()) for letter in letters_from(words, at)[:1]]
        found += [(at + n.length, n.digits) for n in numerals_at(words, at) if n.digits.isdecimal()][:1]
        if (foreign := spellings("foreign").starting(words, at)) and foreign[0] > at + 1:
            found.append(foreign)
        within = [piece for piece in found if piece and piece[0] <= end]
        last, text = max(within, key=lambda piece: piece[0], default=(at + 1, _bare(words[at])))
        pieces.append(Match(at, last, text))
        at = last
    return pieces


def _is_spelled(clause: Clause, piece: Match) -> bool:
    word = clause.words[piece.start]
    if (
        piece.end > piece.start + 1
        or not is_syllable(word)
        or spellings("address_parts").starting(clause.words, piece.start)
    ):
        return True
    if len(piece.text) > 1 or piece.text.isdecimal():
        return piece.text.isdecimal()
    is_beside_letter = any(letters_from(clause.words, at) for at in (piece.start - 1, piece.end))
    return is_beside_letter or not clause.precedes(piece.start, "everyday letters") or word == piece.text


def _is_at_sign(clause: Clause, at: int) -> bool:
    mark = _marks().starting(clause.words, at)
    return mark is not None and mark[1] == "@"


def _bare(word: str) -> str:
    return unicodedata.normalize("NFD", word.replace("đ", "d")).encode("ascii", "ignore").decode()


@cache
def _marks() -> Phrases[str]:
    symbols = lexicon.readings("symbols")
    return Phrases((said, mark) for mark in MARKS for said in every_reading(symbols[mark]))


@cache
def _domains() -> frozenset[str]:
    return frozenset(listed("domains"))


GRAMMAR = Grammar(
    kinds=(Kind.ELECTRONIC,),
    in_span=lambda span: [_address(span, 0, span.size)],
    in_text=in_text,
    openers=lambda: ["chấm"],
)
