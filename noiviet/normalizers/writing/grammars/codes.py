"""Letters with digits: U23, H5N1, 12A1, 4G."""

from collections.abc import Iterator

from noiviet.normalizers.numerals import Numeral
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.letters import (
    by_letters,
    letter_names,
    letters_before,
    letters_from,
    spelled,
)
from noiviet.normalizers.writing.phrases import Match, cue, spellings
from noiviet.normalizers.writing.splitting import EVERYDAY_DIGITS, YEAR
from noiviet.schemas.kinds import Kind

LONGEST_PREFIX = 3  # letters
LONGEST_NUMBER = 4  # digits
MOST_PARTS = 8
_MARKS = {"gạch": "-", "ngang": "", "trên": "/", "xuyệt": "/", "chấm": ".", "cộng": "+", "phẩy": ","}


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    prefix = letters_before(clause.words, at, clause.free)
    after_number = (clause.words[at + numeral.length] for numeral in clause.likeliest(at))
    if not prefix and letter_names().first_words.isdisjoint(after_number):
        return
    parts = _parts(clause, at)
    while prefix and _is_a_word(clause, prefix):
        if clause.precedes(prefix[0].start, "first letters"):  # hát năm nờ một
            yield from _known(clause, prefix, parts)
        prefix = prefix[1:]
    yield from _known(clause, prefix, parts or _first_digit(clause, at))
    if parts and len(prefix) <= LONGEST_PREFIX and (kept := _plausible(clause, prefix, parts)):
        yield Match(kept[0].start, kept[-1].end, spelled(kept))


def _parts(clause: Clause, at: int) -> list[Match]:
    """Numbers and letters in turn."""
    parts: list[Match] = []
    while len(parts) < MOST_PARTS and (numerals := clause.label(at)):
        digits, end = numerals[0].digits, at + numerals[0].length
        if not digits.isdecimal() or len(digits) > LONGEST_NUMBER:
            break
        letters = [] if clause.unit(end) else letters_from(clause.words, end)
        parts += [Match(at, end, digits), *letters]
        if not letters:
            break
        at = letters[-1].end
    return parts


def _first_digit(clause: Clause, at: int) -> list[Match]:
    """A known code may run into the next number: vê sáu ba phẩy năm lít."""
    digit = known.DIGITS.get(clause.words[at])
    return [Match(at, at + 1, str(digit))] if digit and clause.numbers(at + 1) else []


def _known(clause: Clause, prefix: list[Match], parts: list[Match]) -> Iterator[Match]:
    for length in range(len(parts), 0, -1):
        code = prefix + parts[:length]
        written = by_letters("codes").get(spelled(code))
        # ba đê is 3D, but ba đi is not, and nor is ép một người F1.
        is_clear = any(_is_clear_letter(clause, part) for part in code)
        is_verb = written == "F1" and clause.precedes(code[-1].end, "counted")
        if written and is_clear and not is_verb and _stands_alone(clause, code[-1]):
            yield Match(code[0].start, code[-1].end, written)


def _plausible(clause: Clause, prefix: list[Match], parts: list[Match]) -> list[Match]:
    """The parts that make a code, if the words can hardly be anything else."""
    number, *rest = parts
    is_labelled = clause.follows((prefix + parts)[0].start, "before codes")
    if not (prefix or is_labelled) or number.text == "0" or YEAR.fullmatch(number.text):
        return []
    if not _stands_alone(clause, number):
        return []
    suffix = _suffix(clause, rest, is_labelled)
    if not prefix:
        return [number, *suffix] if suffix else []
    # An abbreviation or a person's initial may stand before a count, and `ba` is in many a foreign name.
    end = number.end
    is_count = clause.precedes(end, "counted") if len(prefix) > 1 else clause.words[end] == "tuổi"
    is_sure = _is_clear_number(clause, number) and not is_count and number.text != "3"
    return [*prefix, number, *suffix] if is_labelled or is_sure or len(suffix) > 1 else []


def _suffix(clause: Clause, parts: list[Match], is_labelled: bool) -> list[Match]:
    """A letter after the first number, with any number after it."""
    if not parts or not _is_clear_letter(clause, parts[0]):
        return []
    if len(parts) > 1 and parts[1].text.isdecimal() and (is_labelled or _is_clear_number(clause, parts[1])):
        return parts[:2]
    return parts[:1] if _stands_alone(clause, parts[0]) else []


def _is_a_word(clause: Clause, prefix: list[Match]) -> bool:
    """Whether the first letter is none: `em` in `anh em u hai ba`, but not in `em ét mười`."""
    first, *others = prefix
    name = spellings("foreign").ending(clause.words, first.end)
    if (name and name.start < first.start) or clause.follows(first.end, "not letters"):
        return True
    if others and others[0].text != "U" and clause.precedes(first.start, "first letters"):
        return _is_a_word(clause, others)
    return not _is_clear_letter(clause, first)


def _is_clear_letter(clause: Clause, part: Match) -> bool:
    return part.text.isalpha() and not clause.precedes(part.start, "everyday letters")


def _is_clear_number(clause: Clause, number: Match) -> bool:
    words = clause.words[number.start : number.end]
    is_everyday = len(words) == 1 and words[0] in EVERYDAY_DIGITS
    return not is_everyday and not YEAR.fullmatch(number.text) and words[-1] not in known.SCALES


def _stands_alone(clause: Clause, last: Match) -> bool:
    """Whether a code's last part does not begin something else."""
    if last.text.isalpha():
        name = spellings("foreign").starting(clause.words, last.start)
        following = letter_names().starting(clause.words, last.end)
        spells_on = following and _is_clear_letter(clause, following)
        return not spells_on and not (name and name.end > last.end)
    is_dated = clause.precedes(last.end, "after year") or clause.is_year(last.end)
    return not clause.is_measured(last.end) and not (clause.words[last.start] == "năm" and is_dated)


def _is_part(clause: Clause, at: int, numeral: Numeral) -> bool:
    following = clause.words[at + numeral.length]
    return "," not in numeral.digits and following not in known.MULTIPLIERS


def in_span(span: KnownSpan) -> Iterator[Match]:
    """Part by part. Words that are no letter, number or mark are kept."""
    text, at = "", 0
    while at < span.size:
        if place := cue("places").starting(span.words, at):
            text, at = text + "".join(name[0] for name in place.text.split()).upper(), place.end
        elif number := next((numeral for numeral in span.numbers(at) if _is_part(span, at, numeral)), None):
            text, at = text + number.digits, at + number.length
        elif letters := letters_from(span.words, at):
            text, at = text + spelled(letters), letters[-1].end
        else:
            text, at = text + _MARKS.get(span.words[at], f" {span.words[at]} "), at + 1
    yield Match(0, at, by_letters("codes").get(text, " ".join(text.split())))


GRAMMAR = Grammar(
    kinds=(Kind.CODE,),
    in_span=in_span,
    in_text=in_text,
    leaders=letter_names().last_words,
    followers=letter_names().first_words,
)
