"""Web and e-mail addresses: thuvien.gov.vn, an.le@gmail.com."""

from collections.abc import Iterator

from noiviet.normalizers.foreign.addresses import name_syllables
from noiviet.normalizers.numerals import numerals_at
from noiviet.normalizers.text.addresses import USUAL_DOMAINS
from noiviet.normalizers.text.characters import as_in_address
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.letters import MARKS, dictated_names, letter_names, letters_from, mark_names
from noiviet.normalizers.writing.phrases import Match, cue, spellings
from noiviet.schemas.kinds import Kind

LONGEST_NAME = 30  # words before the domain
USUAL_PLAIN_NAME, LONGEST_PLAIN_NAME = 2, 4  # Vietnamese words in a name: dân trí, thư viện pháp luật
LONGEST_MAIL_NAME = 7  # of such words, with the host's
LONGEST_LABEL = 8  # words between two marks


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    if clause.words[at] == "chấm" and at and (end := _end(clause, at)) and (start := _start(clause, at)) < at:
        yield _address(clause, start, end)


def _address(clause: Clause, start: int, end: int) -> Match:
    """What is said about the address within it, such as `viết liền`, goes before it."""
    pieces = _pieces(clause, start, end)
    asides = [piece.text for piece in pieces if " " in piece.text]
    address = "".join(piece.text for piece in pieces if " " not in piece.text)
    return Match(start, end, " ".join([*asides, address]))


def _end(clause: Clause, dot: int) -> int | None:
    """Where the last of the domains after a dot ends: chấm com chấm vê en."""
    end = None
    is_mail = any(_is_at_sign(clause, at) for at in range(max(dot - 6, 0), dot))
    is_sure = is_mail or clause.follows(dot, "mail hosts")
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
    sign = next((at for at in range(dot - 1, first, -1) if _is_at_sign(clause, at)), None)
    cued = _after_cue(clause, first, sign or dot, is_mail=bool(sign))
    pieces = _pieces(clause, first if cued is None else cued, dot)
    is_plain = [piece.text not in MARKS and not _is_spelled(clause, piece) for piece in pieces]
    if cued is not None and sum(is_plain) <= (LONGEST_MAIL_NAME if sign else LONGEST_PLAIN_NAME):
        return cued
    start, allowed = dot, USUAL_PLAIN_NAME
    for piece, plain in zip(reversed(pieces), reversed(is_plain), strict=True):
        if plain and not allowed and not (sign and _is_a_name(clause.words[piece.start])):
            break
        start = piece.start
        allowed = USUAL_PLAIN_NAME if piece.text in MARKS else max(allowed - 1, 0) if plain else 0
    return start


def _is_at_sign(clause: Clause, at: int) -> bool:
    mark = mark_names().starting(clause.words, at)
    return mark is not None and mark.text == "@"


def _after_cue(clause: Clause, first: int, end: int, is_mail: bool) -> int | None:
    """In a person's address `trang` is a name, and the person may be named first: mail em lê an."""
    words = clause.words
    for at in range(end - 1, max(first - 1, 0), -1):
        is_cued = clause.follows(at, "before addresses") or (is_mail and clause.follows(at, "before mails"))
        if is_cued and not (is_mail and _is_a_name(words[at - 1])):
            is_owner = is_mail and words[at - 1] != "là" and clause.precedes(at, "owners")
            is_named_next = words[at - 1] == "của" or clause.precedes(at + 1, "family names")
            return at + (is_owner and is_named_next)
    return None


def _is_a_name(word: str) -> bool:
    return name_syllables().get(as_in_address(word)) == word


def _pieces(clause: Clause, at: int, end: int) -> list[Match]:
    """The words as the marks, known names, letters, digits and bare syllables of an address."""
    pieces = []
    while at < end:
        within = [piece for piece in _readings(clause, at) if piece and piece.end <= end]
        bare = Match(at, at + 1, as_in_address(clause.words[at]))
        pieces.append(max(within, key=lambda piece: piece.end, default=bare))
        at = pieces[-1].end
    return pieces


def _readings(clause: Clause, at: int) -> Iterator[Match | None]:
    words = clause.words
    yield from (
        names.starting(words, at) for names in (mark_names(), spellings("address_parts"), cue("asides"))
    )
    letters = letters_from(words, at, dictated_names())
    is_plain = letter_names().starting(words, at) and not _is_a_name(words[at])  # unlike vi and tờ
    if letters and (is_plain or len(letters) > 1 or dictated_names().ending(words, at)):
        yield letters[0]._replace(text=letters[0].text.lower())
    for whole in [numeral for numeral in numerals_at(words, at) if numeral.digits.isdecimal()][:1]:
        is_given_name = whole.length == 1 and words[at - 1] in ("văn", "thị")
        end = at + whole.length - (cue("asides").starting(words, at + whole.length - 1) is not None)
        digits = whole.digits if end == at + whole.length else whole.digits[:-1]
        yield Match(at, end, digits) if digits and not is_given_name else None
    foreign = spellings("foreign").starting(words, at)
    if foreign and foreign.end > at + 1 and not all(map(_is_a_name, words[at : foreign.end])):
        yield foreign


def _is_spelled(clause: Clause, piece: Match) -> bool:
    word = clause.words[piece.start]
    is_listed = spellings("address_parts").starting(clause.words, piece.start)
    if piece.end > piece.start + 1 or not is_syllable(word) or is_listed:
        return True
    if len(piece.text) > 1 or piece.text.isdecimal():
        return piece.text.isdecimal()
    is_beside_letter = any(letters_from(clause.words, at) for at in (piece.start - 1, piece.end))
    return is_beside_letter or not clause.precedes(piece.start, "everyday letters") or word == piece.text


GRAMMAR = Grammar(
    kinds=(Kind.ELECTRONIC,),
    in_span=lambda span: [_address(span, 0, span.size)],
    in_text=in_text,
    openers=["chấm"],
)
