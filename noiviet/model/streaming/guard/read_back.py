"""Whether a written text, read aloud, is the words that were heard: no more, no fewer, and in order.

The text is cut into figures, runs of letters and symbols, and each must take up the next words in one of the
ways that it can be said. A figure takes up any number words here, and `agrees` then checks their value.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from noiviet.model.streaming.guard import sayings
from noiviet.normalizers.numerals import agrees, vocabulary
from noiviet.normalizers.numerals.figures import SHORT_SCALES
from noiviet.normalizers.numerals.letters import roman_value
from noiviet.normalizers.numerals.patterns import Pattern, nothing, one_of, optional, series
from noiviet.schemas.kinds import MARKS

MOST_PIECES_IN_FORM = 7  # of something that a lexicon lists whole: GD&ĐT, m2, Jong-un

_PIECE = re.compile(r"\d+|[^\W\d_]+|.")
_ADDRESS = re.compile(r"\S*(?:@|://)\S*|\S+\.(?:[a-z]{2,}|VN|COM|NET|ORG|Com|Vn)(?:[/:]\S*)?")
_SIGN_FIRST = re.compile(r"((?:\b[A-Z]{1,2})?[$€£¥₩]) ?(\d+(?:[.,]\d+)*(?:[kKMB]\b| (?:nghìn|triệu|tỷ|tỉ))?)")
_DATE = re.compile(r"\d\d?(?: ?[-,] ?\d\d?)*[-/.](?:\d\d?|\d{4})(?!\d)")
_HALF = re.compile(r"(?<![\d/])(?:1/2|0[,.]5)(?![\d/])")
_ROMAN = re.compile("[IVX]+")
# What a mark may be said as, besides nothing, in any text but an address.
_LINKS = {
    "/": "trên|một|mỗi|hoặc|hay",
    "-": "đến|tới|trừ|âm",
    ",": "phẩy|phảy",
    **dict.fromkeys(" .:'_&", ""),
}
_LINKS_AFTER_FIGURES = {
    "/": "tháng|năm|phần|chia",
    "-": "tháng|năm|và",
    ".": "tháng|năm|giờ|phẩy",
    ",": "và|chấm",
    ":": "giờ|phút|năm|trên|chia",
}
_OTHER_NAMES = {
    "'": "phút",
    "+": "pờ lớt",
    "#": "số",
    "~": "đến|tới",
    "x": "nhân",
    "^": "mũ",
    "g": "giờ",
    "Q": "quý",
}
_BEFORE_DAYS = "ngày|ngày mùng|ngày mồng|mùng|mồng|tháng"
# Words that say a value, though they are no number words.
_IDIOMS = {"1": "nhất|giêng", "2": "nhì", "12": "chạp", "I": "nhất", "II": "nhì"}


def reads_back(written: str, heard: Sequence[str]) -> bool:
    """`heard` is in lower case. Case, and a mark at the end of a word, need not have been said."""
    return _reads_back(written.rstrip(MARKS) or written, tuple(heard))


def is_roman(letters: str, heard: Collection[str]) -> bool:
    return bool(_ROMAN.fullmatch(letters)) and not {*vocabulary().every, *vocabulary().ordinals}.isdisjoint(
        heard
    )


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
    return sayings.end_to_end(cuts, MOST_PIECES_IN_FORM, lambda start, end: _said(text, start, end))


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
    yield sayings.phrases(_OTHER_NAMES.get(form, ""))
    if form in _LINKS:
        yield optional(sayings.phrases(_LINKS[form]))
        if _ends(before, r"[\dIVX] ?"):
            link = sayings.phrases(_LINKS_AFTER_FIGURES.get(form, ""))
            yield link if form == ":" else series(link, _number_follows)  # 11:00 ends in `giờ`
    elif _ROMAN.fullmatch(form):
        yield sayings.phrases(_IDIOMS.get(form, ""))
        yield lambda words, at: [to for to in _number_words(words, at) if _says_roman(form, words[at:to])]
    elif form.lower() in (*SHORT_SCALES, *vocabulary().scales) and re.search(r"\d", before):
        yield series(sayings.phrases("|".join(vocabulary().scales)), optional(_number_words))
    elif form == "h" and after.startswith("30"):  # tám rưỡi
        yield lambda words, at: [at] if vocabulary().half.intersection(words[at : at + 1]) else []


def _figure(text: str, start: int, end: int) -> Pattern:
    before, digits = text[:start], text[start:end]
    if digits[0] == "0" and _ends(before, r"(?<!\d)[A-Z]-?"):  # A05 is not A5
        return series(sayings.phrases("không"), optional(_number_words))
    said = one_of(_number_words, sayings.phrases(_IDIOMS.get(digits.lstrip("0"), "")))
    ways = [said]
    if _ends(before, r"\d[., ]") or digits == "00":
        ways.append(nothing)  # the figure before it may have taken up all the words
    if _DATE.match(text, start) or _ends(before, r"\d ?[-/.,] ?"):
        ways.append(series(sayings.phrases(_BEFORE_DAYS), said))
    if _ends(before, r"\d ?[hHg:] ?"):
        short_of = optional(sayings.phrases("kém")) if digits > "30" and len(digits) == 2 else nothing
        ways.append(series(short_of, said, optional(sayings.phrases("phút|giây"))))
    if _ends(before, rf"(?<!\d){digits} ?[-:] ?"):
        ways.append(sayings.phrases("đều"))
    if any(half.start() <= start < half.end() for half in _HALF.finditer(text)):
        ways.append(optional(sayings.phrases("nửa")))
    return one_of(*ways)


def _number_follows(words: Sequence[str], at: int) -> list[int]:
    return [
        at for word in words[at : at + 1] if word in vocabulary().every or word in ("giêng", "chạp", "mùng")
    ]


def _ends(text: str, pattern: str) -> bool:
    return re.search(f"{pattern}$", text) is not None


def _says_roman(numeral: str, words: Sequence[str]) -> bool:
    return agrees(str(roman_value(numeral)), " ".join(words))


def _number_words(words: Sequence[str], at: int) -> Iterator[int]:
    while at < len(words) and words[at] in vocabulary().every:
        at += 1
        yield at
