"""Whether a written text, read aloud, is the words that were heard: no more, no fewer, and in order.

The text is cut into figures, runs of letters and symbols, and each must take up the next words in one of the
ways that it can be said. A figure takes up any number words here, and `agrees` then checks their value.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, partial

from noiviet.model.streaming.guard import sayings
from noiviet.model.streaming.guard.sayings import phrases
from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.numerals.patterns import Pattern, nothing, one_of, optional, series
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.addresses import LOOKS_LIKE_ADDRESS
from noiviet.normalizers.text.figures import CURRENCY_SIGNS, SCALE_WORD, SHORT_SCALES
from noiviet.normalizers.text.lexicon import wordings
from noiviet.normalizers.text.romans import SMALL_VALUES
from noiviet.schemas.kinds import MARKS

MOST_PIECES_IN_FORM = 7  # of something that a lexicon lists whole: GD&ĐT, m2, Jong-un

_PIECE = re.compile(r"\d+|[^\W\d_]+|.")
_ADDRESS = re.compile(LOOKS_LIKE_ADDRESS)
_SIGN_FIRST = re.compile(
    rf"((?:\b[A-Z]{{1,2}})?[{CURRENCY_SIGNS}]) ?(\d+(?:[.,]\d+)*(?:[kKMB]\b| (?:{SCALE_WORD}))?)"
)
_DATE = re.compile(r"\d\d?(?: ?[-,] ?\d\d?)*[-/.](?:\d\d?|\d{4})(?!\d)")
_HALF = re.compile(r"(?<![\d/])(?:1/2|0[,.]5)(?![\d/])")
# What a mark may be said as, besides nothing, in any text but an address.
_LINKS = {"/": ("trên", "một", "mỗi", "hoặc", "hay"), "-": known.TO | known.MINUS, ",": known.COMMA}
_LINKS |= dict.fromkeys(" .:'_&", ())
_LINKS_AFTER_FIGURES = {
    "/": ("tháng", "năm", "phần", "chia"),
    "-": ("tháng", "năm", "và"),
    ".": ("tháng", "năm", "giờ", "phẩy"),
    ",": ("và", "chấm"),
    ":": ("giờ", "phút", "năm", "trên", "chia"),
}
_BEFORE_DAYS = phrases("ngày", "tháng", *known.EARLY_DAY, *(f"ngày {word}" for word in known.EARLY_DAY))
_STARTS_A_NUMBER = known.EVERY.union(known.NAMED, known.EARLY_DAY)


def reads_back(written: str, heard: Sequence[str]) -> bool:
    """`heard` is in lower case. Case, and a mark at the end of a word, need not have been said."""
    return _reads_back(written.rstrip(MARKS) or written, tuple(heard))


def is_roman(letters: str, heard: Collection[str]) -> bool:
    return letters in SMALL_VALUES and any(word in known.EVERY or word in known.ORDINALS for word in heard)


@lru_cache(1 << 14)
def _reads_back(text: str, heard: tuple[str, ...]) -> bool:
    if tuple(text.lower().split()) == heard:
        return True
    if len(heard) not in series(*_parts(text))(heard, 0):
        return False
    return not re.search(r"\d", text) or agrees(text, " ".join(heard))


def _parts(text: str) -> Iterator[Pattern]:
    """Addresses, and what lies between them."""
    text, done = _SIGN_FIRST.sub(r"\2 \1", re.sub(rf"[{MARKS}]+ ", " ", text)), 0
    for address in _ADDRESS.finditer(text):
        yield _in_turn(text[done : address.start()])
        for piece in _PIECE.findall(address[0]):
            yield _number_words if piece.isdecimal() else sayings.in_address(piece)
        done = address.end()
    yield _in_turn(text[done:])


def _in_turn(text: str) -> Pattern:
    cuts = [0, *(piece.end() for piece in _PIECE.finditer(text))]
    return sayings.end_to_end(cuts, MOST_PIECES_IN_FORM, partial(_said, text))


def _said(text: str, start: int, end: int) -> Pattern:
    before, form = text[:start], text[start:end]
    if form.isdecimal():
        return _figure(text, start, end)
    if form in ("%", "‰") and not _ends(before, r"\d ?"):
        return one_of()
    said = one_of(sayings.of(form), *_only_here(form, before, text[end:]))
    if form.isalpha() and _ends(before, r"\d,\d+ ?"):  # hai lít rưỡi, một mét bảy
        return series(said, optional(_number_words))
    return said


def _only_here(form: str, before: str, after: str) -> Iterator[Pattern]:
    """The ways to say something that depend on what stands around it."""
    yield phrases(*wordings("beside_figures").get(form, ()))
    if form in _LINKS:
        yield optional(phrases(*_LINKS[form]))
        if _ends(before, r"[\dIVX] ?"):
            link = phrases(*_LINKS_AFTER_FIGURES.get(form, ()))
            yield link if form == ":" else series(link, _number_follows)  # 11:00 ends in `giờ`
    elif value := SMALL_VALUES.get(form):
        yield phrases(*known.names_of(value, known.ORDINALS))
        yield partial(_said_as, str(value))
    elif form.lower() in (*SHORT_SCALES, *known.SCALES) and re.search(r"\d", before):
        yield series(phrases(*known.SCALES), optional(_number_words))
    elif form == "h" and after.startswith("30"):  # tám rưỡi
        yield lambda words, at: [at] if known.HALF.intersection(words[at : at + 1]) else []


def _figure(text: str, start: int, end: int) -> Pattern:
    before, digits = text[:start], text[start:end]
    if digits[0] == "0" and _ends(before, r"(?<!\d)[A-Z]-?"):  # A05 is not A5
        return series(phrases("không"), optional(_number_words))
    names = (name for name, value in known.NAMED.items() if str(value) == digits.lstrip("0"))
    said = one_of(_number_words, phrases(*names))
    ways = [said]
    if _ends(before, r"\d[., ]") or digits == "00":
        ways.append(nothing)  # the figure before it may have taken up all the words
    if _DATE.match(text, start) or _ends(before, r"\d ?[-/.,] ?"):
        ways.append(series(_BEFORE_DAYS, said))
    if _ends(before, r"\d ?[hHg:] ?"):
        short_of = optional(phrases("kém")) if digits > "30" and len(digits) == 2 else nothing
        ways.append(series(short_of, said, optional(phrases("phút", "giây"))))
    if _ends(before, rf"(?<!\d){digits} ?[-:] ?"):
        ways.append(phrases("đều"))
    if any(half.start() <= start < half.end() for half in _HALF.finditer(text)):
        ways.append(optional(phrases(*known.ONE_HALF)))
    return one_of(*ways)


def _said_as(value: str, words: Sequence[str], at: int) -> list[int]:
    return [end for end in _number_words(words, at) if agrees(value, " ".join(words[at:end]))]


def _number_follows(words: Sequence[str], at: int) -> list[int]:
    return [at for word in words[at : at + 1] if word in _STARTS_A_NUMBER]


def _ends(text: str, pattern: str) -> bool:
    return re.search(f"{pattern}$", text) is not None


def _number_words(words: Sequence[str], at: int) -> Iterator[int]:
    while at < len(words) and words[at] in known.EVERY:
        at += 1
        yield at
