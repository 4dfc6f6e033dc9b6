"""Fractions, counts and ratios: 2/3, 45/63, 1 1/2, 60:40, 24/7."""

import re

from noiviet.normalizers.reading import Reading, either, parse, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.notation import NUMBER, parse_number, say_sign
from noiviet.normalizers.speaking.grammars.number_pairs import is_map_scale, is_street_number
from noiviet.normalizers.speaking.grammars.number_words import cardinal, word
from noiviet.normalizers.speaking.grammars.ordinals import ordinal
from noiviet.normalizers.speaking.grammars.rules import Match, Said, UnreadableError, rule
from noiviet.normalizers.speaking.grammars.talk import in_talk
from noiviet.normalizers.speaking.grammars.units import say_unit
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text.dates import DOCUMENT_YEAR, YEAR
from noiviet.schemas.kinds import Kind

_FOURTHS = parse("tư|bốn:conversational")
_RATIO = parse("|trên:0.3")


def say_fraction(top: int, bottom: int) -> Reading:
    return (cardinal(top), "phần", _FOURTHS if bottom == 4 else cardinal(bottom))


@rule(r"24h?/(7|24)h?")
def all_hours(match: Match, _: Context) -> Said:
    hours = ["giờ" if part.endswith("h") else "" for part in match[0].split("/")]
    return Said(Kind.FRACTION, (cardinal(24), hours[0], parse("trên|"), cardinal(int(match[1])), hours[1]))


@rule("50/50")
def even_chances(_: Match, context: Context) -> Said | None:
    return None if context.has("before unit") else Said(Kind.FRACTION, (cardinal(50), _RATIO, cardinal(50)))


@rule(r"(-?)([1-9]\d?) ([1-7])/([2-58])")
def mixed_number(match: Match, context: Context) -> Said | None:
    whole, top, bottom = map(int, match.groups()[1:])
    if top >= bottom or context.has("after numbered thing") or context.has("after date word"):
        return None
    return Said(Kind.FRACTION, (say_sign(match[1]), cardinal(whole), "và", say_fraction(top, bottom)))


@rule(rf"(-?)({NUMBER})(%?)/({NUMBER})( ?[^\d., -]\S*)?")
def fraction(match: Match, context: Context) -> Said | None:
    sign, top_text, percent, bottom_text, unit_text = match.groups()
    unit = say_unit(unit_text, context) if unit_text else Said(Kind.FRACTION, "")
    is_of_year = _may_be_of_year(top_text, bottom_text) and not context.has_any("after ratio", "before unit")
    is_of_year = is_of_year and not is_map_scale(match[0], context)
    if not unit or is_of_year or context.has("after document") or is_street_number(context):
        return None
    top, bottom = parse_number(top_text, context), parse_number(bottom_text, context)
    if top.fraction or bottom.fraction or percent:
        words: Reading = (top.say(), "phần trăm" if percent else "", "trên", bottom.say())
    else:
        words = _say_whole_fraction(top.whole, bottom.whole, context)
    return Said(Kind.FRACTION, (say_sign(sign), words, unit.reading))


def _may_be_of_year(top: str, bottom: str) -> bool:
    """A document's number and year, as 1100/1600 and 1500/2000 are not."""
    return bool(re.fullmatch(DOCUMENT_YEAR, bottom)) and not (top.endswith("0") and bottom == "2000")


def _say_whole_fraction(top: int, bottom: int, context: Context) -> Reading:
    """A share is `hai phần ba`; a count out of a total is `bốn mươi lăm trên sáu mươi ba`."""
    share = say_fraction(top, bottom)
    count = (ordinal(top) if context.has("after thứ") else cardinal(top), "trên", cardinal(bottom))
    if is_map_scale(f"{top}/{bottom}", context):
        return either((count, weight(1)), (share, weight(0.5)))
    if top > 100 > bottom and context.has("near pressure"):
        return (in_talk(cardinal(top), top, context), "trên", cardinal(bottom))
    if context.has("after rank or round"):
        is_round = top == 1 and context.has("after: vòng")
        return either((share, weight(1)), (("một", cardinal(bottom)), weight(1))) if is_round else count
    if (top, bottom) == (1, 2) and context.has("before portion"):
        return either((share, weight(1)), (word("one half"), weight(0.6)))
    is_unusual = bottom not in (10, 100) and (bottom > 5 or (top > 1 and bottom > 3))
    may_be_counted = is_unusual and context.has("before unit")  # 2/5 bị cáo
    if may_be_counted and not context.has_any("before measure", "before time span"):
        return count
    if top < bottom <= 5 or (top == 1 and not context.has("near ratio")):
        return either((share, weight(1)), (count, weight(0.1, "conversational")))
    if top != bottom and (bottom <= 10 or top == 1):
        return either((count, weight(1)), (share, weight(0.5)))
    return count


@rule(rf"(?!\d\d?:[0-5]\d[.,]){NUMBER}(?::{NUMBER}){{1,3}}")
def ratio(match: Match, context: Context) -> Said | None:
    if re.fullmatch(rf"\d+:{YEAR}", match[0]) and not context.has("near ratio"):
        return None  # a standard and its year
    parts = [parse_number(part, context) for part in match[0].split(":")]
    first, *others = (part.say() for part in parts)
    if len(others) > 1:
        return Said(Kind.FRACTION, (first, *others))
    # With nothing between, 100:15 would sound like 115.
    is_clear = sum(part.value for part in parts) == 100 or all(part.value < 10 for part in parts)
    if not is_clear and re.fullmatch(r"[2-5]\d:[0-5]\d", match[0]) and not context.has("near ratio"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)  # minutes and seconds, as likely
    return Said(Kind.FRACTION, (first, _RATIO if is_clear else "trên", others[0]))
