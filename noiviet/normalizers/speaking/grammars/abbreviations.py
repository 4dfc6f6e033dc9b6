"""Initials, and abbreviations that the lexicon lists whole: N.V.T, TP.HCM, GD&ĐT, v.v."""

from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.known_abbreviations import is_listed, look_up
from noiviet.normalizers.speaking.grammars.rules import Match, Said, rule
from noiviet.normalizers.text.characters import UPPER
from noiviet.normalizers.text.letters import spell
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.schemas.kinds import Kind

_INITIAL = f"[{UPPER}][ghr]{{0,2}}"


@rule(rf"{_INITIAL}(?:\.{_INITIAL})*")
def initials(match: Match, context: Context) -> Said | None:
    """`ông Q.` is a man, whatever else `Q.` stands for."""
    letters = match[0].replace(".", "")
    if letters == match[0] and is_syllable(letters.lower()):
        return None
    if (is_listed(match[0]) or letters == match[0]) and not context.has("after person"):
        return None
    reading = spell(letters)
    return Said(Kind.ABBREVIATION, reading) if reading else None


@rule(r"\S*[-./&+\d]\S*")
def listed_compound(match: Match, context: Context) -> Said | None:
    reading = look_up(match[0], context)
    return Said(Kind.ABBREVIATION, reading) if reading else None
