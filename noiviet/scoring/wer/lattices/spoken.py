"""Numbers in words, built on whole numbers: digit strings, decimals and fractions."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from noiviet.scoring.wer.lattices import vietnamese
from noiviet.scoring.wer.lattices.counting import wholes
from noiviet.scoring.wer.lattices.edge import Edge, Number, only
from noiviet.scoring.wer.lattices.language import Language, Role
from noiviet.scoring.wer.lattices.phrases import after_gap, ends_inside_word
from noiviet.scoring.wer.lattices.scales import with_scales

LONGEST_STRING = 34  # the digits of the longest bank account number


class Fraction(NamedTuple):
    end: int
    numerator: str
    denominator: str

    def decimal_places(self) -> str:
        """The digits after the point of a proper fraction, or none if they never end."""
        if not 0 < int(self.numerator) < int(self.denominator) or 10**9 % int(self.denominator):
            return ""
        return f"{Decimal(self.numerator) / Decimal(self.denominator):f}"[2:]


class SpokenNumbers:
    """The numbers that a lower-case text says."""

    def __init__(self, text: str, language: Language) -> None:
        self._text = text
        self._language = language
        self._known_wholes: dict[int, list[Number]] = {}

    def numbers(self, at: int) -> list[Number]:
        text, language = self._text, self._language
        if language.code == "vi":
            found = list(vietnamese.numbers(text, at))
        else:
            found = self._integers(at)
            found += [amount for decimal in self._decimals(at, found) for amount in self._amounts(decimal)]
        for end in language.half.ends(text, at):
            found += self._amounts(Number(end, "0,5", is_usual=False, is_loose=True))
        for number in found:
            if text[at : number.end] in language.ambiguous and not self._counts_a_unit(number):
                number.is_usual, number.is_loose = False, True
            elif ends_inside_word(text, number.end):  # the first part of a compound
                number.is_usual = False
        return found

    def fractions(self, at: int) -> Iterator[Edge]:
        """Fractions as they are written, with any whole part: two and a third is 2 1 / 3."""
        text, language = self._text, self._language
        for end in language.half.ends(text, at):
            yield Edge(end, only("1", "/", "2"), is_loose=True)
        if language.code == "vi":  # it says a fraction as it writes one: hai phần ba
            return
        for part in self._fractions(at):
            yield Edge(part.end, only(part.numerator, "/", part.denominator))
        for whole in self._cardinals(at):
            for part in self._fractions_after(whole):
                yield Edge(part.end, only(whole.digits, part.numerator, "/", part.denominator))

    def _counts_a_unit(self, number: Number) -> bool:
        """Only a name of several words is sure to be a unit: ba ki lô mét, but not không đồng ý."""
        at = after_gap(self._text, number.end)
        ends = [] if number.is_ordinal else self._language.units.spoken.ends(self._text, at)
        return any(" " in self._text[at:end] for end in ends)

    def _parsed(self, at: int) -> list[Number]:
        if at not in self._known_wholes:
            self._known_wholes[at] = wholes(self._text, at, self._language)
        return self._known_wholes[at]

    def _wholes(self, at: int) -> list[Number]:
        return [number for number in self._parsed(at) if not number.is_denominator]

    def _cardinals(self, at: int) -> list[Number]:
        return [number for number in self._wholes(at) if not number.is_ordinal]

    def _integers(self, at: int) -> list[Number]:
        found = self._wholes(at)
        # Twenty-three is not 20 and 3, though twenty three can be.
        apart = [
            Number(number.end, number.digits, is_ordinal=number.is_ordinal)
            for number in found
            if number.end == found[0].end or self._text[number.end] in " ,"
        ]
        return apart + list(self._digit_strings(at))

    def _digit_strings(self, at: int) -> Iterator[Number]:
        """Groups said one after another. All but the last are as long as can be: twenty three is not 203."""
        groups: list[str] = []
        while sum(map(len, groups)) < LONGEST_STRING:
            times, at = self._repeats(at)
            found = [one for one in self._wholes(at) if self._ends_a_group(one.end)]
            for last in found if groups or times > 1 else ():
                said = groups + [last.digits] * times
                if _can_be_string(said) and (times == 1 or len(last.digits) == 1):
                    is_usual = not last.is_ordinal and _is_usual_string(said, self._language)
                    yield Number(last.end, "".join(said), is_usual, last.is_ordinal)
            if not found or found[0].is_ordinal or len(found[0].digits) > 3:
                return
            groups += [found[0].digits] * times
            at = after_gap(self._text, found[0].end)

    def _ends_a_group(self, end: int) -> bool:
        """Neunzehn does in neunzehnachtzig, but trzy does not in trzysta."""
        return not ends_inside_word(self._text, end) or bool(self._parsed(end))

    def _repeats(self, at: int) -> tuple[int, int]:
        """How many times the next digit counts, as in double five, and where it is."""
        for end, times in self._language.repeats.at(self._text, at):
            return times, after_gap(self._text, end)
        return 1, at

    def _decimals(self, at: int, integers: list[Number]) -> Iterator[Number]:
        text, language = self._text, self._language
        heads = [(number.digits, after_gap(text, number.end)) for number in integers if not number.is_ordinal]
        for whole, start in [*heads, ("", at)]:
            for end in language.point.ends(text, start):
                for tail in self._integers(after_gap(text, end)):
                    # A scale at the end multiplies the whole decimal.
                    if not tail.is_ordinal and (tail.digits[0] == "0" or not tail.digits.endswith("000")):
                        yield Number(tail.end, f"{whole or 0},{tail.digits}", bool(whole), is_loose=not whole)
        for end in language.one_and_half.ends(text, at):
            yield Number(end, "1,5")
        for part in self._fractions(at):
            if digits := part.decimal_places():
                yield Number(part.end, f"0,{digits}", is_usual=False)
        for number in self._cardinals(at):
            for part in self._fractions_after(number):
                if digits := part.decimal_places():
                    yield Number(part.end, f"{number.digits},{digits}")
                if part.denominator == "2" and number.digits.endswith("000"):  # un millón y medio
                    scale = 1000 ** ((len(number.digits) - len(number.digits.rstrip("0"))) // 3)
                    yield Number(part.end, str(int(number.digits) + scale // 2))
            for part in self._counted_fractions(after_gap(text, number.end)):  # zwei dreiviertel
                if digits := part.decimal_places():
                    yield Number(part.end, f"{number.digits},{digits}", is_usual=False)

    def _amounts(self, decimal: Number) -> list[Number]:
        return [*with_scales(self._text, decimal, self._language), decimal]

    def _fractions(self, at: int) -> Iterator[Fraction]:
        yield from self._counted_fractions(at)
        for end, words in self._language.numerals.at(self._text, at):
            yield from (
                Fraction(end, "1", str(word.value)) for word in words if word.role is Role.DENOMINATOR
            )

    def _counted_fractions(self, at: int) -> Iterator[Fraction]:
        articles = [Number(end, "1") for end in self._language.articles.ends(self._text, at)]
        ordinal_ends = {number.end for number in self._parsed(at) if number.is_ordinal}
        for top in self._cardinals(at) + articles:
            for below in self._parsed(after_gap(self._text, top.end)):
                # Twenty third is not 20/3.
                least = max(int(top.digits), 2) if below.end in ordinal_ends else 2
                if below.is_denominator or (below.is_ordinal and int(below.digits) > least):
                    yield Fraction(below.end, top.digits, below.digits)

    def _fractions_after(self, whole: Number) -> Iterator[Fraction]:
        text, at = self._text, after_gap(self._text, whole.end)
        for end in self._language.and_half.ends(text, at):
            yield Fraction(end, "1", "2")
        for end in self._language.fraction_joiner.ends(text, at):
            yield from self._fractions(after_gap(text, end))


def _can_be_string(groups: list[str]) -> bool:
    """Short strings are said in few ways: two forty is 240, but twelve five is not 125."""
    lengths = [len(group) for group in groups]
    if sum(lengths) > 4 or groups[0] == "0":
        return lengths[-1] < 4
    return lengths not in ([2, 1], [1, 3], [3, 1], [1, 2, 1]) or groups[-1] == "0"


def _is_usual_string(groups: list[str], language: Language) -> bool:
    digits = "".join(groups)
    is_year = language.pairs_years and len(digits) == 4 and len(groups[0]) == 2 and 15 <= int(groups[0]) <= 20
    return is_year or (len(groups) > 2 and (len(digits) == len(groups) or digits[0] == "0"))
