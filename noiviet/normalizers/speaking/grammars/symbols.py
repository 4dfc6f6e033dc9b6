"""Symbols, and tokens that they join: &, >50, ông/bà, HIV/AIDS, PGS.TS, VN-Index."""

import re

from noiviet.normalizers.reading import parse
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.codes import PLUS
from noiviet.normalizers.speaking.grammars.known_abbreviations import look_up
from noiviet.normalizers.speaking.grammars.measures import say_quantity
from noiviet.normalizers.speaking.grammars.number_words import cardinal
from noiviet.normalizers.speaking.grammars.ranges import TO
from noiviet.normalizers.speaking.grammars.rules import Match, Said, UnreadableError, rule
from noiviet.normalizers.speaking.grammars.words import classify_word
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text import lexicon, romans
from noiviet.normalizers.text.characters import LOWER, UPPER
from noiviet.schemas.kinds import Kind

_PART = f"[{LOWER}{UPPER}']+"
_SPELLINGS = {"<=": "≤", ">=": "≥"}


@rule("-")
def dash_between_amounts(_: Match, context: Context) -> Said:
    """Cleaning keeps a dash only between amounts. Right between two numbers, no rule could join them."""
    is_between_numbers = context.has("after number") and not context.has("before word")
    if is_between_numbers or context.has("near: biển số, biển kiểm soát, bks; anywhere: ="):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)
    return Said(Kind.RANGE, TO)


@rule("x")
def times(_: Match, context: Context) -> Said | None:
    return Said(Kind.SYMBOL, "nhân") if context.has("before: <number>") else None


@rule("[&+×÷=±≈@]")
def symbol(match: Match, context: Context) -> Said:
    if match[0] == "÷" and context.has("after: từ <number>, khoảng <number>"):  # as engineers write a range
        return Said(Kind.RANGE, TO)
    return Said(Kind.SYMBOL, lexicon.readings("symbols")[match[0]])


@rule(r"(<=|>=|[<>≤≥~≈=#])(\d\S*)?")
def comparison(match: Match, context: Context) -> Said | None:
    name = "số" if match[1] == "#" else lexicon.readings("symbols")[_SPELLINGS.get(match[1], match[1])]
    if match[1] == "~" and context.has("after: <number>"):
        name = TO
    elif match[1] == "~" and context.has("after: khoảng"):
        name = "xấp xỉ"
    elif match[1] == "#" and match[2] and context.has("after: số"):
        name = ""
    if not match[2]:
        is_a_bullet = match[1] in ">#" and context.has("after pause")
        return Said(Kind.SYMBOL, name) if context.has("before: <number>") and not is_a_bullet else None
    amount = say_quantity(match[2], context)
    return Said(amount.kind, (name, amount.reading)) if amount else None


@rule(r"([1-9]\d?)&([1-9]\d?)")
def both(match: Match, _: Context) -> Said:
    return Said(Kind.CARDINAL, (cardinal(int(match[1])), "và", cardinal(int(match[2]))))


@rule(r"(\d[\d.,]*%?)(\+\+?)")
def and_more(match: Match, context: Context) -> Said | None:
    amount = say_quantity(match[1], context)
    return Said(amount.kind, (amount.reading, *["cộng"] * len(match[2]))) if amount else None


@rule(rf"({_PART})/({_PART})")
def alternatives(match: Match, context: Context) -> Said | None:
    first, second = (classify_word(part, context) for part in match.groups())
    if not first or not second or {first.kind, second.kind} != {Kind.PLAIN}:
        return None
    is_choice = match[0].lower() in lexicon.word_list("alternatives") and "hoặc" not in match[0]
    is_ratio = match[2] == "tổng" or context.has("near ratio")
    is_only_one = match[0].lower() in lexicon.word_list("one or the other")
    link = "trên" if is_ratio else "hoặc" if is_only_one else parse("|hoặc:0.3") if is_choice else ""
    return Said(Kind.SYMBOL, (first.reading, link, second.reading))


@rule(rf"{_PART}(?:[-./&+_]{_PART})*(?:\+{{1,2}}|#)?")
def compound(match: Match, context: Context) -> Said | None:
    """Each part as it is said alone, taking the longest run of parts that the lexicon lists."""
    runs = re.findall(rf"{_PART}|.", match[0])
    parts: list[Said] = []
    while runs:
        said, length = _first_part(runs, context)
        if not said:
            return None
        parts.append(said)
        del runs[:length]
    if re.search(rf"[{LOWER}]\+$", match[0]):
        parts[-1] = Said(Kind.SYMBOL, PLUS)
    kinds = [kind for kind in (Kind.ABBREVIATION, Kind.FOREIGN) if kind in {part.kind for part in parts}]
    return Said(kinds[0] if kinds else Kind.SYMBOL, tuple(part.reading for part in parts))


def _first_part(runs: list[str], context: Context) -> tuple[Said | None, int]:
    first = runs[0]
    if first in "-./&+_#":
        return Said(Kind.SYMBOL, lexicon.readings("symbols")[first] if first in "&+#" else ""), 1
    for length in range(min(len(runs), 7), 2, -1):
        if reading := look_up("".join(runs[:length]), context):
            return Said(Kind.ABBREVIATION, reading), length
    if len(first) > 1 and re.fullmatch(romans.SMALL, first):
        return Said(Kind.ROMAN, cardinal(romans.value(first))), 1
    return classify_word(first.replace("'", ""), context), 1
