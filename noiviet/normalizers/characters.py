"""One spelling for characters that have several, and none for those that are never read."""

import html
import re
import unicodedata

from noiviet.normalizers.syllables import place_tone

LOWER = "a-zß-öø-ÿăđĩũơư" + "".join(map(chr, range(0x1EA1, 0x1EFA, 2)))
UPPER = "A-ZÀ-ÖØ-ÞĂĐĨŨƠƯ" + "".join(map(chr, range(0x1EA0, 0x1EFA, 2)))
LETTER = r"[^\W\d_²³]"

BULLET = "•"
_SAME_AS = {
    "Đ": "ÐƉ", "đ": "ð", "-": "‐‑‒–−", " - ": "—―─", '"': "“”„‟«»″‹›〝〞", "'": "‘’‚‛`´′ʼ",
    "...": "…", "°": "º˚", "°C": "℃", "°F": "℉", "/": "⁄∕", ".": "。", ",": "、", "(": "[{【", ")": "]}】",
    BULLET: "·∙‧|→⇒➔\\", "": "®™©\ufe0e\ufe0f",
}  # fmt: skip
_KEPT = "°²³µ\ufffd"  # U+FFFD marks damaged text, which must be refused and not tidied away
_ENTITY = re.compile(r"&#?\w{2,8};")
_LETTERS = re.compile(f"{LETTER}+")


class _Folding(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        self[code] = folded = _fold(chr(code))
        return folded


def _fold(character: str) -> str:
    for usual, others in _SAME_AS.items():
        if character in others:
            return usual
    category = unicodedata.category(character)
    if character.isspace():
        return " "
    if character in _KEPT or character.isascii():
        return "" if category == "Cc" else character
    if category in ("Cf", "Cc"):
        return ""
    if category in ("So", "Sk", "Co"):
        return BULLET
    compatible = unicodedata.normalize("NFKC", character)
    if compatible == character:
        return character
    # ½ gets a space, or 1½ would become 11/2.
    return (" " if "⁄" in compatible else "") + "".join(map(_fold, compatible))


_FOLDING = _Folding()


def fold(text: str) -> str:
    """NFC text with plain spaces, quotes and dashes; entities decoded; pictographs made bullets."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return unicodedata.normalize("NFC", text.translate(_FOLDING))


def place_tones(text: str) -> str:
    return text if text.isascii() else _LETTERS.sub(lambda word: place_tone(word[0]), text)
