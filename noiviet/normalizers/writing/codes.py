"""Letters with digits: U23, H5N1, 12A1, 4G, and the plate 51F-123.45."""

from collections.abc import Iterator
from functools import cache

from noiviet.normalizers.numerals import Style, numerals_at, vocabulary
from noiviet.normalizers.writing.clause import Clause, Match
from noiviet.normalizers.writing.letters import letters_before, letters_from, spelled
from noiviet.normalizers.writing.phrases import cue, listed, spellings
from noiviet.normalizers.writing.splitting import EVERYDAY_DIGITS, YEAR

LONGEST_PREFIX = 3  # letters
_MARKS = {"gạch": "-", "ngang": "", "trên": "/", "xuyệt": "/", "chấm": ".", "cộng": "+", "phẩy": ","}


def matches(clause: Clause, at: int) -> Iterator[Match]:
    yield from _plates(clause, at)
    if clause.is_span:
        yield from _whole(clause)
        return
    prefix = letters_before(clause.words, at, clause.free)
    if prefix or (clause.numbers(at) and letters_from(clause.words, at + clause.numbers(at)[0].length)):
        yield from _in_text(clause, at, prefix)


def _in_text(clause: Clause, at: int, prefix: list[Match]) -> Iterator[Match]:
    parts = _parts(clause, at)
    for first in range(max(len(prefix) - LONGEST_PREFIX, 0), len(prefix) + 1):
        for last in range(len(parts), 0, -1):
            code = _known().get(spelled(prefix[first:] + parts[:last]))
            if code and _is_spelled_out(clause, prefix[first:] + parts[:last]):
                yield Match((prefix[first:] + parts)[0].start, parts[last - 1].end, code)
    while prefix and _is_a_word(clause, prefix):
        prefix = prefix[1:]
    if parts and len(prefix) <= LONGEST_PREFIX and (kept := _plausible(clause, prefix, parts)):
        yield Match(kept[0].start, kept[-1].end, spelled(kept))


def _is_spelled_out(clause: Clause, code: list[Match]) -> bool:
    """Whether a known code's letters are letters here: `ba đê` is 3D, and `ba đi` is not."""
    letters = [part for part in code if part.text.isalpha()]
    is_clear = any(not clause.precedes(letter.start, "everyday letters") for letter in letters)
    is_verb = clause.words[code[0].start : code[-1].end] == ("ép", "một") and clause.precedes(
        code[-1].end, "counted"
    )
    return (
        is_clear and not is_verb and not _ends_a_word(clause, letters[0]) and _stands_alone(clause, code[-1])
    )


def _is_a_word(clause: Clause, prefix: list[Match]) -> bool:
    """Whether the first letter is none: `em` in `anh em u hai ba`, but not in `em ét mười`."""
    first, *others = prefix
    if _ends_a_word(clause, first):
        return True
    is_initial = clause.precedes(first.start, "first letters") and bool(others) and others[0].text != "U"
    return clause.precedes(first.start, "everyday letters") and not (
        is_initial and not _is_a_word(clause, others)
    )


def _ends_a_word(clause: Clause, letter: Match) -> bool:
    name = spellings("foreign").ending(clause.words, letter.end)
    return clause.follows(letter.end, "not letters") or (name is not None and name[0] < letter.start)


def _parts(clause: Clause, at: int) -> list[Match]:
    """Numbers and letters in turn."""
    parts: list[Match] = []
    while (
        (likeliest := clause.label(at)) and likeliest[0].digits.isdecimal() and len(likeliest[0].digits) < 5
    ):
        parts.append(Match(at, at + likeliest[0].length, likeliest[0].digits))
        letters = [] if clause.unit(parts[-1].end) else letters_from(clause.words, parts[-1].end)
        if not letters:
            break
        parts += letters
        at = letters[-1].end
    return parts


def _stands_alone(clause: Clause, last: Match) -> bool:
    """Whether a code's last part does not begin something else."""
    if last.text.isalpha():
        following = letters_from(clause.words, last.end)
        return not following or clause.precedes(last.end, "everyday letters")
    unit = clause.unit(last.end)
    is_year_word = clause.words[last.start] == "năm" and (
        clause.precedes(last.end, "after year")
        or any(YEAR.fullmatch(n.digits) for n in clause.likeliest(last.end))
    )
    return not (unit and unit.is_certain) and not is_year_word


def _plausible(clause: Clause, prefix: list[Match], parts: list[Match]) -> list[Match]:
    """The parts that make a code, if the words can hardly be anything else."""
    number, *rest = parts
    if YEAR.fullmatch(number.text) or not _stands_alone(clause, number):
        return []
    is_labelled = clause.follows((prefix + parts)[0].start, "before codes")
    has_clear_letter = bool(rest) and not clause.precedes(rest[0].start, "everyday letters")
    if has_clear_letter and len(rest) > 1 and rest[1].text.isdecimal() and _is_clear(clause, rest[1]):
        return [*prefix, number, *rest[:2]] if (prefix or is_labelled) and number.text != "0" else []
    suffix = rest[:1] if has_clear_letter and _stands_alone(clause, rest[0]) else []
    if not prefix:
        return [number, *suffix] if suffix and is_labelled and number.text != "0" else []
    # An abbreviation or a person's initial may stand before a count.
    is_count = clause.words[number.end] == "tuổi" or (
        len(prefix) > 1 and clause.precedes(number.end, "counted")
    )
    is_name = clause.words[number.start : number.end] == ("ba",)  # the syllable of many a foreign name
    is_code = is_labelled or (_is_clear(clause, number) and not is_count and not is_name)
    return [*prefix, number, *suffix] if is_code else []


def _is_clear(clause: Clause, number: Match) -> bool:
    is_everyday = number.end - number.start == 1 and clause.words[number.start] in EVERYDAY_DIGITS
    return (
        not is_everyday
        and not YEAR.fullmatch(number.text)
        and vocabulary().scales.get(clause.words[number.end - 1], 0) == 0
    )


def _whole(clause: Clause) -> Iterator[Match]:
    """A span, part by part. Its other words are kept."""
    text, at = "", 0
    while at < clause.size:
        word = clause.words[at]
        numbers = (n for n in clause.numbers(at) if "," not in n.digits)
        if place := cue("places").starting(clause.words, at):
            text, at = text + "".join(name[0] for name in place[1].split()).upper(), place[0]
        elif number := next(numbers, None):
            text, at = text + number.digits, at + number.length
        elif letters := letters_from(clause.words, at):
            text, at = text + spelled(letters), letters[-1].end
        else:
            text, at = text + _MARKS.get(word, f" {word} "), at + 1
    yield Match(0, at, _known().get(text, " ".join(text.split())))


def _plates(clause: Clause, at: int) -> Iterator[Match]:
    for end, province in clause.integers(at, 11, 99):
        series = letters_from(clause.words, end)
        if 0 < len(series) <= 2:
            yield from _plate(clause, at, province + spelled(series), series[-1].end)


def _plate(clause: Clause, start: int, series: str, at: int) -> Iterator[Match]:
    is_cued = clause.is_span or clause.is_near(start, "plates")
    digits, ends = "", {}
    while len(digits) < 6:
        while clause.words[at] in ("gạch", "ngang", "chấm"):
            at += 1
        said = [
            n for n in numerals_at(clause.words, at) if n.digits.isdecimal() and len(digits + n.digits) <= 6
        ]
        # One digit at a time, unless they are grouped: then the longest group.
        group = next((n for n in said if n.style is not Style.DIGITS or n.length != len(n.digits)), None)
        if not group or clause.words[at + group.length] in ("mươi", "trăm", "phẩy"):
            break
        digits, at = digits + group.digits, at + group.length
        ends[len(digits)] = at
    if 6 in ends and not clause.is_ordinary(ends[6] - 1):
        yield Match(start, ends[6], f"{series}{digits[0]}-{digits[1:4]}.{digits[4:]}")
    if 5 in ends:
        yield Match(start, ends[5], f"{series}-{digits[:3]}.{digits[3:5]}")
    if 4 in ends and is_cued:
        yield Match(start, ends[4], f"{series}-{digits[:4]}")


@cache
def _known() -> dict[str, str]:
    return {code.upper().replace("-", "").replace("Đ", "D"): code for code in listed("codes")}
