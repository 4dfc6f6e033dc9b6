"""Numbers said digit by digit: phones, hotlines, accounts, tax and identity numbers."""

import re

from noiviet.normalizers.cues import Context
from noiviet.normalizers.grammars.number_words import digit_by_digit
from noiviet.normalizers.grammars.rules import Match, Said, UnreadableError, rule
from noiviet.normalizers.refusals import Refusal
from noiviet.schemas.kinds import Kind

NOT_A_DATE = r"(?!\d\d?[-./]\d\d?[-./](?:19|20)\d\d\b)"
_JOIN = r"(?: ?[-.] ?| )"
_DRAW = re.compile(rf"(?:\d\d{_JOIN}){{5,}}\d\d")  # lottery numbers


def _digits(text: str) -> Said:
    # Only a phone drops its periods: without one, 888.38 would be another number.
    is_phone = re.match(r"[0+]|1[89]00", text) and len(re.sub(r"\D", "", text)) >= 8
    parts = [digit_by_digit(re.sub(r"\D", "", part)) for part in text.split(".")]
    words = (" " if is_phone else " chấm ").join(parts)
    return Said(Kind.DIGITS, ("cộng", words) if text[0] == "+" else words)


@rule(rf"{NOT_A_DATE}(?:0[1-9]|\+[1-9]\d?(?:[-. ]\d\b)?)\d*(?:{_JOIN}\d{{2,}})*")
def phone(match: Match, context: Context) -> Said | None:
    is_amount = match[0][0] == "+" and context.has("before unit")
    return (
        None
        if is_amount or not 9 <= len(re.sub(r"\D", "", match[0])) <= 13 or _DRAW.fullmatch(match[0])
        else _digits(match[0])
    )


@rule(r"0\d{2,}(?:[-. ]\d{2,})*")
def leading_zero(match: Match, context: Context) -> Said | None:
    if not match[0].strip("0."):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)  # a thousand that has lost its front: `500. 000`
    return None if len(match[0]) == 3 and context.has("before scale") else _digits(match[0])


@rule(r"1[89]00[-. ]?\d{2,6}(?:[. ]\d{2,3}){0,2}")
def hotline(match: Match, context: Context) -> Said | None:
    is_amount = context.has("before measure") or re.fullmatch(r"\d{4}-(?:1[89]|20)\d\d", match[0])
    return _digits(match[0]) if not is_amount and len(re.sub(r"\D", "", match[0])) in (8, 10) else None


@rule(r"11[1345]|911")
def emergency(match: Match, context: Context) -> Said | None:
    return _digits(match[0]) if context.has("after emergency") and not context.has("before measure") else None


@rule(r"\d{3,6}")
def short_code(match: Match, context: Context) -> Said | None:
    is_purity = match[0] == "9999" and context.has("about karats or pixels")
    is_code = not match[0].endswith("000") and (
        context.has("after service") or (len(match[0]) > 4 and context.has("after brand"))
    )
    return _digits(match[0]) if (is_purity or is_code) and not context.has("before unit") else None


@rule(rf"{NOT_A_DATE}(?=.{{5}})\d{{2,}}(?:[-. ]\d{{2,}})*")
def identifier(match: Match, context: Context) -> Said | None:
    is_bare_run = (
        match[0].isdigit()
        and len(match[0]) > 8
        and not match[0].endswith("000")
        and context.has("among words")
    )
    looks_like_money = re.fullmatch(r"\d{1,3}(?:\.\d{3})*\.000", match[0])
    if (is_bare_run or (context.has("after identifier") and not looks_like_money)) and not context.has(
        "before measure"
    ):
        return _digits(match[0])
    return None
