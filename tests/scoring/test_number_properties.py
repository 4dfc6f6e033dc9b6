"""Numbers against the words that num2words, an independent library, gives them."""

import random

import pytest
from num2words import num2words

from noiviet.scoring import score
from noiviet.scoring.wer.lattices.transcript import normalizer

pytestmark = pytest.mark.slow

LANGUAGES = ["vi", "pl", "en", "de", "fr", "es"]
ORDINAL_SUFFIXES = {"pl": ".", "de": ".", "fr": "e", "es": "º"}


def numbers(lang, count=400):
    """Every small number, and larger ones with many zeros. num2words errs in Vietnamese from 1,000 up."""
    if lang == "vi":
        return list(range(1000))
    draw = random.Random(lang)
    larger = (
        int(draw.choice("123456789") + "".join(draw.choices("0000112345678901", k=draw.randint(2, 11))))
        for _ in range(count)
    )
    return [*range(130), *larger]


def near_misses(number):
    digits = str(number)
    slips = [digits[::-1], digits + "0", digits[:-1], digits.replace("0", "", 1), f"{digits[0]}0{digits[1:]}"]
    return {int(slip) for slip in slips if slip} - {number} | {number + 1, -number - 1}


def wrong(pairs, lang):
    written, spoken = zip(*pairs, strict=True)
    return [
        pair
        for pair, errors in zip(pairs, score(written, spoken, lang=lang).line_errors, strict=True)
        if errors
    ]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_number_and_its_words_normalize_alike(lang):
    pairs = [(str(number), num2words(number, lang=lang)) for number in numbers(lang)]
    assert wrong(pairs, lang) == []
    # Lone words such as `không` and `un` stay words, and match their digit only when it faces them.
    forms = [(digits, normalizer(lang).transcript(words).normalized) for digits, words in pairs]
    assert [(digits, form) for digits, form in forms if digits != form and len(digits) > 1] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_reading_never_matches_another_value(lang):
    pairs = [
        (str(miss), num2words(number, lang=lang))
        for number in numbers(lang, 150)
        for miss in near_misses(number)
    ]
    assert set(pairs) - set(wrong(pairs, lang)) == set()


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_ordinals(lang):
    def written(number):
        return f"{number}{ORDINAL_SUFFIXES[lang]}" if lang != "en" else num2words(number, to="ordinal_num")

    # num2words misspells quatre-vingtième and deux centième.
    spoken = {
        number: num2words(number, lang=lang, to="ordinal").replace("tsième", "tième")
        for number in range(1, 330)
    }
    assert wrong([(written(number), words) for number, words in spoken.items()], lang) == []
    misses = [(written(number + 1), words) for number, words in spoken.items()]
    assert wrong(misses, lang) == misses


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_years_and_decimals(lang):
    years = [
        (str(year), num2words(year, lang=lang, to="cardinal" if lang == "pl" else "year"))
        for year in range(1490, 2100, 3)
    ]
    draw = random.Random(1)
    values = [
        f"{draw.randint(0, 300)}.{draw.choice(['', '0'])}{draw.randint(0, 9)}{draw.randint(1, 9)}"
        for _ in range(150)
    ]
    mark = "." if lang == "en" else ","
    decimals = [(value.replace(".", mark), num2words(float(value), lang=lang)) for value in values]
    assert wrong(years + decimals, lang) == []
    shifted = [(written.replace(mark, f"{mark}0"), spoken) for written, spoken in decimals]
    assert wrong(shifted, lang) == shifted
