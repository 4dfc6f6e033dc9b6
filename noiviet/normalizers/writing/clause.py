"""The words between two marks, and the questions that the grammars ask about them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from noiviet.normalizers.numerals import Numeral, numerals_at
from noiviet.normalizers.numerals.parser import LONGEST
from noiviet.normalizers.style import DEFAULT, Style
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.phrases import Match, cue, spellings
from noiviet.normalizers.writing.splitting import (
    Next,
    is_grouped,
    is_one_by_one,
    is_year,
    likely_numbers,
    skips_a_place,
)
from noiviet.normalizers.writing.units import UnitMatch, unit_at
from noiviet.schemas.kinds import Kind

EDGE = ("",) * 4  # ends the words, and by negative indexing also stands before them
LONGEST_LABEL = 5  # digits
NEAR, AROUND = 8, 25  # words
_YEAR_STARTS = ("một", "hai", "mười")
_BEFORE_PER = frozenset(known.POWERS).union(["lăm", "mốt"])


class Clause:
    """Lower-case words of running text, where a number needs a cue or a plain shape to be written."""

    is_span = False

    def __init__(self, words: Sequence[str], style: Style = DEFAULT) -> None:
        self.style = style
        self.words = (*words, *EDGE)
        self.size = len(words)
        self.free = 0  # the first word after the last match
        self._numbers: dict[int, tuple[Numeral, ...]] = {}

    def numbers(self, at: int) -> tuple[Numeral, ...]:
        """The unsigned numbers that may start at a word, the likeliest first."""
        found = self._numbers.get(at)
        if found is None:
            found = self._numbers[at] = self._find_numbers(at) if self.words[at] in known.EVERY else ()
        return found

    def likeliest(self, at: int) -> tuple[Numeral, ...]:
        """The one number to take where no context chooses."""
        return self.numbers(at)[:1]

    def label(self, at: int) -> tuple[Numeral, ...]:
        """The same where a number names something, and so may be said digit by digit: ba năm không."""
        if self.is_year(at) or self.is_year(at + 1):
            return self.likeliest(at)
        strings = (numeral for numeral in numerals_at(self.words, at) if self._is_label(at, numeral))
        return tuple(islice(strings, 1)) or self.likeliest(at)

    def integers(self, at: int, low: int, high: int) -> Iterator[Match]:
        """Each likely whole number within bounds."""
        for numeral in self.numbers(at):
            digits = numeral.digits
            if digits.isdecimal() and low <= int(digits) <= high and (digits[0] != "0" or len(digits) < 3):
                yield Match(at, at + numeral.length, digits)

    def is_year(self, at: int) -> bool:
        return self.words[at] in _YEAR_STARTS and any(map(is_year, self.likeliest(at)))

    def unit(self, at: int) -> UnitMatch | None:
        unit = unit_at(self.words, at)
        if not unit:
            return None
        longer = cue("not units").starting(self.words, at) or spellings("foreign").starting(self.words, at)
        return None if longer and longer.end > unit.end else unit

    def is_measured(self, at: int) -> bool:
        """Whether a word begins what can only be a unit."""
        unit = self.unit(at)
        return unit is not None and unit.is_certain

    def is_counted(self, at: int) -> bool:
        """Whether a word begins a unit, or a noun that a number counts."""
        return self.unit(at) is not None or self.precedes(at, "counted")

    def is_per(self, at: int) -> bool:
        """Whether a word is the `một` of `ba triệu một mét vuông`. A tenth more is `ba triệu mốt`."""
        if self.words[at] != "một" or self.words[at - 1] not in _BEFORE_PER:
            return False
        unit = self.unit(at + 1)
        return unit is not None and unit.kind is Kind.MEASURE

    def follows(self, at: int, name: str) -> bool:
        """Whether a phrase of the named list ends just before a word."""
        phrases = cue(name)
        return self.words[at - 1] in phrases.last_words and phrases.ending(self.words, at) is not None

    def precedes(self, at: int, name: str) -> bool:
        """Whether a phrase of the named list starts at a word."""
        phrases = cue(name)
        return self.words[at] in phrases.first_words and phrases.starting(self.words, at) is not None

    def is_cued(self, at: int, name: str) -> bool:
        """Like `follows`, for a cue that only running text needs."""
        return self.follows(at, name)

    def is_named(self, start: int, end: int) -> bool:
        """Whether a label makes two digits one number: ngày hai ba, but not mỗi ngày hai ba lần."""
        is_counted = self.precedes(end, "roughly counted") and self.words[end] not in ("tháng", "năm")
        return self.follows(start, "labels") and not is_counted and not self.follows(start, "few of a kind")

    def is_after_a_short_label(self, at: int) -> bool:
        """Whether the word before mostly takes one digit: tháng ba, but not mỗi tháng or trong vòng."""
        is_a_label = not self.follows(at - 1, "each") and not self.follows(at, "not labels")
        return is_a_label and self.follows(at, "before single digits")

    def is_near(self, at: int, name: str) -> bool:
        phrases, words = cue(name), self.words
        if phrases.last_words.isdisjoint(words[max(at - NEAR, 0) : at]):
            return False
        return any(phrases.ending(words, end) for end in range(at, max(at - NEAR, 0), -1))

    def is_around(self, at: int, name: str) -> bool:
        """Whether a phrase of the named list is within a sentence's length, either way."""
        phrases, words = cue(name), self.words
        first_words, start = phrases.first_words, max(at - AROUND, 0)
        around = enumerate(words[start : at + AROUND], start)
        return any(phrases.starting(words, place) for place, word in around if word in first_words)

    def is_all(self, start: int, end: int) -> bool:
        """Whether no other words could give these another sense."""
        return start == 0 and end == self.size

    def is_ordinary(self, at: int) -> bool:
        """Whether a number word begins an everyday phrase here: tỷ lệ, một số, không khí."""
        if self.words[at] in known.WHOLE_TENS:  # `hăm` is also to threaten, and `băm` to chop
            is_age = self.words[at + 2] == "tuổi"
            return not numerals_at(self.words, at) or (self.words[at] == "băm" and not is_age)
        if not self.precedes(at, "ordinary starts") or self.precedes(at + 1, "false starts"):
            return False
        if self.words[at] in known.SCALES or not self.follows(at, "unfinished"):
            return True
        return self.words[at - 1] in known.TENS and self.precedes(at, "ordinary after tens")

    def is_numeric(self, at: int) -> bool:
        """Whether a word is a number word, and used as one."""
        return self.words[at] in known.EVERY and not self.is_ordinary(at)

    def _is_label(self, at: int, numeral: Numeral) -> bool:
        end = at + numeral.length
        if not (2 if numeral.digits[0] == "0" else 3) <= numeral.length <= LONGEST_LABEL:
            return False
        with_zeros = tuple("không" if word in known.NO_TENS else word for word in self.words[at:end])
        is_whole = not self.is_numeric(end) and not self.is_ordinary(end - 1)
        return is_whole and is_one_by_one(with_zeros, numeral.digits)

    def _find_numbers(self, at: int) -> tuple[Numeral, ...]:
        words = self.words
        if self._ends_a_phrase(at):
            return ()
        end = at
        while end < at + LONGEST and self.is_numeric(end):
            end += 1
        end -= self._ends_in_per(at, end)
        if words[at - 1] == "thứ" and words[end] == "tháng" and not self.precedes(at + 1, "after digits"):
            end = at + 1  # thứ ba tám tháng hai
        if words[at - 1] == "tháng":
            end = self._end_of_month(at, end)
        if unit := self.unit(end):
            then = Next.UNIT if unit.is_certain else Next.NOUN
        else:
            then = Next.NOUN if self.precedes(end, "counted") else Next.OTHER
        return likely_numbers(words[at:end], then)

    def _end_of_month(self, start: int, end: int) -> int:
        """In tháng bảy năm tám lăm, `năm` is no digit."""
        year = start + 1 + (self.words[start] in ("không", "mười") and self.words[start + 1] != "năm")
        is_named = year + 2 < end and self.words[year] == "năm" and self.words[year + 1] in known.DIGITS
        return year if is_named else end

    def _ends_in_per(self, start: int, end: int) -> bool:
        return end - start > 1 and self.is_per(end - 1)

    def _ends_a_phrase(self, at: int) -> bool:
        if self.words[at - 1] in ("vài", "dăm"):  # vài ba trăm
            return True
        is_age = self.words[at + 2] == "tuổi" and self.follows(at, "before ages")  # từ năm ba tuổi
        is_years = self.words[at] == "năm" and (is_age or self.follows(at, "counts of years"))
        is_phrase = is_years or self.follows(at + 1, "ordinary ends")
        return is_phrase and not self.precedes(at + 1, "after digits")


class KnownSpan(Clause):
    """Words known to be one expression. They need no cue, and their end chooses among their readings."""

    is_span = True

    def likeliest(self, at: int) -> tuple[Numeral, ...]:
        return self.numbers(at)

    label = likeliest

    def unit(self, at: int) -> UnitMatch | None:
        return unit_at(self.words, at)

    def is_cued(self, at: int, name: str) -> bool:
        return True

    is_near = is_cued

    def is_all(self, start: int, end: int) -> bool:
        return True

    def _find_numbers(self, at: int) -> tuple[Numeral, ...]:
        numerals = () if self.words[at] in known.MINUS else numerals_at(self.words, at)
        whole = (numeral for numeral in numerals if not self._ends_in_per(at, at + numeral.length))
        return tuple(sorted(whole, key=lambda numeral: self._oddity(at, numeral)))

    def _oddity(self, at: int, numeral: Numeral) -> tuple[bool, bool]:
        words = self.words[at : at + numeral.length]
        return is_grouped(words, numeral), "," not in numeral.digits and skips_a_place(words, numeral.digits)
