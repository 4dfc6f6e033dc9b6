"""Amounts that a scale word multiplies: `2,5 tỷ`, `5k`, `half a million`."""

from collections.abc import Iterator

from noiviet.normalizers.text.figures import times
from noiviet.scoring.wer.lattices.edge import Number
from noiviet.scoring.wer.lattices.language import Language
from noiviet.scoring.wer.lattices.phrases import after_gap


def with_scales(text: str, count: Number, language: Language, above: int = 1) -> Iterator[Number]:
    """What a count comes to with each of the growing scales after it: 1,4 nghìn, 1,4 nghìn tỷ."""
    is_foreign = count.is_loose and text[count.end - 1].isdecimal()
    at, spellings = after_gap(text, count.end), language.units.written_in_any_case
    for end, scale in language.scales.at(text, at):
        if scale > above:
            # 5m is a length, unless a currency follows.
            is_unit = language.units.named(text[at:end]) and not spellings.at(text, after_gap(text, end))
            amount = Number(end, times(count.digits, scale), not (is_unit or is_foreign), is_loose=is_foreign)
            yield from with_scales(text, amount, language, scale)
            yield amount
