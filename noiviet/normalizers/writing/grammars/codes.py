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
    mark_names,
    spelled,
    spellings_of,
)
from noiviet.normalizers.writing.phrases import Match, cue, spellings
from noiviet.normalizers.writing.splitting import EVERYDAY_DIGITS, YEAR
from noiviet.schemas.kinds import Kind

LONGEST_PREFIX = 3  # letters
LONGEST_NUMBER = 4  # digits
MOST_PARTS = 8
_MARKS = {"trên": "/", "cộng": "+", "phẩy": ","}


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    if clause.words[at] not in known.EVERY:
        yield from filter(None, [spellings("writing/said_codes").starting(clause.words, at)])
        return
    prefix = letters_before(clause.words, at, clause.free)
    after_number = (clause.words[at + numeral.length] for numeral in clause.likeliest(at))
    if not prefix and letter_names().first_words.isdisjoint(after_number):
        return
    parts = _parts(clause, at)
    while prefix and _is_a_word(clause, prefix):
        if clause.precedes(prefix[0].start, "first letters") or len(parts) > 1:  # hát năm nờ một
            yield from _known(clause, prefix, parts)
        prefix = prefix[1:]
    yield from _known(clause, prefix, parts)
    if not parts or len(prefix) > 1:
        yield from _known(clause, prefix, _first_digit(clause, at))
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
        is_clear = any(_is_clear_letter(clause, part) for part in code) or bool(prefix and length > 1)
        is_verb = _is_a_verb(clause, prefix, code[-1])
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
    is_a_series = len(prefix) == 1 and len(rest) > 1 and rest[0].text == prefix[0].text  # A1 A2
    suffix = [] if is_a_series else _suffix(clause, rest, is_labelled)
    if not prefix:
        return [number, *suffix] if suffix else []
    # An abbreviation or a person's initial may stand before a count, and `ba` is in many a foreign name.
    end = number.end
    is_count = clause.precedes(end, "counted") if len(prefix) > 1 else clause.words[end] == "tuổi"
    is_sure = _is_clear_number(clause, number) and not is_count and number.text != "3"
    is_sure = is_sure and not _is_a_verb(clause, prefix, number)
    return [*prefix, number, *suffix] if is_labelled or is_sure or is_a_series or len(suffix) > 1 else []


def _is_a_verb(clause: Clause, prefix: list[Match], number: Match) -> bool:
    """tê hai chân is two numb legs. The `u` of u hai phân is a lump, which is measured in the same way."""
    if len(prefix) != 1 or not clause.precedes(prefix[0].start, "also verbs"):
        return False
    has_an_object = clause.is_counted(number.end) or clause.precedes(number.end, "paired")
    return has_an_object and len(number.text) == 1 and not clause.follows(prefix[0].start, "before codes")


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
    if said := spellings("writing/said_codes").starting(span.words, 0):
        yield said
    parts = list(_span_parts(span))
    for text in spellings_of(span.words, parts):
        yield Match(0, span.size, by_letters("codes").get(text, " ".join(text.split())))


def _span_parts(span: KnownSpan) -> Iterator[Match]:
    at, words = 0, span.words
    while at < span.size:
        if place := cue("places").starting(words, at):
            part = place._replace(text="".join(name[0] for name in place.text.split()).upper())
        elif numbers := [numeral for numeral in span.numbers(at) if _is_part(span, at, numeral)]:
            part = Match(at, at + numbers[0].length, numbers[0].digits)
        else:
            word = Match(at, at + 1, _MARKS.get(words[at], f" {words[at]} "))
            part = letter_names().starting(words, at) or mark_names().starting(words, at) or word
        yield part
        at = part.end


GRAMMAR = Grammar(
    kinds=(Kind.CODE,),
    in_span=in_span,
    in_text=in_text,
    openers=spellings("writing/said_codes").first_words,
    leaders=letter_names().last_words,
    followers=letter_names().first_words,
)
