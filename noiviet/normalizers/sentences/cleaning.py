"""Cleans what lies between two spaces: cuts it into words and the marks that follow them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.addresses import ADDRESS, KEYS, PATH
from noiviet.normalizers.text.characters import BULLET, LETTER, LOWER, UPPER, fold, place_tones
from noiviet.normalizers.text.figures import CURRENCY_SIGNS
from noiviet.normalizers.text.syllables import is_syllable, place_tone

LONGEST_WORD = 200  # characters; a longer one is cut short and marked as damaged, so its sentence is refused


class Mark:
    """What follows a word. Where several do, the greatest counts. Plain ints, as NumPy is slow on enums."""

    NONE, PLUS, SLASH, DASH, COMMA, ELLIPSIS, PERIOD, EXCLAMATION, QUESTION = range(9)


Piece: TypeAlias = tuple[str, int]  # a word and its mark; no word, for a mark that belongs to the one before

# Most of what is new: a word or a figure that has nothing to cut, among plain marks.
_WHOLE = re.compile(
    rf"""([("']*)
         ( [{UPPER}]?[{LOWER}]+ | [{UPPER}]+ | \d{{1,6}} (?: [.,]\d+ | (?:[-/]\d+){{1,2}} )? %? )
         ([)"',.;:?!]*)""",
    re.VERBOSE,
)
# Punctuation wherever it stands, and a comma or colon unless digits flank it.
_BREAK = re.compile(
    rf"""((?: [()";?!{BULLET}] | \.[./]+ | -{{2,}} | _{{2,}}
            | [-=]+>+ | >>+ | <<+ | >(?={LETTER})    # arrows
            | (?<![\d%])~+(?![\d{CURRENCY_SIGNS}])(?<=\D~) # a drawn-out word
            | (?<!\d)(?!(?<=[A-Z]):\d{{4}}/[A-Z])[,:*]  # but not inside 10-MT:2015/BTNMT
            | [,:](?!\d) | (?<!\b[1-7])\*(?!\d)
            | (?<![^\W_])' | '(?![^\W_])             # a quote, unless it is inside a word
         )+)""",
    re.VERBOSE,
)
_EDGES = re.compile(rf"((?:[./_]|[-+](?![\d{CURRENCY_SIGNS}]))*)(.*?)([-./_]*)")
_ADDRESS_IN_MARKS = re.compile(rf"""([("'<]*)({ADDRESS}|{PATH}|{KEYS})([-/)"'>.,;:?!]*)""")
_MAY_BE_ADDRESS = re.compile("[./#]")
_DIRT = re.compile(
    r"""(?<=&[A-ZĐ]); | (?<=&[A-ZĐ]{2}); | (?<=&[A-ZĐ]{3}); | (?<=&[A-ZĐ]{4});  # TN&MT, taken for an entity
      | \[\d{1,3}\]         # a footnote
      | \x1b\[[\d;]*m       # a terminal's colour""",
    re.VERBOSE,
)
_JOINT = re.compile(
    rf"""(?P<period>\.)(?=[{UPPER}]?[{LOWER}]|\d)
       | (?P<slash>/)(?=[{UPPER}])
       | (?P<underscore>_)(?={LETTER})
       | (?P<hyphen>-)(?={LETTER})
       | (?<=[{LOWER}])(?=[{UPPER}\d&])
       | (?<=[{UPPER}]{{2}})(?=[{LOWER}])
       | (?<=[\d%&])(?={LETTER}{{2}})""",
    re.VERBOSE,
)
_NUMBER_LIST = re.compile(  # 1,2,3 or two phones or accounts
    r"\d\d?(?:,\d\d?){2,}|\d[\d.]{6,}(?:/0[\d.]{2,})+|(?:0[\d.]{8,}|\d{7,})(?:,\d[\d.]{6,})+"
)
_LAST_WORD = re.compile(f"[{UPPER}]?[{LOWER}]+$|{LETTER}*$")
_FIRST_WORD = re.compile(f"[{UPPER}]?[{LOWER}]+|{LETTER}*")
_VOWEL = re.compile("[^bcdđfghjklmnpqrstvwxz]")


def clean(raw: str) -> list[Piece]:
    word = raw.rstrip(",. ")
    if word.isascii() and word.isalpha() and len(word) <= LONGEST_WORD:  # most new words are names
        return [(word, _mark(raw[len(word) :].rstrip()))]
    return [piece for part in fold(_DIRT.sub("", raw)).split() for piece in _cut(part)]


def _cut(text: str) -> list[Piece]:
    if len(text) > LONGEST_WORD:
        return [(f"{text[:LONGEST_WORD]}\ufffd", Mark.NONE)]
    if whole := _WHOLE.fullmatch(text):
        return _attach_marks(whole.groups())
    if _MAY_BE_ADDRESS.search(text) and (address := _ADDRESS_IN_MARKS.fullmatch(text)):
        return _attach_marks(address.groups())
    runs = [""]  # marks and words in turn
    for position, part in enumerate(_BREAK.split(text)):
        edges = _EDGES.fullmatch(part)
        if position % 2 or not edges or not edges[2]:
            runs[-1] += part
        else:
            runs[-1] += edges[1]
            runs += [*_unglue(edges[2]), edges[3]]
    return _attach_marks(runs)


def _attach_marks(runs: Sequence[str]) -> list[Piece]:
    pieces = [("", mark)] if (mark := _mark(runs[0])) else []
    for at in range(1, len(runs), 2):
        if (mark := _mark(runs[at + 1])) or runs[at]:
            pieces.append((place_tones(runs[at]), mark))
    return pieces


@lru_cache(maxsize=1 << 10)
def _mark(marks: str) -> int:
    marks = marks.replace('"', "").replace("'", "").strip("*_~")
    if not marks:
        return Mark.NONE
    if "?" in marks or "!" in marks:
        return Mark.QUESTION if "?" in marks else Mark.EXCLAMATION
    if "." in marks and not marks.endswith((",", ";", ":")):
        return Mark.ELLIPSIS if marks.endswith("..") else Mark.PERIOD
    return {"+": Mark.PLUS, "/": Mark.SLASH, "-": Mark.DASH}.get(marks, Mark.COMMA)


def _unglue(word: str) -> list[str]:
    """Words and marks in turn, for what was typed without its spaces: `ngớt.Người`, `NĐ-CPngày`."""
    if _NUMBER_LIST.fullmatch(word):
        return re.split("(,)", word.replace("/", ","))
    if "@" in word or word in lexicon.written_forms() or word.lower() in lexicon.written_forms():
        return [word]
    runs, start = [], 0
    for joint in _JOINT.finditer(word):
        mark = _mark_at(joint, word[start : joint.start()], word[joint.end() :])
        if mark is not None and joint.start() > start:
            runs += [word[start : joint.start()], mark]
            start = joint.end()
    return [*runs, word[start:]]


def _mark_at(joint: re.Match[str], head: str, tail: str) -> str | None:
    """The mark that parts two glued words, or None where they are one word."""
    left, right = _found(_LAST_WORD.search(head)), _found(_FIRST_WORD.match(tail))
    if joint["period"]:
        starts_word = _is_accented(right) or (right.istitle() and _VOWEL.search(right.lower()))
        return "." if starts_word or (_is_accented(left) and left.islower()) else None
    if joint["slash"]:  # a byline: Minh Đức/TTXVN
        return "," if left.istitle() and len(left) > 1 and left not in lexicon.units() else None
    if joint["underscore"]:  # word-segmented text: Chủ_tịch
        return "" if _is_syllable(left) and _is_syllable(right) else None
    if joint["hyphen"]:  # kinh tế-xã hội and Việt-Lào, but not the name Bê-la-rút
        whole = joint.string.split("-")
        is_name = whole[0].istitle() and all(part.islower() for part in whole[1:])
        return "" if not is_name and all(_is_syllable(part) for part in whole) else None
    if tail.startswith("&") or head.endswith("&"):
        return "" if any(map(_is_accented, joint.string.split("&"))) else None
    if not left:  # against a digit
        return "" if _is_plainly_a_word(right) else None
    if not right:
        return "" if _is_plainly_a_word(left) and left == head else None
    return "" if _is_accented(left) or _is_accented(right) else None


def _found(match: re.Match[str] | None) -> str:
    return match[0] if match else ""


def _is_syllable(word: str) -> bool:
    return is_syllable(place_tone(word).lower())


def _is_accented(word: str) -> bool:
    return len(word) > 1 and not word.isascii() and _is_syllable(word)


def _is_plainly_a_word(word: str) -> bool:
    """Whether letters against a digit are a Vietnamese word (`10triệu`) and not a unit or part of a code."""
    is_long = len(word) > 2 and word.islower() and word not in lexicon.units()
    return not word.isupper() and (_is_accented(word) or (is_long and is_syllable(word)))
