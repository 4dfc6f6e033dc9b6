"""Units and currencies. A unit's token is its commonest name, so that aligned lines read naturally."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from noiviet.normalizers.text.memo import Memo
from noiviet.scoring.wer.lattices.cldr import Cldr
from noiviet.scoring.wer.lattices.edge import Slot, Wording
from noiviet.scoring.wer.lattices.phrases import LETTER, PhraseTable, forms_of
from noiviet.scoring.wer.lattices.short_forms import short_forms
from noiviet.scoring.wer.lattices.wordings import Wordings

_CURRENCY_SIGNS = "$¢£¤¥֏؋৳฿៛" + "".join(map(chr, range(0x20A0, 0x20C1)))


def any_of(phrases: Iterable[str]) -> str:
    """A pattern that takes the longest of the phrases, and never part of a word."""
    options = "|".join(map(re.escape, sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))))
    return rf"(?:{options or '(?!)'})(?!(?<={LETTER}){LETTER})"


class Units:
    def __init__(self, data: dict[str, Any], scales: Mapping[str, int], cldr: Cldr) -> None:
        names = {unit: forms_of(notation) for unit, notation in data["units"].items()}
        codes = cldr.currency_codes()
        for code in filter(codes.__contains__, forms_of(data["currencies"])):
            names[code] = names.get(code, []) + codes[code]
        others = data["spellings"]
        spellings = {
            unit: [unicodedata.normalize("NFKC", form) for form in (unit, *forms_of(others.get(unit, "")))]
            for unit in names
        }
        unnamed = set(_CURRENCY_SIGNS).difference(*spellings.values())
        for sign in sorted(unnamed):  # it is its own name
            names[sign], spellings[sign] = [sign], [sign]
        money = names.keys() & unnamed.union(forms_of(data["currencies"]))
        self.tokens = {unit: names[unit][0].replace(" ", "_") for unit in names}
        self.money = frozenset(self.tokens[unit] for unit in money)
        for unit in money:
            names[unit] += [link + name for link in forms_of(data["currency_links"]) for name in names[unit]]
        self.written = self._table(spellings)
        self.written_in_any_case = self._table({unit: map(str.lower, spellings[unit]) for unit in names})
        self.spoken = self._table(names)
        listed = {spelling: names[unit] for unit in names for spelling in spellings[unit]}
        self.short_forms = short_forms(data, cldr, listed | _short_scales(data, scales))
        self._wordings = Wordings([*cldr.prefixes().values(), *_stems(cldr), *self.spoken.meanings])
        self.wordings: Memo[str, list[Wording]] = Memo(self._wordings_of)

        self.symbol = any_of(self.written_in_any_case.meanings)
        self.currency = any_of(form.lower() for unit in money for form in spellings[unit] + names[unit])
        signs = any_of(form for unit in money for form in spellings[unit] if _can_lead(form))
        figure = r"\d+(?:[.,]\d+| \d{3}(?!\d))*"
        scale = f"(?i:{any_of(scales)})"
        self._price = re.compile(
            rf"(?:\d|{scale})(?: {signs} | ?{signs}-)"  # this currency belongs to the amount before it
            rf"|(?<![\w$])(?P<sign>{signs}) ?(?P<amount>-?\.?{figure}(?:-{figure})?(?: ?{scale})?)"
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

    def _wordings_of(self, spelling: str) -> list[Wording]:
        meanings = self.short_forms.meanings.get(spelling.replace("-", " "), [])
        return [wording for names in meanings for wording in self._wordings.of(names)]

    def _table(self, phrases: dict[str, Any]) -> PhraseTable[Slot]:
        tokens: dict[str, dict[str, None]] = defaultdict(dict)
        for unit, forms in phrases.items():
            for form in forms:
                tokens[form][self.tokens[unit]] = None
        return PhraseTable({form: tuple(found) for form, found in tokens.items()})


def _short_scales(data: dict[str, Any], scales: Mapping[str, int]) -> dict[str, list[str]]:
    """kilka mln. A single letter is a scale only after a figure."""
    short = {form for notation in data["written_scales"].values() for form in forms_of(notation)}
    return {
        form: [name for name, value in scales.items() if value == scales[form] and name not in short]
        for form in sorted(short)
        if len(form) > 1
    }


def _stems(cldr: Cldr) -> list[str]:
    """Quadrat and Kubik."""
    return [pattern.format("").strip() for exponent in (2, 3) for pattern in cldr.powers(exponent)]


def _amount_first(price: re.Match[str]) -> str:
    if not price["sign"]:
        return price[0]
    gap = "" if price.string.startswith("-", price.end()) else " "  # or $5-$8 would end in minus eight
    return f"{price['amount']} {price['sign']}{gap}"


def _can_lead(spelling: str) -> bool:
    return not spelling.isalpha() or (spelling.isupper() and len(spelling) > 1)
