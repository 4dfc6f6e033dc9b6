"""Amounts with their currency first, or in shorthand: $12, US$ 3,5, 1tr2. The rest are measures."""

from noiviet.normalizers.reading import Reading, either, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.notation import NUMBER, SIGN, parse_number, say_sign
from noiviet.normalizers.speaking.grammars.number_words import cardinal, word
from noiviet.normalizers.speaking.grammars.rules import Match, Said, UnreadableError, rule
from noiviet.normalizers.speaking.grammars.units import say_unit
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.figures import CURRENCY_SIGNS, scale_of
from noiviet.normalizers.text.number_words import GROUP_SCALES
from noiviet.schemas.kinds import Kind

CURRENCY_SIGN = rf"(?:US|A|S|C|HK)\$|(?!₫)[{CURRENCY_SIGNS}]"  # before its amount, as the đồng's never is


def say_scale(scale: str | None) -> Reading:
    return word(scale_of(scale)) if scale else ""


@rule(rf"({SIGN})({CURRENCY_SIGN}) ?({NUMBER})([kKmMB]| (?:{'|'.join(GROUP_SCALES)}))?(/\S+)?")
def currency_first(match: Match, context: Context) -> Said | None:
    sign, symbol, digits, scale, per = match.groups()
    rate = _rate(per, context)
    if not rate:
        return None
    if context.has("before scale"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)
    number = parse_number(digits, context, "" if scale else "$").say(measures=not scale)
    currency: Reading = "" if context.has("before currency") else lexicon.units()[symbol].reading
    return Said(Kind.MONEY, (say_sign(sign), number, say_scale(scale), currency, rate.reading))


@rule(r"([1-9]\d{0,2})tr([1-9]\d{0,2})(/\S+)?")
def millions_and_rest(match: Match, context: Context) -> Said | None:
    millions, rest = int(match[1]), match[2]
    words = cardinal(millions * 10**6 + int(rest.ljust(6, "0")))
    if len(rest) == 1:
        short = (cardinal(millions), word(10**6), {"1": "mốt", "5": word("half")}.get(rest, word(rest)))
        words = either((words, weight(1)), (short, weight(2, "casual")))
    rate = _rate(match[3], context)
    return Said(Kind.MONEY, (words, rate.reading)) if rate else None


def _rate(per: str | None, context: Context) -> Said | None:
    return say_unit(per, context) if per else Said(Kind.MONEY, "")
