"""A language's data file, read into tables. `languages/common.toml` explains the fields."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Any

from noiviet.errors import NoivietError
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.memo import Memo
from noiviet.scoring.wer.lattices import vietnamese
from noiviet.scoring.wer.lattices.cldr import Cldr
from noiviet.scoring.wer.lattices.edge import Wording
from noiviet.scoring.wer.lattices.forms import Forms
from noiviet.scoring.wer.lattices.phrases import LETTER, PhraseTable, forms_of, listed
from noiviet.scoring.wer.lattices.units import Units

LANGUAGES = ("vi", "pl", "en", "de", "fr", "es")
FOLDER = Path(__file__).parents[1] / "languages"

_SCALES = frozenset(10**zeros for zeros in range(2, 25))


class Role(Enum):
    CARDINAL = auto()
    ORDINAL = auto()
    DENOMINATOR = auto()
    PLURAL_SCALE = auto()  # `millions` is a number only after a count


@dataclass(frozen=True, slots=True)
class NumberWord:
    value: int
    role: Role


class Language:
    def __init__(self, code: str, data: dict[str, Any]) -> None:
        def words(field: str) -> list[str]:
            return forms_of(data[field])

        def phrases(field: str) -> PhraseTable[None]:
            return listed(words(field), in_compounds=data["compounds"])

        self.code = code
        self.respell: Callable[[str], str] = vietnamese.with_short_i if code == "vi" else str
        cldr = Cldr(None if code == "vi" else code)  # its units and currencies are in the lexicons
        self.decimal_mark: str = data["decimal_mark"]
        self.apostrophe_joins: bool = data["apostrophe_joins"]
        self.word = re.compile(rf"{LETTER}+(?:'{LETTER}+)*" if self.apostrophe_joins else f"{LETTER}+")
        self.numerals = PhraseTable(_numerals(data), in_compounds=data["compounds"])
        self.rooms = {int(value): room for value, room in data["rooms"].items()}
        self.joiner = phrases("joiner")
        self.joins_tens: bool = data["joins_tens"]
        self.joins_only: list[int] = data["joins_only"]
        self.chains_ordinals: bool = data["chains_ordinals"]
        self.counts_hundreds: bool = data["counts_hundreds"]
        self.pairs_years: bool = data["pairs_years"]
        self.ambiguous = frozenset(words("ambiguous"))
        self.articles = listed(words("articles"))
        self.fillers = listed(words("fillers"))
        self.repeats = PhraseTable(_by_word(data["repeats"]))
        self.point = listed(words("point"))
        self.half = listed(words("half"))
        self.and_half = phrases("and_half")
        self.one_and_half = phrases("one_and_half")
        self.fraction_joiner = listed(words("fraction_joiner"))
        self.scales = PhraseTable(_scales(self.numerals.meanings) | _by_word(data["written_scales"]))
        self.neighbours = frozenset(words("neighbours"))
        self.clock_words = frozenset(words("clock_words"))
        self.clock_links = frozenset(words("clock_links"))
        self.fractions_before = words("before_hour")
        self.fractions_after = words("after_hour") + words("and_half")
        self.day_parts = frozenset(forms_of(", ".join(data["day_parts"])))
        self.plain_units = frozenset(words("plain_units"))
        self.month_words = frozenset(words("month_words"))
        self.bar_words = frozenset(words("bar_words"))
        self.date_links = frozenset(words("date_links"))
        self.foreign_thousands: bool = data["foreign_thousands"]
        self.cued = PhraseTable(_by_word(data["cued"]))
        self.long_series = frozenset(words("long_series"))
        self.cues = frozenset(words("cues")) | self.long_series
        self.doubtful_romans = frozenset(words("doubtful_romans"))
        self.ordinal_suffix = re.compile(rf"(?:{data['ordinal_suffix']})(?!{LETTER})")
        self.bare_ordinal = re.compile(data["bare_ordinal"])
        self.symbols = {symbol: _wordings(self.respell(names)) for symbol, names in data["symbols"].items()}
        self._spelled: dict[str, str] = data["spelled"]
        self.units = Units(data, self.scales.meanings, cldr)
        self.forms = Forms(data, self.units, cldr, self.respell)
        said = [*data["symbols"].values(), *self._spelled.values(), *self.units.spoken.meanings]
        said += [*data["decades"], *data["hour_names"].values()]
        said += [template for form in data["forms"] for template in form["say"]]
        self.sayable = frozenset(self.word.findall(self.respell(" ".join(said))))
        self.spelled = Memo(self._names_in_codes)
        self._numbers = (self.numerals, self.half, self.one_and_half, self.cued)
        self.is_number = Memo(self._is_number)
        self.begins_number = Memo(self._begins_number)

    def _names_in_codes(self, letters: str) -> list[Wording]:
        """How a letter or a word can be said inside a code."""
        listed_names = vietnamese.code_words().get(letters, "") if self.code == "vi" else ""
        return _wordings(self.respell(f"{self._spelled.get(letters, '')}, {listed_names}"))

    def _is_number(self, word: str) -> bool:
        return (self.code == "vi" and word in known.EVERY) or any(each.at(word, 0) for each in self._numbers)

    def _begins_number(self, word: str) -> bool:
        tables = (*self._numbers, self.scales, self.articles, self.fillers, self.repeats, self.point)
        return self.is_number[word] or any(table.begins_with(word) for table in tables)


@cache
def language(code: str) -> Language:
    if code not in LANGUAGES:
        raise NoivietError(f"cannot normalize language {code!r}; choose from {', '.join(LANGUAGES)}")
    data = _merged(_read("common"), _read(code))
    return Language(code, _merged(vietnamese.tables(), data, joining=True) if code == "vi" else data)


def _read(name: str) -> dict[str, Any]:
    """A data file, with each `+name` replaced by that set of endings."""
    text = (FOLDER / f"{name}.toml").read_text(encoding="utf-8")
    data = tomllib.loads(text)
    for field in ("cardinals", "ordinals", "denominators", "units", "short_forms"):
        for key, notation in data.get(field, {}).items():
            data[field][key] = re.sub(r"\+(\w+)", lambda name: f"{{{data['endings'][name[1]]}}}", notation)
    return data


def _merged(base: dict[str, Any], own: dict[str, Any], *, joining: bool = False) -> dict[str, Any]:
    """Tables are merged and lists joined. Other values are replaced, or joined if `joining`."""
    merged = base | own
    for key in base.keys() & own.keys():
        if isinstance(own[key], dict):
            merged[key] = _merged(base[key], own[key], joining=joining)
        elif isinstance(own[key], list):
            merged[key] = own[key] + base[key]
        elif joining:
            merged[key] = f"{base[key]}, {own[key]}"
    return merged


def _by_word(table: dict[str, str]) -> dict[str, int]:
    return {word: int(value) for value, notation in table.items() for word in forms_of(notation)}


def _wordings(notation: str) -> list[Wording]:
    return [tuple((word,) for word in name.split()) for name in forms_of(notation)]


def _numerals(data: dict[str, Any]) -> dict[str, list[NumberWord]]:
    tables = {role: _by_word(data[f"{role.name.lower()}s"]) for role in Role}
    if joiner := data["units_first"]:
        units = {word: value for word, value in tables[Role.CARDINAL].items() if 0 < value < 10}
        for table in tables.values():
            table |= {
                gap.join((unit, joiner, word)): tens + value
                for word, tens in table.items()
                if 20 <= tens < 100
                for unit, value in units.items()
                for gap in ("", " ")
            }
    if joiner := data["units_last"]:
        all_tens = {word: value for word, value in tables[Role.CARDINAL].items() if 30 <= value < 100}
        for table in (tables[Role.CARDINAL], tables[Role.DENOMINATOR]):
            table |= {
                word + joiner + unit: tens + value
                for unit, value in table.items()
                if 0 < value < 10
                for word, tens in all_tens.items()
            }
    numerals = defaultdict(list)
    for role, table in tables.items():
        for word, value in table.items():
            numerals[word].append(NumberWord(value, role))
    return numerals


def is_scale(value: int) -> bool:
    return value in _SCALES


def _scales(numerals: dict[str, list[NumberWord]]) -> dict[str, int]:
    return {
        form: word.value
        for form, words in numerals.items()
        for word in words
        if word.value > 100 and is_scale(word.value) and word.role in (Role.CARDINAL, Role.PLURAL_SCALE)
    }
