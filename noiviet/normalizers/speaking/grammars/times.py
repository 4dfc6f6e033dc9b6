"""Times of day and durations: 8h30, 19:45, 22g15, 15h20', 3p20s."""

import re
from collections.abc import Sequence

from noiviet.normalizers.reading import Reading, either, parse, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.notation import WrittenNumber
from noiviet.normalizers.speaking.grammars.number_words import (
    after_hundreds,
    cardinal,
    digit_by_digit,
    label,
    or_flat_five,
    word,
)
from noiviet.normalizers.speaking.grammars.rules import Match, Said, rule
from noiviet.normalizers.text.dates import HOUR
from noiviet.schemas.kinds import Kind

_SIXTY = r"[0-5]?\d"
CLOCK = rf"{HOUR}(?:[hHg](?::?(?!0\b){_SIXTY}(?:ph?|')?)?|:[0-5]\dh?)"

HALVES_OF_DAY = ("am", "pm", "AM", "PM", "a.m", "p.m")

_MINUTE_WORD = parse("phút|:0.9")
# By hour, from twelve to eleven.
_PARTS_OF_DAY = {"a": ("đêm", *["sáng"] * 11), "p": ("trưa", *["chiều"] * 5, *["tối"] * 6)}


def say_clock(text: str, context: Context | None = None) -> Reading:
    """With a context, the time ends its span, and must not say the word that comes next."""
    hour, minute, *_ = (*map(int, re.findall(r"\d+", text)), 0)
    hours = or_flat_five(cardinal(hour), hour)
    if not minute and context and context.has("before phút") and text.endswith("00"):
        return (hours, "giờ", digit_by_digit("00"))
    if not minute:
        is_said_next = context and context.has("before giờ") and not context.has("before time zone")
        return hours if is_said_next else (hours, "giờ")
    if context and context.has("before phút"):
        return (hours, "giờ", cardinal(minute))
    if minute < 10:
        minutes = either(
            ((cardinal(minute), "phút"), weight(1)),
            (digit_by_digit(f"0{minute}"), weight(0.2)),
            (after_hundreds(minute), weight(0.2, "conversational")),
        )
        return (hours, "giờ", minutes)
    whole = (hours, "giờ", or_flat_five((cardinal(minute), _MINUTE_WORD), minute, then="phút"))
    if minute in (40, 45, 50, 55) and 0 < hour < 11 and context and context.has("at time of day"):
        to_the_hour = (cardinal(hour + 1), parse("giờ|"), "kém", cardinal(60 - minute))
        return either((whole, weight(1)), (to_the_hour, weight(0.3, "conversational")))
    if minute != 30 or not 0 < hour <= 12:
        return whole
    return either((whole, weight(1)), ((hours, parse("|giờ:0.6"), word("half")), weight(1.5, "casual")))


def is_clock(text: str, context: Context) -> bool:
    """`10g` may be grams, and `10:15` a ratio."""
    if "H" in text and context.has("after label"):
        return False  # lớp 9H1
    if text.endswith("g"):
        if context.has("about weight"):
            return context.has("at time of day") and not context.has("before doses a day")
        is_rough = context.has("after rough hour") and context.has("ends phrase")
        return is_rough or context.has_any("after from or to", "near hours", "at time of day")
    return ":" not in text or not context.has("near ratio") or context.has("at time of day")


@rule(r"(\d\d?):([0-5]\d)( phút)?")
def running_time(match: Match, context: Context) -> Said | None:
    """Minutes and seconds. Past 24, they are no time of day."""
    minutes, seconds = int(match[1]), int(match[2])
    is_timed = (minutes > 24 or match[3]) and context.has("near duration") and not context.has("near ratio")
    if not (is_timed or context.has("after duration")):
        return None
    if context.has("after: phút, phút thứ"):
        return Said(Kind.TIME, (cardinal(minutes), label(match[2])))
    return Said(Kind.TIME, (cardinal(minutes), "phút", (cardinal(seconds), "giây") if seconds else ""))


@rule(r"((?:0?\d|1[0-2])(?:h|[hg:.][0-5]\d)?) ?([aApP])\.?[mM]")
def half_of_day(match: Match, context: Context) -> Said | None:
    may_be_a_name = match[1].isdigit() and context.has_any("after label", "after name", "before name")
    if may_be_a_name and not context.has("at the hour"):
        return None
    hour = int(re.split(r"\D", match[1])[0])
    part = "" if context.has("before part of day") else _PARTS_OF_DAY[match[2].lower()][hour % 12]
    return Said(Kind.TIME, (say_clock(match[1]), part))


@rule(r"(?:(\d\d?)h)?(\d\d?)m(?:(\d\d?)s)?")
def in_english_letters(match: Match, _: Context) -> Said | None:
    """1h05m12s and 3m20s. Alone, `m` is metres."""
    said = _say_parts(match.groups(), ("giờ", "phút", "giây"))
    return Said(Kind.TIME, said) if said and (match[1] or match[3]) else None


@rule(r"([1-9]\d?):([0-5]\d[.,]\d{1,3})")
def lap_time(match: Match, _: Context) -> Said:
    seconds, fraction = re.split("[.,]", match[2])
    words = (cardinal(int(match[1])), "phút", WrittenNumber(int(seconds), fraction).say(), "giây")
    return Said(Kind.TIME, words)


@rule(CLOCK)
def clock(match: Match, context: Context) -> Said | None:
    return Said(Kind.TIME, say_clock(match[0], context)) if is_clock(match[0], context) else None


@rule(rf"{HOUR}\.[0-5]\d")
def dotted_clock(match: Match, context: Context) -> Said | None:
    return Said(Kind.TIME, say_clock(match[0], context)) if context.has("at the hour") else None


@rule(rf"(\d\d?):([0-5]\d):([0-5]\d)|(?:(\d\d?)[hg])?(?!00?\D)({_SIXTY})(?:ph?|')(?!0$)({_SIXTY})s?")
def with_seconds(match: Match, context: Context) -> Said | None:
    if ":" in match[0] and (int(match[1]) > 24 or context.has("near ratio")):
        return None
    if "'" in match[0] and not match[4] and context.has("near height"):
        return None
    hours, minutes, seconds = match.groups()[:3] if match[1] else match.groups()[3:]
    parts = _say_parts((minutes, seconds), ("phút", "giây"))
    said = ((cardinal(int(hours)), "giờ"), *parts) if hours else parts
    return Said(Kind.TIME, said) if said else None


def _say_parts(counts: Sequence[str | None], units: Sequence[str]) -> tuple[Reading, ...]:
    """Each count with its unit, unless it is missing or zero."""
    return tuple((cardinal(int(n)), unit) for n, unit in zip(counts, units, strict=True) if n and int(n))
