"""Rarer symbols and abbreviations beside numbers: μm, sq mi, SEK, BC, mln.

Many are also everyday words, so the usual reading leaves them as they are. Each only matches its names.
"""

from collections import defaultdict
from typing import Any

from noiviet.scoring.wer.lattices.cldr import Cldr
from noiviet.scoring.wer.lattices.phrases import PhraseTable, forms_of

_POWERS = {2: ("{}2", "sq {}", "sq. {}"), 3: ("{}3", "cu {}", "cu. {}")}
_SPELLED_OUT = {"b": "bit", "bit": "bit", "bar": "bar"}
_LENGTHS = ("mm", "cm", "dm", "m", "km", "μm", "nm", "in", "ft", "yd", "mi")


def short_forms(
    data: dict[str, Any], cldr: Cldr, listed: dict[str, list[str]]
) -> PhraseTable[list[list[str]]]:
    """Each lower-case spelling's meanings, each a list of names. `listed` has the names of common ones."""
    known = cldr.units()
    units = {
        symbol: names
        for symbol, names in known.items()
        # CLDR shortens days to days, which must not match day, and month to m, which people use for metres.
        if symbol.lower() not in names and (len(symbol) > 1 or symbol not in listed)
    }
    units |= {symbol: names + units.get(symbol, []) for symbol, names in listed.items()}
    for spellings, names in data["short_forms"].items():
        units |= {spelling: forms_of(names) + units.get(spelling, []) for spelling in forms_of(spellings)}

    units |= {symbol.replace(" ", ". "): names for symbol, names in units.items() if symbol.count(" ") == 1}
    units["B"] = known.get("byte", []) + units.get("B", [])

    for prefix, said in cldr.prefixes().items():
        for base in forms_of(data["prefixed"]):
            names = [said + name for name in units.get(base, []) + known.get(_SPELLED_OUT.get(base, ""), [])]
            units[prefix + base] = units.get(prefix + base, []) + names
    for exponent, spellings in _POWERS.items():
        patterns = cldr.powers(exponent)
        for base in units.keys() & _LENGTHS if patterns else ():
            names = [pattern.format(name) for pattern in patterns for name in units[base]]
            for spelling in spellings:
                units[spelling.format(base)] = units.get(spellings[0].format(base), []) + names

    links = ["", *forms_of(data["currency_links"])]
    for code, names in cldr.currency_codes().items():
        nouns = [name.split()[-1 if data["adjectives_lead"] else 0] for name in names if name]
        for spelling in (code, *forms_of(data["spellings"].get(code, ""))):
            units[spelling] = units.get(spelling, []) + [
                link + name for link in links for name in names + nouns
            ]

    meanings = defaultdict(list)
    for spelling, names in units.items():
        meanings[spelling.lower()].append(names)
    return PhraseTable(meanings)
