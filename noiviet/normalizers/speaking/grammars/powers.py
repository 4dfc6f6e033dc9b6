"""Powers and scientific notation: 10^6, 3x10^8 m/s, 1.602e-19."""

from noiviet.normalizers.reading import Reading
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.measures import UNIT
from noiviet.normalizers.speaking.grammars.notation import SIGN, WrittenNumber, say_sign
from noiviet.normalizers.speaking.grammars.number_words import cardinal
from noiviet.normalizers.speaking.grammars.rules import Match, Said, rule
from noiviet.normalizers.speaking.grammars.units import say_unit
from noiviet.schemas.kinds import Kind

_FACTOR = rf"(?P<sign>{SIGN})(?P<whole>0|[1-9]\d?)(?:(?P<point>[.,])(?P<fraction>\d{{1,9}}))?"
_EXPONENT = r"(?P<minus>-?)\+?0?(?P<exponent>[1-9]\d{0,2})"


def _say(match: Match, base: int) -> Reading:
    factor: Reading = ""
    if match["whole"]:
        number = WrittenNumber(int(match["whole"]), match["fraction"] or "", match["point"] or "")
        factor = (say_sign(match["sign"]), number.say(), "nhân")
    return (factor, cardinal(base), "mũ", say_sign(match["minus"]), cardinal(int(match["exponent"])))


@rule(rf"(?:{_FACTOR}(?: ?[x×*] ?|\.(?=10\^)))?(?P<base>[1-9]\d?)\^{_EXPONENT}(?P<unit>{UNIT})?")
def power(match: Match, context: Context) -> Said | None:
    if (match["minus"], match["exponent"]) == ("", "1"):
        return None  # a footnote, more likely
    unit = say_unit(match["unit"], context) if match["unit"] else Said(Kind.CARDINAL, "")
    return Said(unit.kind, (_say(match, int(match["base"])), unit.reading)) if unit else None


@rule(rf"{_FACTOR}[eE]{_EXPONENT}")
def scientific(match: Match, context: Context) -> Said | None:
    """`12E3` and `9e2` are classes and rooms, unless a fraction or a sign says otherwise."""
    is_plain = match["fraction"] or match["minus"] or "+" in match[0]
    if is_plain or ("e" in match[0] and not context.has("after label")):
        return Said(Kind.CARDINAL, _say(match, 10))
    return None
