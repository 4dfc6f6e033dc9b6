"""Web and e-mail addresses: thuvien.gov.vn, an.le@gmail.com."""

from collections.abc import Iterator
from functools import cache

from noiviet.normalizers.numerals import numerals_at
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.addresses import USUAL_DOMAINS
from noiviet.normalizers.text.characters import as_in_address
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.letters import letters_from
from noiviet.normalizers.writing.phrases import Match, Phrases, spellings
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
    signs = (_marks().starting(clause.words, at) for at in range(max(dot - 6, 0), dot))
    is_sure = clause.follows(dot, "mail hosts") or any(sign and sign.text == "@" for sign in signs)
    while clause.words[dot] == "chấm":
        pieces = _pieces(clause, dot + 1, min(dot + 1 + LONGEST_LABEL, clause.size))
        label, found = "", None
        for piece in pieces:
            label += piece.text
            if label in USUAL_DOMAINS.split("|") and _is_spelled(clause, piece):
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
        found += [letter._replace(text=letter.text.lower()) for letter in letters_from(words, at)[:1]]
        wholes = [numeral for numeral in numerals_at(words, at) if numeral.digits.isdecimal()]
        found += [Match(at, at + whole.length, whole.digits) for whole in wholes[:1]]
        if (foreign := spellings("foreign").starting(words, at)) and foreign.end > at + 1:
            found.append(foreign)
        within = [piece for piece in found if piece and piece.end <= end]
        bare = Match(at, at + 1, as_in_address(words[at]))
        pieces.append(max(within, key=lambda piece: piece.end, default=bare))
        at = pieces[-1].end
    return pieces


def _is_spelled(clause: Clause, piece: Match) -> bool:
    word = clause.words[piece.start]
    is_listed = spellings("address_parts").starting(clause.words, piece.start)
    if piece.end > piece.start + 1 or not is_syllable(word) or is_listed:
        return True
    if len(piece.text) > 1 or piece.text.isdecimal():
        return piece.text.isdecimal()
    is_beside_letter = any(letters_from(clause.words, at) for at in (piece.start - 1, piece.end))
    return is_beside_letter or not clause.precedes(piece.start, "everyday letters") or word == piece.text


@cache
def _marks() -> Phrases:
    return Phrases((said, mark) for mark in MARKS for said in lexicon.wordings("symbols")[mark])


GRAMMAR = Grammar(
    kinds=(Kind.ELECTRONIC,),
    in_span=lambda span: [_address(span, 0, span.size)],
    in_text=in_text,
    openers=["chấm"],
)
