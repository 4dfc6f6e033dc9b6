import multiprocessing
import random
import re
import unicodedata
from concurrent.futures import ProcessPoolExecutor

import pyarrow as pa
import pytest
from num2words import num2words

from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.reading import every_reading, parse
from noiviet.normalizers.sentences.keys import key_hashes
from noiviet.normalizers.sentences.splitting import prepare
from noiviet.normalizers.speaking import speak, speak_lines
from noiviet.normalizers.speaking.grammars.number_words import cardinal
from noiviet.normalizers.speaking.verbalizer import verbalize
from noiviet.normalizers.text import columns, lexicon
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind
from noiviet.schemas.pair import Pair

UNIT_WORDS = {word for unit in lexicon.units().values() for name in unit.names for word in name.split()}


def is_sayable(word):
    """Talk has a unit's name as transcripts spell it, but never its symbol: `milimet`, and not `vnd`."""
    return is_syllable(word) or (word in UNIT_WORDS and word not in ("vnd", "vnđ", "usd"))


def cleaned(lines, seed=0):
    return prepare(columns.strings(lines), seed=seed, stand_ins=True)


def pairs_of(lines, seed):
    return [Pair.from_row(row) for row in verbalize(cleaned(lines).text, seed=seed).pairs.to_pylist()]


@pytest.mark.slow
def test_every_reading_of_every_class_parses_back_to_its_digits(number_phrases):
    lines = list(speak_lines(number_phrases, list_readings=True))
    spans = [span for line in lines for span in line.spans]
    dice = random.Random(0)
    wrong = [
        (span.written, reading)
        for span in spans
        for reading in dice.sample(span.readings, min(len(span.readings), 30))
        if not agrees(span.written, reading) or not all(map(is_sayable, reading.split(" ")))
    ]
    assert not wrong
    assert len({span.kind for span in spans} & SEMIOTIC_KINDS - {Kind.SYMBOL}) >= 15
    assert sum(bool(line.refusal) for line in lines) < len(lines) / 50


def test_number_words_agree_with_num2words_below_1000():
    for number in range(1000):
        expected = num2words(number, lang="vi")
        assert expected in every_reading(cardinal(number)), number


@pytest.mark.parametrize("seed", [None, 1])
def test_rows_keep_their_invariants(generated_lines, seed):
    pairs = pairs_of(generated_lines, seed)
    assert len(pairs) > 1000
    for pair in pairs:
        spoken, written = pair.spoken.split(" "), pair.written.split(" ")
        assert all(word.isalpha() and word == word.lower() for word in spoken)
        assert all(written) and unicodedata.is_normalized("NFC", pair.written + pair.spoken)
        tags, spoken_at, written_at = [], 0, 0
        for span in pair.spans:
            assert spoken[spoken_at : span.spoken_start] == written[written_at : span.written_start]
            assert spoken_at <= span.spoken_start < span.spoken_end and span.written_start < span.written_end
            tags += (
                [0] * (span.spoken_start - spoken_at) + [1] + [2] * (span.spoken_end - span.spoken_start - 1)
            )
            spoken_at, written_at = span.spoken_end, span.written_end
            said, shown = pair.sides(span)
            assert said != shown
            assert (span.kind is Kind.PLAIN) == (said == re.sub("[,.?!]$", "", shown).lower())
        assert spoken[spoken_at:] == written[written_at:] == []  # the last word has a mark
        assert pair.tags == tags


@pytest.mark.slow
def test_a_sentence_is_read_alike_in_any_company(generated_lines):
    """The other order gets a process of its own, or it would be told what was remembered from the first."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        backwards = fresh.submit(speak, generated_lines[::-1], seed=5)
        said = speak(generated_lines, seed=5)
        assert said == backwards.result()[::-1]
    assert [speak(line, seed=5) for line in generated_lines[:200]] == said[:200]


def test_the_seed_changes_readings_and_nothing_else(generated_lines):
    first, second = pairs_of(generated_lines, 1), pairs_of(generated_lines, 2)
    assert [pair.written for pair in first] == [pair.written for pair in second]
    assert sum(a.spoken != b.spoken for a, b in zip(first, second, strict=True)) > len(first) / 2


def test_one_speaker_says_a_whole_sentence():
    said = {speak("Có 1.105 hộ và 2.307 xe.", seed) for seed in range(200)}
    dialects = {frozenset(words.split()) & {"nghìn", "linh", "ngàn", "lẻ"} for words in said}
    assert dialects == {frozenset(words.split()) for words in ("nghìn linh", "nghìn lẻ", "ngàn lẻ")}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda line: unicodedata.normalize("NFD", line),
        lambda line: f"\ufeff{line}\r",
        lambda line: line.replace(" ", "\u00a0"),
        lambda line: line.replace(" ", " \u200b").replace("ân", "â\u00adn"),
        lambda line: line.replace("hoà", "hòa").replace(" ", " \t "),
    ],
)
def test_the_way_a_file_is_saved_changes_nothing(generated_lines, spoil):
    clean, spoiled = cleaned(generated_lines), cleaned([spoil(line) for line in generated_lines])
    assert spoiled.text.to_pylist() == clean.text.to_pylist()
    assert spoiled.line.tolist() == clean.line.tolist()


def test_initials_that_cleaning_joins_have_the_key_of_their_word():
    sentences = prepare(pa.array(["Người báo tin là bà N.V. T.", "Ảnh của T.V. N"]), seed=4, stand_ins=False)
    assert sentences.key_hash.tolist() == key_hashes(sentences.text, 4).tolist()


def test_the_key_is_the_lower_cased_letters_of_what_is_written(generated_lines):
    sentences = cleaned(generated_lines, seed=4)
    assert sentences.key_hash.tolist() == key_hashes(sentences.text, 4).tolist()
    same, alike, other = cleaned(
        ["Vàng lên 36 triệu.", "VÀNG lên, 37,5 triệu!", "Vàng xuống 36 triệu."]
    ).key_hash
    assert same == alike != other


@pytest.mark.slow
def test_any_text_is_read_or_refused():
    dice = random.Random(6)
    alphabet = [
        *"0123456789" * 3,
        *"aAđĐxXhmkIV.,:/-+%$°'\"()&@#=<>~_*  ",
        "ngày ",
        "km",
        "\u0301",
        "½",
        "İ",
        "ß",
        "٣",
    ]
    lines = ["".join(dice.choices(alphabet, k=dice.randint(1, 12))) for _ in range(20_000)]
    for line, said in zip(lines, speak_lines(lines, seed=1), strict=True):
        assert all(map(is_sayable, said.text.split())), line
        assert said.text or said.refusal or not any(map(str.isalnum, line)), line


@pytest.mark.slow
@pytest.mark.parametrize(
    "run", ["9", "1.", "-", ". ", "a", "(", "\u0301", "1 ", "1 - ", "A.", "U23 ", "5' ", "1 , "]
)
def test_long_runs_are_survived(run):
    (line,) = speak_lines([f"Có {run * 30_000} đây"])
    assert line.refusal or line.text.startswith("có")


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("abbreviations", 2),
        ("units", 2),
        *((name, 1) for name in ("symbols", "number_words", "address_parts")),
    ],
)
def test_lexicons_hold_only_legal_syllables(name, column):
    notations = [row[column] for row in lexicon.rows(name) if row[column : column + 1] and row[column]]
    words = {
        word
        for notation in notations
        for reading in every_reading(parse(notation))
        for word in reading.split()
    }
    assert words
    assert not [word for word in words if not is_syllable(word)]


def test_a_few_huge_words_among_many_small_ones_take_little_memory():
    lines = [*(f"Có {letter * 1_000_000} đây" for letter in "bcd"), "và " * 300_000]
    sentences = cleaned(lines)
    assert verbalize(sentences.text, seed=0).refusals.to_pylist() == [*["unknown_word"] * 3, "too_long"]
    assert sentences.text.nbytes < 2_000_000
