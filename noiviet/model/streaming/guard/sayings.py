"""The ways to say a word, an abbreviation, a unit or a symbol, by the project's lexicons."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache

from noiviet.normalizers.foreign import is_known, respell
from noiviet.normalizers.foreign.vietnamese import without_marks
from noiviet.normalizers.numerals.patterns import Pattern, one_of, series
from noiviet.normalizers.reading import every_reading, parse
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.characters import place_tones
from noiviet.normalizers.text.letters import in_english
from noiviet.normalizers.text.syllables import is_syllable, split_tone

LONGEST_SYLLABLE = len("nghieng")

_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")


@lru_cache(1 << 14)
def of(form: str) -> Pattern:
    """As it is written, as a lexicon has it, letter by letter, or as a foreign word that is known."""
    lower = place_tones(form.lower())
    wordings = [lower, *listed(form)]
    if not _WORD.fullmatch(form):
        return _any_of(wordings)
    if not is_syllable(lower) and is_known(form) and (reading := respell(form)):
        wordings += every_reading(reading)
    if homograph := lexicon.readings("homographs").get(lower):
        wordings += every_reading(homograph)
    if len(form) > 1 and (english := in_english(form)):
        wordings += every_reading(english)
    return one_of(_any_of(wordings), series(*map(_letter, split_tone(form.upper())[0])))


def in_address(piece: str) -> Pattern:
    """A mark by its name. Letters as one word, or as letter names and bare syllables, run together."""
    if not piece.isalpha():
        return _any_of(listed(piece))
    run = piece.lower()
    in_parts = end_to_end(
        range(len(run) + 1), LONGEST_SYLLABLE, lambda start, end: _address_part(run[start:end])
    )
    return one_of(in_parts, of(piece), _any_of(listed(run)))


def end_to_end(cuts: Sequence[int], reach: int, said: Callable[[int, int], Pattern]) -> Pattern:
    """A text in parts, each of which runs from one of the cuts to one of the next `reach`."""

    def ends(words: Sequence[str], at: int) -> set[int]:
        reached: list[set[int]] = [{at}, *(set() for _ in cuts[1:])]
        for first, places in enumerate(reached):
            for last in range(first + 1, min(first + reach + 1, len(cuts))) if places else ():
                part = said(cuts[first], cuts[last])
                reached[last].update(end for place in places for end in part(words, place))
        return reached[-1]

    return ends


@cache
def phrases(notation: str) -> Pattern:
    """Any of the phrases that `|` parts."""
    return _any_of(notation.split("|"))


def _address_part(part: str) -> Pattern:
    def bare(words: Sequence[str], at: int) -> list[int]:
        return [at + 1 for word in words[at : at + 1] if without_marks(word).replace("đ", "d") == part]

    return one_of(bare, _letter(part.upper())) if len(part) == 1 else bare


@cache
def _letter(letter: str) -> Pattern:
    """An English name counts unless it is another letter's in Vietnamese: `a` is not R."""
    names = {row[0]: row[1:] for row in lexicon.rows("letters")}
    vietnamese = {name for formal, homely, *_ in names.values() for name in (formal, homely)}
    own = names.get(letter, [])
    english = [name for name in own[2:] if name not in vietnamese]
    others = dict(lexicon.rows("writing/letter_names")).get(letter, "").split("|")
    return _any_of([letter.lower(), *own[:2], *english, *others])


def listed(form: str) -> list[str]:
    """What a unit, a symbol or an abbreviation stands for."""
    unit = lexicon.units().get(form)
    notations = _notations().get(form, []) + (_notations().get(unit.symbol, []) if unit else [])
    readings = [*map(parse, notations), *([unit.reading] if unit else [])]
    return [said for reading in readings for said in every_reading(reading)]


@cache
def _notations() -> dict[str, list[str]]:
    rows = [[row[0], row[2]] for row in lexicon.rows("abbreviations") if row[1] in ("expand", "word")]
    for name in ("symbols", "places", "divisors", "address_parts", "writing/unit_names"):
        rows += lexicon.rows(name)
    found: dict[str, list[str]] = {}
    for written, notation, *_ in rows:
        found.setdefault(written, []).append(notation)
    return found


def _any_of(wordings: Iterable[str]) -> Pattern:
    known = {tuple(wording.split()) for wording in wordings} - {()}
    lengths = {len(phrase) for phrase in known}
    return lambda words, at: [
        at + n for n in lengths if at + n <= len(words) and tuple(words[at : at + n]) in known
    ]
