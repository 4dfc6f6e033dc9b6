"""Where a dictated string ends, since `không`, `năm` or `một` after it may be a word.

Each end has a cost: that of the string's length, and that of leaving the next number word out.
"""

import re
from math import inf

from noiviet.normalizers.numerals import Manner, numerals_at
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.dictation.readings import PHONE, strings_at
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.normalizers.writing.splitting import is_year

_PHONE_OFF_BY_ONE = re.compile(r"0[35789](?:\d{7}|\d{9})|02\d{8}")
_COUNTED_DIGITS = re.compile(r"\b(\w+) (?:chữ )?số (?:cuối|đuôi|đầu|sau|là|$)")
TOPIC_REACH = 12  # words

# Nearly all dictated numbers have an even length, but many accounts have 9 or 13 digits.
_ODD_LENGTHS = {9: 0.6, 13: 0.6, 7: 2, 17: 2}
_OTHER_ODD_LENGTH = 1.4
_WRONG_LENGTH = 3
# What it costs to leave a word out, from surely a word to surely a digit.
_SURELY, _LIKELY, _PERHAPS, _MAYBE_NOT, _SELDOM, _HARDLY = -2, -0.7, 0.5, 1, 1.5, 2.5


def likeliest_string(clause: Clause, at: int, *, of_any_length: bool = False) -> Match | None:
    strings = [string for string in strings_at(clause.words, at) if len(string.text) > 2]
    priced = [(cost, string) for string in strings if (cost := _cost_of_rest(clause, string)) < inf]
    if len(priced) > 1:
        priced.sort(key=lambda one: one[0] + (0 if of_any_length else _cost_of_length(clause, one[1])))
    return priced[0][1] if priced else None


def named_lengths(clause: Clause, at: int) -> tuple[int, ...]:
    """The lengths that the words before tell of: `ba số cuối`, `căn hộ`."""
    before = " ".join(clause.words[max(at - TOPIC_REACH, 0) : at]) + " "
    if counts := [known.DIGITS[word] for word in _COUNTED_DIGITS.findall(before) if word in known.DIGITS]:
        return (counts[-1],)
    end = next(end for end in range(at, -1, -1) if clause.words[end - 1] not in ("là", "số"))
    if clause.follows(end, "of three or four digits") and not clause.follows(end, "not rooms"):
        return (3, 4)
    return (9, 12) if clause.is_near(at, "identity cards") else ()


def ends_a_turn(clause: Clause, at: int) -> bool:
    return not clause.words[at].isalpha() or clause.precedes(at, "turn ends")


def is_set_apart(clause: Clause, digits: Match) -> bool:
    """Whether digits are all that a turn says, or all of its answer: dạ bảy hai chín bốn ạ."""
    is_first = digits.start == 0 or clause.follows(digits.start, "turn starts")
    return is_first and ends_a_turn(clause, digits.end)


def may_be_a_word(clause: Clause, start: int, at: int) -> bool:
    """Whether the last digit of a string that is long enough without it is better left as a word."""
    return not clause.is_span and _cost_of_rest(clause, Match(start, at, "")) <= _PERHAPS


def _cost_of_length(clause: Clause, string: Match) -> float:
    length, named = len(string.text), named_lengths(clause, string.start)
    if PHONE.fullmatch(string.text) or length in named:
        return 0
    if _PHONE_OFF_BY_ONE.fullmatch(string.text):
        return _OTHER_ODD_LENGTH if clause.is_near(string.start, "accounts") else _WRONG_LENGTH
    if length % 2 == 0:
        return _OTHER_ODD_LENGTH if named else 0
    if clause.is_near(string.start, "of even length"):
        return _WRONG_LENGTH
    return _ODD_LENGTHS.get(length, _OTHER_ODD_LENGTH)


def _cost_of_rest(clause: Clause, string: Match) -> float:
    start, end, is_phone = string.start, string.end, PHONE.fullmatch(string.text)
    word, after = clause.words[end : end + 2]
    if word == "số" and after in known.DIGITS:  # likelier a repeat
        return _LIKELY if is_phone and not clause.is_near(start, "accounts") else _HARDLY
    if word not in known.EVERY or word in known.MINUS or (word in known.POINT and after not in known.EVERY):
        return 0
    if word == "không" and not clause.is_numeric(end + 1):
        return _cost_of_no(clause, start, end)
    if clause.precedes(end, "after dictation"):
        return _SURELY
    if clause.is_ordinary(end) or (word in known.NO_TENS and after not in known.EVERY):
        return _LIKELY
    if word == "không":  # another phone
        is_next = is_phone and any(PHONE.fullmatch(other.text) for other in strings_at(clause.words, end))
        return _LIKELY if is_next else inf
    return _cost_of_number(clause, end)


def _cost_of_no(clause: Clause, start: int, at: int) -> float:
    """`không` is a zero, the end of a question, or `not`."""
    words = clause.words
    if not ends_a_turn(clause, at + 1):
        is_asked_later = "không" in words[at + 2 : at + 4] or clause.precedes(at + 1, "confirmations")
        return inf if is_asked_later else _LIKELY if clause.is_ordinary(at) else _SELDOM
    if clause.precedes(at + 1, "never after questions"):
        return _HARDLY
    reach = range(start, max(start - TOPIC_REACH, 0), -1)
    if words[at + 1] == "?" or any(cue("questions").ending(words, end) for end in reach):
        return _SURELY
    return _PERHAPS if words[at + 1].isalpha() or clause.is_near(start, "perhaps questions") else _SELDOM


def _cost_of_number(clause: Clause, at: int) -> float:
    """The rest may be a number of its own: an amount, a count or a year."""
    words = clause.words
    if words[at] == "năm" and any(map(is_year, years := numerals_at(words, at + 1)[:1])):
        return _SURELY if years[0].style is Manner.FULL else _PERHAPS
    number = next((one for one in numerals_at(words, at) if one.style is not Manner.DIGITS), None)
    if not number or clause.is_numeric(end := at + number.length) or ends_a_turn(clause, at + 1):
        return inf
    if number.style is Manner.CLIPPED and words[at + 1] not in known.MULTIPLIERS:
        return inf
    if not known.SCALES.keys().isdisjoint(words[at:end]):
        return _PERHAPS if words[at - 1] in known.MULTIPLIERS else _SURELY
    if clause.precedes(end, "counted after dictation"):
        return _PERHAPS
    if words[at:end] == ("một",) and clause.precedes(end, "counted singly"):
        return _MAYBE_NOT
    return _HARDLY if clause.is_counted(end) or (end == at + 1 and words[at] in ("một", "năm")) else inf
