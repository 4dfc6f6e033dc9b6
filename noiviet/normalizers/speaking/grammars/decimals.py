"""Decimals, and the version numbers that look like them: 3,05, 2.600,7, 4.0."""

from noiviet.normalizers.reading import Reading, either, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.notation import NUMBER, SIGN, WrittenNumber, parse_number, say_sign
from noiviet.normalizers.speaking.grammars.number_words import label, word
from noiviet.normalizers.speaking.grammars.rules import Match, Said, UnreadableError, rule
from noiviet.normalizers.speaking.grammars.unit_fractions import with_word_inside
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text.number_words import GROUP_SCALES
from noiviet.schemas.kinds import Kind


def dotted(text: str) -> Reading:
    first, *others = text.split(".")
    return (label(first), *((word("point"), label(part)) for part in others))


@rule(r"\d\d?\.(\d\d?)")
def version(match: Match, context: Context) -> Said | None:
    is_section = context.has("opens sentence") and context.has("before: <edge>, <vietnamese-name>")
    if (match[1] == "0" or is_section or context.has("after version")) and not context.has("before unit"):
        return Said(Kind.DECIMAL, dotted(match[0]))
    return None


@rule(r"[fF]/(\d\d?(?:\.\d\d?)?)")
def aperture(match: Match, _: Context) -> Said:
    return Said(Kind.CODE, ("ép", dotted(match[1])))


@rule(r"\d\d?(?:\.\d\d?){2,3}")
def long_version(match: Match, _: Context) -> Said:
    return Said(Kind.CODE, dotted(match[0]))


@rule("1,2|2,3|3,4|4,5|5,6|6,7|7,8|8,9")
def neighbours(match: Match, context: Context) -> None:
    """`5,6 người` is five or six people, and `xóm 6,7` two hamlets. A pair that taught this would mislead."""
    is_rough_time = match[0] != "4,5" and context.has("before time span")
    is_last = context.has("before: <edge>, và")
    is_bare = is_last and not context.has_any("after value", "after version", "about scale")
    is_list = is_bare or (context.has("after listed thing") and not context.has("before measure"))
    if (is_rough_time or is_list or context.has("before countable")) and not context.has("about averages"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)


@rule("([1-9][05]),([1-9][05])")
def round_neighbours(match: Match, context: Context) -> None:
    """`60,70 tuổi` is sixty or seventy."""
    is_close = 0 < int(match[2]) - int(match[1]) <= 20
    if (
        is_close
        and context.has_any("before countable", "before time span")
        and not context.has("about averages")
    ):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)


@rule(rf"({SIGN})({NUMBER})")
def decimal(match: Match, context: Context) -> Said | None:
    number = parse_number(match[2], context)
    if not number.fraction:
        return None
    return Said(Kind.DECIMAL, (say_sign(match[1]), number.say(has_unit=context.has("before scale"))))


@rule(r"([1-9]\d?),([1-9]) (\D+)")
def with_its_word(match: Match, context: Context) -> Said | None:
    """`1,5 phút` and `2,3 triệu` are one span, since the word can be said in the comma's place."""
    number, name = WrittenNumber(int(match[1]), match[2], ","), match[3]
    if not (inside := with_word_inside(number, name, context)):
        return None
    usual = (number.say(has_unit=True), name)
    kind = Kind.DECIMAL if name in GROUP_SCALES else Kind.MEASURE
    return Said(kind, either((usual, weight(1)), (inside, weight(1, "conversational"))))
