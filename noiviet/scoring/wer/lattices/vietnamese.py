"""Vietnamese for the shared engine, from the parser and the lexicons that `speak` and `write` use."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

from noiviet.normalizers.numerals import Manner, Numeral, numerals_at
from noiviet.normalizers.numerals.loose import loose_numerals_at, without_counted_digits
from noiviet.normalizers.numerals.parser import LONGEST
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.dates import LIKELY_YEAR
from noiviet.normalizers.text.figures import SHORT_SCALES
from noiviet.schemas.kinds import Kind
from noiviet.scoring.wer.lattices.edge import Number
from noiviet.scoring.wer.lattices.phrases import LETTER

ONE = "một"
YEAR = "năm"  # and five

_RUN = re.compile(rf"{LETTER}+(?:[ -]{LETTER}+){{0,{LONGEST}}}")
_I_FOR_Y = str.maketrans("yýỳỷỹỵ", "iíìỉĩị")
# Without a tone mark only the usual onsets count, so that by and try stay English.
_Y_AS_I = re.compile(
    rf"(?<!{LETTER})(?:(?:[hklmstv]|th)y|[b-df-hj-np-tvxđ]+[ýỳỷỹỵ]|qu[yýỳỷỹỵ](?:t|p|ch|nh)?)(?!{LETTER})"
)


def with_short_i(text: str) -> str:
    """Lower-case text with kỹ as kĩ and quý as quí. In tay and thúy, y is another sound."""
    return _Y_AS_I.sub(lambda syllable: syllable[0].translate(_I_FOR_Y), text)


def tables() -> dict[str, Any]:
    """The fields of a language's data file that the lexicons already hold."""
    units = lexicon.units() | lexicon.shares()
    spellings: dict[str, list[str]] = defaultdict(list)
    for spelling, unit in units.items():
        spellings[unit.symbol].append(spelling)
    roles = lexicon.wordings("number_words")
    return {
        "units": _listed(
            {symbol: [*map(with_short_i, units[symbol].names), *units[symbol].names] for symbol in spellings}
        ),
        "spellings": _listed(spellings),
        "currencies": ", ".join(symbol for symbol in spellings if units[symbol].kind is Kind.MONEY),
        "symbols": _listed(lexicon.wordings("symbols") | {"minus": roles["minus"], "range": roles["to"]}),
        "spelled": _in_lower_case("letters", "beside_figures"),
        "written_scales": _by_value(known.POWERS | SHORT_SCALES),
        "cued": _by_value({word: value for word, value in known.NAMED.items() if word not in known.DIGITS}),
        "point": ", ".join(sorted(known.DECIMAL_MARKS)),
        "fillers": ", ".join(known.EARLY_DAY),
        "half": ", ".join(f"{word}, {ONE} {word}" for word in known.ONE_HALF),
        "and_half": ", ".join(known.HALF),
    }


@cache
def code_words() -> dict[str, str]:
    """How the abbreviations and foreign words that codes hold are said: QL1A, MiG-21."""
    return _in_lower_case("places", "foreign", "abbreviations")


def numbers(text: str, at: int) -> Iterator[Number]:
    """Every number that the words from here can be, the longest first. A sign is a word of its own."""
    if not (run := _RUN.match(text, at)):
        return
    words = run[0].replace("-", " ").split()
    ends = [at + length + gaps for gaps, length in enumerate(accumulate(map(len, words)))]
    for numeral in numerals_at(words):
        if numeral.digits[0] != "-" and not _is_count_of_years(numeral, words, text[:at]):
            is_usual = numeral.style is Manner.FULL or _is_usual(numeral, words)
            yield Number(ends[numeral.length - 1], numeral.digits, is_usual)
    if words[0] in known.POWERS:  # trăm hai, một phần nghìn
        for numeral in numerals_at([ONE, *words]):
            if numeral.length > 1 and numeral.style is not Manner.DIGITS:
                yield Number(ends[numeral.length - 2], numeral.digits, is_usual=False)
    elif YEAR in words:  # hai mươi năm nghìn
        for numeral in loose_numerals_at(words):
            yield Number(ends[numeral.length - 1], numeral.digits, is_usual=False, is_loose=True)
    if "số" in words:
        yield from _with_counted_digits(words, ends)


def _with_counted_digits(words: Sequence[str], ends: Sequence[int]) -> Iterator[Number]:
    """không chín một ba số tám"""
    spelled = without_counted_digits(words)
    added = len(spelled) - len(words)
    for numeral in numerals_at(spelled):
        if numeral.length - added > words.index("số") + 1 and numeral.length - added <= len(ends):
            yield Number(ends[numeral.length - added - 1], numeral.digits, is_usual=False, is_loose=True)


def _is_count_of_years(numeral: Numeral, words: Sequence[str], before: str) -> bool:
    """`ba năm` is three years. It is 35 only among other digits, since 35 itself is `ba lăm`."""
    if numeral.length != 2 or numeral.style is not Manner.DIGITS or words[1] != YEAR or words[0] == "không":
        return False
    return not before.strip() and known.DIGITS.keys().isdisjoint(words[2:3])


def _is_usual(numeral: Numeral, words: Sequence[str]) -> bool:
    """Whether a short reading is likelier than its words on their own."""
    if numeral.digits[0] != "0" and any(_names_year(words, at) for at in range(numeral.length)):
        return False
    if numeral.style is Manner.DIGITS:
        return numeral.length > 2
    return not known.DIGITS.keys() >= set(words[:2])


def _names_year(words: Sequence[str], at: int) -> bool:
    return words[at] == YEAR and any(
        re.fullmatch(LIKELY_YEAR, numeral.digits) for numeral in numerals_at(words, at + 1)
    )


def _in_lower_case(*lexicons: str) -> dict[str, str]:
    names: dict[str, list[str]] = defaultdict(list)
    for name in lexicons:
        for written, said in lexicon.wordings(name).items():
            names[written.lower()] += said
    return _listed(names)


def _listed(table: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """In the data files' notation."""
    return {key: ", ".join(words) for key, words in table.items()}


def _by_value(table: dict[str, int]) -> dict[str, str]:
    return _listed({str(value): known.names_of(value, table) for value in table.values()})
