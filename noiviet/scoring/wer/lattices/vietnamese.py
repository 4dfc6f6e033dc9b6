"""Vietnamese for the shared engine, from the parser and the lexicons that `speak` and `write` use."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

from noiviet.normalizers.numerals import Numeral, Style, numerals_at, vocabulary
from noiviet.normalizers.numerals.parser import LONGEST
from noiviet.normalizers.reading import Reading, every_reading
from noiviet.normalizers.text import lexicon
from noiviet.schemas.kinds import Kind
from noiviet.scoring.wer.lattices.edge import Number
from noiviet.scoring.wer.lattices.phrases import LETTER

ONE = "một"
YEAR = "năm"  # and five

_RUN = re.compile(rf"{LETTER}+(?:[ -]{LETTER}+){{0,{LONGEST}}}")


def tables() -> dict[str, Any]:
    """The fields of a language's data file that the lexicons already hold."""
    known = vocabulary()
    units = lexicon.units()
    spellings: dict[str, list[str]] = {unit.symbol: [] for unit in units.values()}
    for spelling, unit in units.items():
        spellings[unit.symbol].append(spelling)
    scales = known.scales | dict.fromkeys(known.hundred, 100)
    return {
        "units": {symbol: _listed(units[symbol].reading) for symbol in spellings},
        "spellings": {symbol: ", ".join(forms) for symbol, forms in spellings.items()},
        "currencies": ", ".join(symbol for symbol in spellings if units[symbol].kind is Kind.MONEY),
        "symbols": {symbol: _listed(reading) for symbol, reading in lexicon.readings("symbols").items()},
        "spelled": {letter.lower(): ", ".join(names) for letter, *names in lexicon.rows("letters")},
        "written_scales": {
            str(scale): ", ".join(word for word in scales if scales[word] == scale)
            for scale in scales.values()
        },
    }


@cache
def code_words() -> dict[str, str]:
    """How the abbreviations and foreign words that codes hold are said: QL1A, MiG-21."""
    rows = [*lexicon.rows("places"), *lexicon.rows("foreign")]
    rows += [[written, *said] for written, _, *said in lexicon.rows("abbreviations") if said and said[0]]
    names: dict[str, list[str]] = defaultdict(list)
    for written, notation, *_ in rows:
        names[written.lower()] += [option.partition(":")[0] for option in notation.split("|")]
    return {written: ", ".join(said) for written, said in names.items()}


def numbers(text: str, at: int) -> Iterator[Number]:
    """Every number that the words from here can be, the longest first. A sign is a word of its own."""
    if not (run := _RUN.match(text, at)):
        return
    words = run[0].replace("-", " ").split()
    ends = [at + length + gaps for gaps, length in enumerate(accumulate(map(len, words)))]
    for numeral in numerals_at(words):
        if numeral.digits[0] != "-" and not _is_count_of_years(numeral, words, text[:at]):
            is_usual = numeral.style is Style.FULL or _is_usual(numeral, words)
            yield Number(ends[numeral.length - 1], numeral.digits, is_usual)
    if words[0] in vocabulary().scales or words[0] in vocabulary().hundred:  # trăm hai, một phần nghìn
        for numeral in numerals_at([ONE, *words]):
            if numeral.length > 1 and numeral.style is not Style.DIGITS:
                yield Number(ends[numeral.length - 2], numeral.digits, is_usual=False)


def _is_count_of_years(numeral: Numeral, words: Sequence[str], before: str) -> bool:
    """`ba năm` is three years. It is 35 only among other digits, since 35 itself is `ba lăm`."""
    is_pair = (
        numeral.length == 2 and numeral.style is Style.DIGITS and words[1] == YEAR and words[0] != "không"
    )
    return is_pair and not before.strip() and vocabulary().digits.keys().isdisjoint(words[2:3])


def _is_usual(numeral: Numeral, words: Sequence[str]) -> bool:
    """Whether a short reading is likelier than its words on their own."""
    if numeral.digits[0] != "0" and any(_names_year(words, at) for at in range(numeral.length)):
        return False
    if numeral.style is Style.DIGITS:
        return numeral.length > 2
    return not vocabulary().digits.keys() >= set(words[:2])


def _names_year(words: Sequence[str], at: int) -> bool:
    return words[at] == YEAR and any(
        re.fullmatch(r"1\d{3}|20\d\d", numeral.digits) for numeral in numerals_at(words, at + 1)
    )


def _listed(reading: Reading) -> str:
    return ", ".join(every_reading(reading))
