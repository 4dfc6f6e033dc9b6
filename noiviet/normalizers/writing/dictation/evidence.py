"""Whether digits are a dictated string, and not years, a list, a stutter or someone counting."""

import re
from collections import Counter
from itertools import pairwise

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.dictation.endings import is_set_apart, likeliest_string, named_lengths
from noiviet.normalizers.writing.dictation.readings import PHONE, repeats_at, strings_at
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.splitting import EVERYDAY_DIGITS, YEAR

SHORTEST_CUED, SHORTEST_UNCUED, LONGER_THAN_TALK = 4, 6, 9  # digits
_MOSTLY = 0.8
_EMERGENCY = re.compile(r"11[1-5]")
_YEARS = re.compile(rf"(?:\d{{1,2}}(?=5))?(?:5?(?:{YEAR.pattern}))+")  # the 5 is `năm`, after any month
_YEAR_FIRST = re.compile(r"(?:\d{0,2}5)?(?:19[3-9]|20[0-4])\d\d{0,4}")
_GROUP_WORDS = known.MULTIPLIERS | known.TEN


def dictated_at(clause: Clause, at: int) -> Match | None:
    """The dictated string at a word, or just after it if that word is no digit."""
    string = likeliest_string(clause, at)
    if not string or _announces_digits(clause, at):
        return None
    if not PHONE.fullmatch(string.text):
        later = likeliest_string(clause, at + 1) if _may_start_late(clause, at) else None
        if later and (PHONE.fullmatch(later.text) or _ends_a_phrase(clause, at)):
            string = later
    is_amount = clause.is_measured(string.end)
    return string if not is_amount and _is_dictated(clause, string) else None


def is_cued(clause: Clause, at: int) -> bool:
    return clause.is_around(at, "dictated") or clause.is_near(at, "phones")


def _announces_digits(clause: Clause, at: int) -> bool:
    """`bốn số không năm ba hai` is four digits, and does not start with four zeros."""
    count = repeats_at(clause.words, at)
    rest = likeliest_string(clause, at + 2) if count else None
    return rest is not None and (len(rest.text) == count or bool(PHONE.fullmatch(rest.text)))


def _may_start_late(clause: Clause, at: int) -> bool:
    """The first word of a run may end a phrase: số thứ hai, anh ba, đúng không."""
    if _ends_a_phrase(clause, at):
        return True
    is_about_a_phone = clause.follows(at, "titles") or clause.is_near(at, "phones")
    return is_about_a_phone and not clause.is_near(at, "accounts")


def _ends_a_phrase(clause: Clause, at: int) -> bool:
    return clause.follows(at + 1, "before dictation") and not clause.follows(at, "questions")


def _is_dictated(clause: Clause, string: Match) -> bool:
    at, digits, said = string.start, string.text, clause.words[string.start : string.end]
    has_scale = not known.SCALES.keys().isdisjoint(said)
    if PHONE.fullmatch(digits):  # but một nghìn chín trăm bảy lăm may begin two years
        is_plain = _GROUP_WORDS.isdisjoint(said[4:]) and not _is_dated(clause, string)
        return not has_scale or digits[0] == "0" or clause.is_near(at, "phones") or is_plain
    if has_scale:
        return False
    if clause.words[at - 1] == "cộng" and len(digits) > 9:
        return True
    if _EMERGENCY.fullmatch(digits) and (clause.is_all(at, string.end) or clause.is_near(at, "phones")):
        return True
    if len(digits) in named_lengths(clause, at):
        return not _is_a_room_list(clause, string)
    if len(digits) < SHORTEST_CUED or (_is_two_labels(said, digits) and not _is_announced(clause, at)):
        return False
    return _is_in_groups(clause, string) if _GROUP_WORDS.intersection(said) else _is_bare(clause, string)


def _is_a_room_list(clause: Clause, string: Match) -> bool:
    """phòng mười hai mười ba; căn hộ hai ba năm tuổi"""
    is_next = len(string.text) == 4 and int(string.text[2:]) - int(string.text[:2]) == 1
    is_in_tens = not _GROUP_WORDS.isdisjoint(clause.words[string.start : string.end])
    return (is_next and is_in_tens) or clause.precedes(string.end, "times over")


def _is_two_labels(said: tuple[str, ...], digits: str) -> bool:
    """hai linh ba hai linh bốn"""
    return len(said) == len(digits) == SHORTEST_UNCUED and known.NO_TENS.issuperset(said[1::3])


def _is_in_groups(clause: Clause, string: Match) -> bool:
    """Groups are as often a list of numbers, so they need a cue or a start that no list has."""
    at, digits = string.start, string.text
    if _is_announced(clause, at) and clause.is_near(at, "of even length"):
        return not _YEARS.fullmatch(digits) or clause.words[at - 1] == "là"
    if _is_dated(clause, string):
        return False
    if len(digits) < SHORTEST_UNCUED:
        return "không" in clause.words[at : string.end - 1] and clause.is_around(at, "dictated")
    starts_bare = digits[0] == "0" or known.LONE_DIGITS.issuperset(clause.words[at : at + SHORTEST_CUED])
    is_named = clause.is_near(at, "dictated") or clause.is_around(at, "of even length")
    pairs = re.findall("..", digits)
    is_a_draw = len(digits) % 2 == 0 and len(pairs) > 4 and pairs == sorted(pairs)  # of a lottery
    return is_named or (starts_bare and len(digits) > SHORTEST_UNCUED and not is_a_draw)


def _is_bare(clause: Clause, string: Match) -> bool:
    at, digits, said = string.start, string.text, clause.words[string.start : string.end]
    if _is_announced(clause, at) and (clause.words[at - 1] in ("là", "số") or not _YEARS.fullmatch(digits)):
        return True
    if _is_dated(clause, string):
        return False
    if _is_a_pattern(digits):
        is_alone = len(digits) > SHORTEST_UNCUED and clause.is_all(at, string.end)
        return is_alone or is_cued(clause, at)
    if is_cued(clause, at):
        return len(digits) >= SHORTEST_UNCUED or not clause.precedes(string.end, "times over")
    if len(digits) < SHORTEST_UNCUED:
        return _stands_apart(clause, string)
    is_an_address = "số" in said and (len(said) < SHORTEST_CUED or clause.follows(at, "named by digits"))
    if not is_set_apart(clause, string) and _may_be_talk(clause, string):
        return False
    return not is_an_address and not clause.is_near(at, "before scores")


def _may_be_talk(clause: Clause, string: Match) -> bool:
    """Amid other words and with no cue, digits may count something, or be counting with slips."""
    steps = [int(second) - int(first) for first, second in pairwise(string.text)]
    is_counting = sum(step in (0, 1) for step in steps) >= _MOSTLY * len(steps)
    is_a_list = min(steps) > 0 or clause.follows(string.start, "before lists")
    is_counted = clause.is_counted(string.end) and len(string.text) < LONGER_THAN_TALK
    return is_counting or is_a_list or is_counted


def _stands_apart(clause: Clause, string: Match) -> bool:
    """A few digits with nothing around them that could give `không`, `một` or `năm` another sense."""
    said = clause.words[string.start : string.end]
    is_plain = all(word in known.DIGITS or word == "số" for word in said) and not clause.is_around(
        string.start, "sport"
    )
    has_a_word = not {"số", *EVERYDAY_DIGITS}.isdisjoint(said)  # or else it is written as any number is
    return is_plain and has_a_word and is_set_apart(clause, string)


def _is_announced(clause: Clause, at: int) -> bool:
    if clause.follows(at, "dictated") or clause.follows(at, "phones"):
        return True
    return clause.words[at - 1] in ("là", "số") and clause.is_near(at, "dictated")


def _is_dated(clause: Clause, string: Match) -> bool:
    at = string.start
    if clause.follows(at, "before years") or clause.words[at - 1] == "tháng":
        return bool(_YEARS.fullmatch(string.text) or _YEAR_FIRST.match(string.text))
    if len(string.text) == SHORTEST_UNCUED and (clause.follows(at, "turn starts") or is_cued(clause, at)):
        return False
    starts_with_a_year = clause.words[at] == "năm" and _YEAR_FIRST.fullmatch(string.text)
    uncut = (other for other in strings_at(clause.words, at) if other.end >= string.end)
    return bool(starts_with_a_year) or any(_YEARS.fullmatch(other.text) for other in uncut)


def _is_a_pattern(digits: str) -> bool:
    """Counting, with at most a fresh start; a stutter; or guesses: ba bảy ba tám, hai năm ba năm."""
    steps = Counter(int(second) - int(first) for first, second in pairwise(digits))
    step, count = steps.most_common(1)[0]
    restarts = len(digits) // 5 if step == 1 else 0
    is_guessing = len(set(digits[::2])) == 1 and int(digits[3]) - int(digits[1]) in (0, 1)
    return count >= len(digits) - 1 - restarts or is_guessing or set(digits[1::2]) == {"5"}
