"""What Unicode's CLDR calls units, currencies and months, from the copy that Babel carries."""

import pickle
import re
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import Any

_PREFIXES = {"p": -12, "n": -9, "μ": -6, "u": -6, "m": -3, "c": -2, "d": -1, "h": 2, "k": 3}
_PREFIXES |= {"M": 6, "G": 9, "T": 12, "P": 15}
_NO_PART_OF_A_NAME = re.compile(r"\{0\}|\(.*\)")


class Cldr:
    """Names are in lower case, with every plural form. Without a language, it knows none."""

    def __init__(self, code: str | None) -> None:
        self._own = _load(code) if code else defaultdict(dict)
        # English symbols, and the international ones of the root, are written in every language.
        self._writers = [_load("root"), _load("en"), self._own] if code else []

    def units(self) -> dict[str, list[str]]:
        """The names of each symbol."""
        names: dict[str, list[str]] = defaultdict(list)
        for unit in self._own["unit_patterns"]:
            said = [_name(form) for form in _forms(_at(self._own, "unit_patterns", unit, "long"))]
            for writer in self._writers:
                for symbol in _forms(_at(writer, "unit_patterns", unit, "short")):
                    names[symbol.rstrip(".")] += said
        return names

    def currency_codes(self) -> dict[str, list[str]]:
        """The names of each code, the plural first."""
        return {
            code: [*map(_name, [*_forms(_at(self._own, "currency_names_plural", code))[::-1], name])]
            for code, name in self._own["currency_names"].items()
        }

    def prefixes(self) -> dict[str, str]:
        """The metric ones, by their symbols."""
        patterns = {symbol: self._compound(f"10p{power}") for symbol, power in _PREFIXES.items()}
        return {symbol: _name(found[0]) for symbol, found in patterns.items() if found}

    def powers(self, exponent: int) -> list[str]:
        """Patterns such as `square {0}`."""
        return [pattern.lower() for pattern in self._compound(f"power{exponent}")]

    def short_months(self) -> dict[str, int]:
        names = _at(self._own, "months", "format", "abbreviated")
        return {name.lower().rstrip("."): month for month, name in names.items()}

    def _compound(self, kind: str) -> list[str]:
        patterns: Any = _at(self._own, "compound_unit_patterns", kind, "long").values()
        return [form for each in patterns for form in (each.values() if isinstance(each, dict) else [each])]


def _load(locale: str) -> dict[str, Any]:
    """A locale's own data. Babel's `load` adds the root's, which has symbols in place of missing names."""
    from babel.localedata import resolve_locale_filename

    data: dict[str, Any] = pickle.loads(Path(resolve_locale_filename(locale)).read_bytes())
    return data


def _at(data: Any, *keys: str) -> dict[Any, str]:
    """A table under these keys. Where a locale has none of its own, Babel leaves nothing or an alias."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _forms(patterns: dict[str, str]) -> list[str]:
    """The words of each plural form."""
    texts = (_NO_PART_OF_A_NAME.sub("", text) for form, text in patterns.items() if form != "per")
    return [unicodedata.normalize("NFKC", text).replace("’", "'").strip() for text in texts]


def _name(text: str) -> str:
    return " ".join(_NO_PART_OF_A_NAME.sub("", text).lower().replace("-", " ").split())
