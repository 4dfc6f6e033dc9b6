"""Numbers said digit by digit: phones, hotlines, accounts, tax and identity numbers."""

import re

from noiviet.normalizers.reading import Reading
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.digit_groups import dictated
from noiviet.normalizers.speaking.grammars.number_words import digit_by_digit, label
from noiviet.normalizers.speaking.grammars.rules import Match, Said, UnreadableError, rule
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.addresses import KEYS
from noiviet.normalizers.text.dates import MODERN_YEAR, RECENT_YEAR
from noiviet.schemas.kinds import Kind

NOT_A_DATE = rf"(?!\d\d?[-./]\d\d?[-./]{RECENT_YEAR}\b)"
_JOIN = r"(?: ?[-.] ?| )"
_DRAW = re.compile(rf"(?:\d\d{_JOIN}){{5,}}\d\d")  # lottery numbers


def _digits(text: str) -> Said:
    # Only a phone drops its periods: without one, 888.38 would be another number.
    is_phone = re.match(r"[0+]|1[89]00", text) and len(re.sub(r"\D", "", text)) >= 8
    if is_phone or "." not in text:
        words = dictated(re.findall(r"\d+", text))
    else:
        words = " chấm ".join(digit_by_digit(re.sub(r"\D", "", part)) for part in text.split("."))
    return Said(Kind.DIGITS, ("cộng", words) if text[0] == "+" else words)


@rule(r"([1-9]\d{0,2}(?:\.(?:0|[1-9]\d{0,2})){3})(?::(\d{2,5})|/(\d\d?))?")
def network_address(match: Match, context: Context) -> Said | None:
    """192.168.0.10, though 192.168.100.200 may be an amount and 1.2.3.4 a version."""
    parts = match[1].split(".")
    lengths = {len(part) for part in parts[1:]}
    is_plain = lengths != {3} and max(map(len, parts)) == 3
    if max(map(int, parts)) > 255 or not (is_plain or context.has("near network")):
        return None
    first, *others = (digit_by_digit(part) if len(part) == 3 else label(part) for part in parts)
    port: Reading = ("hai chấm", digit_by_digit(match[2])) if match[2] else ""
    mask: Reading = (lexicon.readings("symbols")["/"], label(match[3])) if match[3] else ""
    return Said(Kind.ELECTRONIC, (first, *(("chấm", part) for part in others), port, mask))


@rule(KEYS)
def keys(match: Match, _: Context) -> Said:
    symbols = lexicon.readings("symbols")
    return Said(Kind.DIGITS, tuple(symbols.get(key) or digit_by_digit(key) for key in match[0]))


@rule(rf"{NOT_A_DATE}(?:0[1-9]|\+[1-9]\d?(?:[-. ]\d\b)?)\d*(?:{_JOIN}\d{{2,}})*")
def phone(match: Match, context: Context) -> Said | None:
    is_amount = match[0][0] == "+" and context.has("before unit")
    is_phone = 9 <= len(re.sub(r"\D", "", match[0])) <= 13 and not _DRAW.fullmatch(match[0])
    return _digits(match[0]) if is_phone and not is_amount else None


@rule(r"0\d{2,}(?:[-. ]\d{2,})*")
def leading_zero(match: Match, context: Context) -> Said | None:
    if not match[0].strip("0."):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)  # a thousand that has lost its front: `500. 000`
    return None if len(match[0]) == 3 and context.has("before scale") else _digits(match[0])


@rule(r"1[89]00[-. ]?\d{2,6}(?:[. ]\d{2,3}){0,2}")
def hotline(match: Match, context: Context) -> Said | None:
    is_amount = context.has("before measure") or re.fullmatch(rf"\d{{4}}-{MODERN_YEAR}", match[0])
    return _digits(match[0]) if not is_amount and len(re.sub(r"\D", "", match[0])) in (8, 10) else None


@rule(r"11[1345]|911")
def emergency(match: Match, context: Context) -> Said | None:
    return _digits(match[0]) if context.has("after emergency") and not context.has("before measure") else None


@rule(r"\d{3,8}")
def short_code(match: Match, context: Context) -> Said | None:
    """A PIN, a one-time password or a service's number. News would have grouped an amount of six digits."""
    digits = match[0]
    if context.has("before unit"):
        return None
    is_purity = digits == "9999" and context.has("about karats or pixels")
    if is_purity or (context.has("near secret") and context.has("code follows")):
        return _digits(digits)
    if digits.endswith("000") or context.has("after year word"):
        return None
    is_code = (
        context.has("after service")
        or (context.has("near code") and context.has("code follows"))
        or (len(digits) > 4 and context.has("after brand"))
        or (len(digits) > 5 and not context.has("after count"))
    )
    return _digits(digits) if is_code else None


@rule(r"\d{2,6}(?:[- ]\d{2,6}){1,5}")
def grouped_code(match: Match, context: Context) -> Said | None:
    """A card's number, or any code typed in groups: 9704 1234 5678 9012, 502 917."""
    groups = re.split("[- ]", match[0])
    fours = [group for group in groups if len(group) == 4]
    is_card = len(fours) > 2 and not all(re.match("19|20", group) for group in fours)
    is_code = len(groups[0]) > 2 and not re.match("19|20", groups[-1]) and context.has("near code")
    is_read = is_card or (is_code and context.has("code follows"))
    return _digits(match[0]) if is_read and not context.has("before measure") else None


@rule(rf"{NOT_A_DATE}(?=.{{5}})\d{{2,}}(?:[-. ]\d{{2,}})*")
def identifier(match: Match, context: Context) -> Said | None:
    is_long_run = match[0].isdigit() and len(match[0]) > 8 and not match[0].endswith("000")
    is_bare_run = (is_long_run and context.has("among words")) or re.fullmatch(r"\d{4,}\.\d{4,}", match[0])
    looks_like_money = re.fullmatch(r"\d{1,3}(?:\.\d{3})*\.000", match[0])
    is_long = len(match[0]) > 11 and " " in match[0]
    is_labelled = context.has("after identifier") or (is_long and context.has("about bank accounts"))
    is_read = is_bare_run or (is_labelled and not looks_like_money)
    return _digits(match[0]) if is_read and not context.has("before measure") else None
