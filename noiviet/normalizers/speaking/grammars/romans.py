"""Roman numerals: thế kỷ XXI, quý IV/2025, III-IV. `Vi` and `Xi` are names."""

from noiviet.normalizers.reading import Reading, either, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.dates import say_quarter
from noiviet.normalizers.speaking.grammars.number_words import cardinal
from noiviet.normalizers.speaking.grammars.ordinals import ordinal
from noiviet.normalizers.speaking.grammars.ranges import TO
from noiviet.normalizers.speaking.grammars.rules import DASH, Match, Said, UnreadableError, rule
from noiviet.normalizers.speaking.grammars.years import say_year
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.dates import YEAR
from noiviet.normalizers.text.romans import ANY, SMALL, value
from noiviet.schemas.kinds import Kind

_REIGNS = ("nhất", "nhị", "tam")


def _say(numeral: str, context: Context) -> Reading:
    number = value(numeral)
    if context.has("after thứ"):
        return ordinal(number)
    if context.has("after: quý"):
        return say_quarter(number)
    if number <= len(_REIGNS) and context.has("after: đệ"):
        return _REIGNS[number - 1]
    if number <= len(_REIGNS) and context.has("after monarch"):
        return either((("đệ", _REIGNS[number - 1]), weight(1)), (cardinal(number), weight(0.5)))
    if context.has("after war"):
        return either((("thứ", ordinal(number)), weight(1)), (cardinal(number), weight(1)))
    return cardinal(number)


@rule(SMALL)
def small_numeral(match: Match, context: Context) -> Said | None:
    is_numeral = _is_plainly_one(match[0], context) or context.has("after series")
    return Said(Kind.ROMAN, _say(match[0], context)) if is_numeral else None


def _is_plainly_one(numeral: str, context: Context) -> bool:
    if len(numeral) == 1 and context.has("after monarch"):
        if context.has("before: <foreign>"):  # or a middle initial: George V. Smith
            raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)
        return True
    if numeral in ("V", "X"):
        is_heading = context.has("opens sentence") and context.has("before heading")
        return is_heading or (numeral == "V" and context.has("after grade"))
    if numeral == "I":
        return context.has("after grade") or not context.has("not a numeral")
    return numeral not in ("VI", "XI") or not context.has("in headline")


@rule(rf"(?=..)(?:{ANY}|(?!vi$|xi$|li$|di$|mi$|[cdm][lm]$){ANY.lower()})")
def unusual_numeral(match: Match, context: Context) -> Said | None:
    """`XL` and `ix` are numerals only where one is expected, and `CD` and `MC` never."""
    is_listed_word = match[0] in lexicon.written_forms()
    if match[0] in ("ii", "iii", "iv") or (context.has("after series") and not is_listed_word):
        return Said(Kind.ROMAN, _say(match[0], context))
    return None


@rule(rf"({SMALL})(?:{DASH}({SMALL}))?(?:(?:[/.]|{DASH})({YEAR}))?")
def numerals_of_year(match: Match, context: Context) -> Said | None:
    first, last, year = match.groups()
    if not (last or year) or (last and value(last) <= value(first)):
        return None
    if not last and "/" not in match[0] and not context.has("after series"):
        return None
    until: Reading = (TO, _say(last, context)) if last else ""
    words = (_say(first, context), until, ("năm", say_year(year)) if year else "")
    return Said(Kind.RANGE if last else Kind.DATE, words)
