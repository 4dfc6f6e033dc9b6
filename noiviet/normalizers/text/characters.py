"""One spelling for characters that have several, and none for those that are never read.

`fold` is for text to be read aloud, `plain_forms` for text to compare, and `tidy` for text to give back.
"""

import html
import re
import unicodedata

from noiviet.normalizers.text.syllables import place_tone

LOWER = "a-zß-öø-ÿăđĩũơư" + "".join(map(chr, range(0x1EA1, 0x1EFA, 2)))
UPPER = "A-ZÀ-ÖØ-ÞĂĐĨŨƠƯ" + "".join(map(chr, range(0x1EA0, 0x1EFA, 2)))
LETTER = r"[^\W\d_⁰¹²³⁴-⁹]"

BULLET = "•"
UNCLEAR = "⁇"  # stands for a sign that may or may not make two numbers one, so that they are refused
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"

_LOOK_ALIKES = {"Đ": "Ð", "đ": "ð", "-": "‐‑‒–−", " - ": "—", "'": "’‘ʼ`´", "°": "˚", "/": "⁄"}
# These lose more, or have a use of their own in other languages.
_SAME_AS = {
    "Đ": "Ɖ", "-": "➖", " - ": "―─", '"': "“”„‟«»″‹›〝〞", "'": "‚‛′", "...": "…", "°": "º", "/": "∕",
    ".": "。", ",": "、", "(": "[{【", ")": "]}】", "×": "✕✖⨉⨯", BULLET: "·∙‧⋅|→⇒➔⟶\\",
    "": "®™©\ufe0e\ufe0f\u20e3",
}  # fmt: skip
_PLAIN_FORMS = str.maketrans(
    {other: usual for usual, others in _LOOK_ALIKES.items() for other in others}
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | {"İ": "I"}  # its lower case is two characters
)
_BEFORE_POWER, _BEFORE_FRACTION = re.compile(r"(?<=\d)(?=[²³¹⁰⁴-⁹⁻])"), re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_KEPT = f"°µ{SUPERSCRIPTS}{UNCLEAR}\ufffd"  # U+FFFD marks damaged text, which must be refused
_SMALL_DIGITS = re.compile(
    rf"""(?P<degree>(?<=\d)⁰(?![{SUPERSCRIPTS}]))
       | (?P<unit>(?<={LETTER})[²³](?![{SUPERSCRIPTS}]))
       | (?P<note>(?:(?<={LETTER}{{3}})|(?<=[^a-zA-Z\d\s)]))[{SUPERSCRIPTS[:10]}]+)
       | [{SUPERSCRIPTS}]+""",
    re.VERBOSE,
)
_HAS_SMALL_DIGITS = re.compile(f"[{SUPERSCRIPTS}]")
_ENTITY = re.compile(r"&#?\w{2,8};")
_LETTERS = re.compile(f"{LETTER}+")


class _Folding(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        self[code] = folded = _fold(chr(code))
        return folded


def _fold(character: str) -> str:
    for usual, others in (*_LOOK_ALIKES.items(), *_SAME_AS.items()):
        if character in others:
            return usual
    category = unicodedata.category(character)
    if character.isspace():
        return " "
    if "\u3380" <= character <= "\u33df":  # ㎡ and ㎏
        return unicodedata.normalize("NFKC", character).replace("∕", "/")
    if character in _KEPT or character.isascii():
        return "" if category == "Cc" else character
    if category in ("Cf", "Cc"):
        return ""
    compatible = unicodedata.normalize("NFKC", character)
    if compatible == character or category == "Sk":
        return BULLET if category in ("So", "Sk", "Co") else character
    # ½ and ① get a space, or 1½ would become 11/2. The ₂ of CO₂ is part of its word.
    is_a_number = category == "No" and not unicodedata.decomposition(character).startswith("<sub>")
    return " " * is_a_number + "".join(map(_fold, compatible))


_FOLDING = _Folding()


def fold(text: str) -> str:
    """NFC text with plain spaces, quotes and dashes; entities decoded; pictographs made bullets."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = unicodedata.normalize("NFC", text.translate(_FOLDING))
    return _SMALL_DIGITS.sub(_full_size, text) if _HAS_SMALL_DIGITS.search(text) else text


def _full_size(raised: re.Match[str]) -> str:
    """45⁰ is in degrees, m² a unit, `tế bào¹` has a footnote, and 10⁶ is a power."""
    meanings = {"degree": "°", "unit": raised[0], "note": ""}
    power = "^" + unicodedata.normalize("NFKC", raised[0]).replace("−", "-")
    return meanings.get(raised.lastgroup or "", power)


def plain_forms(text: str) -> str:
    """NFKC text with plain dashes and apostrophes, in any language. 1½ is 1 1/2, and 10⁶ is 10^6."""
    text = _BEFORE_POWER.sub("^", _BEFORE_FRACTION.sub(" ", text.translate(_PLAIN_FORMS)))
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_FORMS).split())


def tidy(text: str) -> str:
    """NFC text with single spaces, and without the invisible ones that editors leave."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\u200b", "").split())


def without_marks(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


def as_in_address(words: str) -> str:
    return without_marks(words).replace("đ", "d").replace(" ", "")


def place_tones(text: str) -> str:
    return text if text.isascii() else _LETTERS.sub(lambda word: place_tone(word[0]), text)
