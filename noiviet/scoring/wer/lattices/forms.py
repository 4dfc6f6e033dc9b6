"""Written forms that are not said in the order or the words of their parts: dates, times and prices."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from noiviet.normalizers.text import dates, romans
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.memo import Memo
from noiviet.scoring.wer.lattices.cldr import Cldr
from noiviet.scoring.wer.lattices.edge import ORDINAL, Edge, Slot, Wording, only
from noiviet.scoring.wer.lattices.phrases import LETTER, forms_of
from noiviet.scoring.wer.lattices.units import Units, any_of
from noiviet.scoring.wer.lattices.wordings import Wordings

_FIELDS = {"d": dates.DAY, "m": dates.MONTH, "h": dates.HOUR}
_FIELD = re.compile(r"\{([a-z][a-z_]*)((?:\.\w+)*)\}")
_WHOLE = rf"(?!(?<=\d)[.,:/]?\d)(?!(?<={LETTER}){LETTER})"
_DECIMAL = re.compile(r"\d+\.\d+")
_HOUR = re.compile(r"\{h(\.ordinal)?\}")
_ON_THE_DIAL = re.compile(r"\.(?:twelve|next)\b")
_LONGEST_CUE = 16


@dataclass(frozen=True, slots=True)
class Form:
    pattern: re.Pattern[str]
    templates: list[list[str]]
    after: re.Pattern[str] | None
    is_usual: bool
    is_loose: bool
    is_clock: bool
    before_day_part: list[list[str]]  # a clock's templates, with its hour as on a dial too


class Forms:
    def __init__(self, data: dict[str, Any], units: Units, cldr: Cldr, respell: Callable[[str], str]) -> None:
        self._units = units
        self._respell = respell
        self._names = {kind: [forms_of(names) for names in data[kind]] for kind in ("months", "decades")}
        self._hour_names = {int(hour): forms_of(names) for hour, names in data["hour_names"].items()}
        self._day_parts = [_day_parts(data["day_parts"], hour) for hour in range(24)]
        months = {name: month for month, names in enumerate(self._names["months"], 1) for name in names}
        short = _short_months(months, cldr)
        self.months = {name: str(month) for name, month in (months | short).items()}
        self.openers = self.months.keys() | forms_of(data["openers"])
        self._fields = _FIELDS | data["fields"] | {"currency": units.currency, "unit": units.symbol}
        self._fields |= {"month": any_of(self.months), "short_month": any_of(short)}
        self._all = [self._form(form) for form in data["forms"]]
        self._usual = [form for form in self._all if form.is_usual]
        self._slots: Memo[tuple[str, ...], Slot] = Memo(self._filled)

    def usual(self, text: str, at: int) -> Edge | None:
        """The first template of the first usual form that fits, without its optional words."""
        for form, match in _matches(self._usual, text, at):
            slots = [self._slot(slot, match) for slot in form.templates[0] if not slot.endswith("?")]
            return Edge(match.end(), only(*[slot[0] for slot in slots]), is_written=True)
        return None

    def edges(self, text: str, at: int) -> Iterator[Edge]:
        for form, match in _matches(self._all, text, at):
            for template in form.templates:
                slots = tuple([self._slot(slot, match) for slot in template])
                yield Edge(match.end(), slots, is_written=True, is_loose=_is_loose(form, template, match))
            for template in form.before_day_part:
                slots, is_loose = (
                    tuple([self._slot(slot, match) for slot in template]),
                    _is_loose(form, [], match),
                )
                for part in self._day_parts[int(match["h"]) % 24]:
                    yield Edge(match.end(), slots + part, is_written=True, is_loose=is_loose)

    def _form(self, entry: dict[str, Any]) -> Form:
        is_clock = "{h}" in entry["match"]
        return Form(
            pattern=re.compile(f"(?:{self._with_groups(entry['match'])}){_WHOLE}"),
            templates=[template.split() for template in entry["say"]],
            after=re.compile(rf"(?<!\w)(?:{entry['after']}) ?$") if "after" in entry else None,
            is_usual=entry.get("usual", False),
            is_loose=entry.get("loose", False),
            is_clock=is_clock,
            before_day_part=[
                _HOUR.sub(r"\g<0>|{h.twelve\1}", say).split() for say in entry["say"] if is_clock
            ],
        )

    def _with_groups(self, pattern: str) -> str:
        return _FIELD.sub(
            lambda field: f"(?P<{field[1]}>{self._with_groups(self._fields[field[1]])})", pattern
        )

    def _slot(self, notation: str, match: re.Match[str]) -> Slot:
        return self._slots[notation, *[match[name] for name in _fields_of(notation)]]

    def _filled(self, key: tuple[str, ...]) -> Slot:
        """A slot's tokens, from its notation and the text of each field in it."""
        notation, *texts = key
        found = dict(zip(_fields_of(notation), texts, strict=True))
        options = notation.removesuffix("?").split("|")
        tokens = dict.fromkeys(token for option in options for token in self._option(option, found))
        return (*tokens, "") if notation.endswith("?") else tuple(tokens)

    def _option(self, option: str, found: dict[str, str]) -> list[str]:
        if option[0] == "<":
            return [self._units.tokens[option[1:-1]]]
        if not (field := _FIELD.search(option)):
            return [option]
        values = self._values(field[1], found[field[1]])
        for step in field[2].split(".")[1:]:
            values = [changed for value in values for changed in self._changed(value, step)]
        return [option.replace(field[0], value) for value in values]

    def _values(self, name: str, found: str) -> list[str]:
        if name in ("month", "short_month"):
            return [self.months[found]]
        if name == "roman":
            return [str(month)] if 0 < (month := romans.value(found)) <= 12 else []
        if name in ("currency", "unit", "word"):
            return [*self._units.named(found), self._respell(found), found.removesuffix("s")]
        digits = re.sub(r"\D", "", found)
        if name == "cents":
            digits = digits.ljust(2, "0")
        if len(digits) == 2 and digits[0] == "0":
            return [digits[1], digits]
        return [digits]

    def _changed(self, value: str, step: str) -> list[str]:
        number = int(value)
        match step:
            case "ordinal":
                return [f"{number}{ORDINAL}"]
            case "name":
                return self._names["months"][number - 1]
            case "decade":
                return self._names["decades"][number // 10]
            case "padded":
                return [f"{number:02}"]
            case "full":
                return [value, f"19{value}", f"20{value}"] if len(value) == 2 else [value]
            case "twelve":
                return [str((number - 1) % 12 + 1)]
            case "next":
                return [str(number + 1), str(number % 12 + 1), str((number + 1) % 24)]
            case "named":
                return self._hour_names.get(number % 24, [])
            case "next_named":
                return self._hour_names.get((number + 1) % 24, [])
            case "left":
                return [str(60 - number)]
            case "from_half":
                return [str(abs(30 - number))]
            case "after_unit":
                return [value, *known.names_of(number, known.NEXT_PLACE)]  # ba cân mốt
            case "tenths":
                return [value.rstrip("0")] if len(value) == 2 and number >= 10 else []
        raise ValueError(f"unknown step {step!r}")


def _day_parts(parts: dict[str, list[int]], hour: int) -> list[Wording]:
    names = [names for names, (first, last) in parts.items() if (hour - first) % 24 <= (last - first) % 24]
    return Wordings(()).of(forms_of(", ".join(names)))


def _short_months(months: dict[str, int], cldr: Cldr) -> dict[str, int]:
    """CLDR's, and the first three or four letters wherever they tell the month."""
    starts = {(name[:length], month) for name, month in months.items() for length in (3, 4)}
    counts = Counter(start for start, _ in starts)
    short = {start: month for start, month in starts if counts[start] == 1} | cldr.short_months()
    return {name: month for name, month in short.items() if name not in months}


@cache
def _fields_of(notation: str) -> list[str]:
    return [field[1] for field in _FIELD.finditer(notation)]


def _is_loose(form: Form, template: list[str], match: re.Match[str]) -> bool:
    # Half past three is 15:30 too, but 3:30 is not.
    is_after_noon = form.is_clock and not 0 < int(match["h"]) <= 12
    if is_after_noon and any(map(_ON_THE_DIAL.search, template)):
        return True
    # 8.30 may be said as a time, but beside 8 30 it is a decimal.
    return form.is_loose or (not form.is_usual and _DECIMAL.fullmatch(match[0]) is not None)


def _matches(forms: list[Form], text: str, at: int) -> Iterator[tuple[Form, re.Match[str]]]:
    if at > 1 and text[at - 1] in ".,:/" and text[at - 2].isdecimal():
        return
    for form in forms:
        match = form.pattern.match(text, at)
        if match and (not form.after or form.after.search(text, max(at - _LONGEST_CUE, 0), at)):
            yield form, match
