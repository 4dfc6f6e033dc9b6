"""Units and currencies. A unit's token is its commonest name, so that aligned lines read naturally."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from noiviet.scoring.wer.lattices.edge import Slot
from noiviet.scoring.wer.lattices.phrases import LETTER, PhraseTable, forms_of

_LAST_CURRENCY_SIGN = 0x1ECB0


def any_of(phrases: Iterable[str]) -> str:
    """A pattern that takes the longest of the phrases, and never part of a word."""
    options = "|".join(map(re.escape, sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))))
    return rf"(?:{options or '(?!)'})(?!(?<={LETTER}){LETTER})"


class Units:
    def __init__(self, data: dict[str, Any], scales: Iterable[str]) -> None:
        names = {unit: forms_of(notation) for unit, notation in data["units"].items()}
        others = data["spellings"]
        spellings = {
            unit: [unicodedata.normalize("NFKC", form) for form in (unit, *forms_of(others.get(unit, "")))]
            for unit in names
        }
        unnamed = _currency_signs().difference(*spellings.values())
        for sign in sorted(unnamed):  # it is its own name
            names[sign], spellings[sign] = [sign], [sign]
        money = names.keys() & unnamed.union(forms_of(data["currencies"]))
        self.tokens = {unit: names[unit][0].replace(" ", "_") for unit in names}
        self.money = frozenset(self.tokens[unit] for unit in money)
        for unit in money:
            names[unit] += [link + name for link in forms_of(data["currency_links"]) for name in names[unit]]
        self.written = self._table(spellings)
        self.written_in_any_case = self._table({unit: map(str.lower, spellings[unit]) for unit in names})
        self.wordings: dict[str, list[tuple[Slot, ...]]] = defaultdict(list)
        for unit, token in self.tokens.items():
            self.wordings[token] += _by_length(names[unit])
        self.spoken = self._table(names)

        self.currency = any_of(form.lower() for unit in money for form in spellings[unit] + names[unit])
        signs = any_of(form for unit in money for form in spellings[unit] if _can_lead(form))
        figure = r"\d+(?:[.,]\d+| \d{3}(?!\d))*"
        scale = f"(?i:{any_of(scales)})"
        self._price = re.compile(
            rf"(?:\d|{scale}) {signs} "  # this currency belongs to the amount before it
            rf"|(?<![\w$])(?P<sign>{signs}) ?(?P<amount>-?{figure}(?:-{figure})?(?: ?{scale})?)"
        )
        self._has_sign = re.compile(signs).search

    def with_currency_last(self, text: str) -> str:
        """`$5 million` as `5 million $`, the order in which it is said."""
        if not self._has_sign(text):
            return text
        return " ".join(self._price.sub(_amount_first, text).split())

    def named(self, phrase: str) -> Slot:
        """The tokens of a lower-case spelling or name."""
        return self.written_in_any_case.meanings.get(phrase, ()) + self.spoken.meanings.get(phrase, ())

    def _table(self, phrases: dict[str, Any]) -> PhraseTable[Slot]:
        tokens: dict[str, dict[str, None]] = defaultdict(dict)
        for unit, forms in phrases.items():
            for form in forms:
                tokens[form][self.tokens[unit]] = None
        return PhraseTable({form: tuple(found) for form, found in tokens.items()})


def _currency_signs() -> set[str]:
    signs = (sign for sign in map(chr, range(_LAST_CURRENCY_SIGN + 1)) if unicodedata.category(sign) == "Sc")
    return {sign for sign in signs if unicodedata.is_normalized("NFKC", sign)}


def _by_length(names: list[str]) -> list[tuple[Slot, ...]]:
    """Names as slots of words. Those of one length share their slots, which keeps inflections few."""
    groups = defaultdict(list)
    for name in names:
        words = re.findall(r"\w+", name) or [name]
        groups[len(words)].append(words)
    return [
        tuple(tuple(dict.fromkeys(slot)) for slot in zip(*group, strict=True)) for group in groups.values()
    ]


def _amount_first(price: re.Match[str]) -> str:
    return f"{price['amount']} {price['sign']} " if price["sign"] else price[0]


def _can_lead(spelling: str) -> bool:
    return not spelling.isalpha() or (spelling.isupper() and len(spelling) > 1)
