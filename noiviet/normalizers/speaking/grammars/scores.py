"""Sport: the score 2-1, the formation 4-2-3-1, the minute 90+3."""

import re

from noiviet.normalizers.reading import either, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.number_words import cardinal, label
from noiviet.normalizers.speaking.grammars.rules import DASH, Match, Said, rule
from noiviet.schemas.kinds import Kind


@rule(rf"(0|[1-9]\d{{0,2}}){DASH}(0|[1-9]\d{{0,2}})")
def score(match: Match, context: Context) -> Said | None:
    home, away = int(match[1]), int(match[2])
    if home < away and not _is_rising_score(home, away, context):
        return None
    if context.has("between hours"):
        return None
    if home > away and context.has("after range word") and not context.has("near score word"):
        return None
    both = (cardinal(home), cardinal(away))
    if home == away < 10 and context.has("near score word"):
        return Said(Kind.SCORE, either((both, weight(1)), ((cardinal(home), "đều"), weight(0.4))))
    return Said(Kind.SCORE, both)


def _is_rising_score(home: int, away: int, context: Context) -> bool:
    """A rising pair is a range, unless something says that it is a result."""
    if context.has("after score word"):
        return not context.has("before measure")
    if context.has("before unit") or context.has("after range word"):
        return False
    if home == 0 and away < 10 and context.has_any("ends phrase", "before: trên sân, trước"):
        return True
    if home == 0 or context.has("before name"):
        return context.has_any("after name", "about sport", "among results")
    return context.has("near score word") or (away < 10 and context.has("about sport"))


@rule(r"([0-7])/([0-7])")
def tennis_set(match: Match, context: Context) -> Said | None:
    is_set = max(match.groups()) >= "6" and context.has("near set score") and context.has("ends phrase")
    return Said(Kind.SCORE, (cardinal(int(match[1])), cardinal(int(match[2])))) if is_set else None


@rule(rf"(?!\d\d? - \d\d?-\d\d?$)\d{{1,3}}(?:{DASH}\d{{1,3}}){{2,6}}")
def formation(match: Match, _: Context) -> Said:
    """Also any other short numbers in a row: 90-60-90, a lottery draw."""
    numbers = re.findall(r"\d+", match[0])
    return Said(Kind.SCORE, tuple(label(n) if n[0] == "0" else cardinal(int(n)) for n in numbers))


@rule(r"([1-9]\d{0,3})'?\+(\d{1,3})")
def added(match: Match, _: Context) -> Said:
    return Said(Kind.SCORE, (cardinal(int(match[1])), "cộng", label(match[2])))
