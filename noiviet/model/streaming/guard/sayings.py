"""The ways to say a word, an abbreviation, a unit or a symbol, by the project's lexicons."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

from noiviet.normalizers.foreign import is_known, respell
from noiviet.normalizers.numerals.patterns import Pattern, one_of, series
from noiviet.normalizers.reading import every_reading
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.characters import as_in_address, place_tones
from noiviet.normalizers.text.letters import Letter, alphabet, in_english
from noiviet.normalizers.text.syllables import is_syllable, split_tone

LONGEST_SYLLABLE = len("nghieng")

_LEXICONS = ("abbreviations", "symbols", "places", "divisors", "address_parts")
_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")


@lru_cache(1 << 14)
def of(form: str) -> Pattern:
    """As it is written, as a lexicon has it, letter by letter, or as a foreign word that is known."""
    lower = place_tones(form.lower())
    wordings = [lower, *listed(form)]
    if not _WORD.fullmatch(form):
        return phrases(*wordings)
    if not is_syllable(lower) and is_known(form) and (reading := respell(form)):
        wordings += every_reading(reading)
    wordings += lexicon.wordings("homographs").get(lower, [])
    if len(form) > 1 and (english := in_english(form)):
        wordings += every_reading(english)
    return one_of(phrases(*wordings), series(*map(_letter, split_tone(form.upper())[0])))


def in_address(piece: str) -> Pattern:
    """A mark by its name. Letters as one word, or as letter names and bare syllables, run together."""
    if not piece.isalpha():
        return phrases(*listed(piece))
    run = piece.lower()
    parts = end_to_end(range(len(run) + 1), LONGEST_SYLLABLE, partial(_address_part, run))
    return one_of(parts, of(piece), phrases(*listed(run)))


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


def _address_part(run: str, start: int, end: int) -> Pattern:
    part = run[start:end]

    def bare(words: Sequence[str], at: int) -> list[int]:
        return [at + 1 for word in words[at : at + 1] if as_in_address(word) == part]

    return one_of(bare, _letter(part.upper())) if len(part) == 1 else bare


@cache
def _letter(letter: str) -> Pattern:
    """An English name counts unless it is another letter's in Vietnamese: `a` is not R."""
    vietnamese = {name for names in alphabet().values() for name in (names.formal, names.everyday)}
    own = alphabet().get(letter, Letter())
    english = "" if own.english in vietnamese else own.english
    return phrases(letter.lower(), own.formal, own.everyday, english, *own.heard.split("|"))


def listed(form: str) -> list[str]:
    """What a unit, a symbol or an abbreviation stands for."""
    unit = lexicon.units().get(form)
    spellings = {form, unit.symbol} if unit else {form}
    found = [said for name in _LEXICONS for one in spellings for said in lexicon.wordings(name).get(one, ())]
    return [*found, *unit.names] if unit else found


@lru_cache(1 << 14)
def phrases(*wordings: str) -> Pattern:
    said = {tuple(wording.split()) for wording in wordings} - {()}
    lengths = {len(phrase) for phrase in said}
    return lambda words, at: [
        at + n for n in lengths if at + n <= len(words) and tuple(words[at : at + n]) in said
    ]
