import random
import subprocess
import sys
from itertools import product

import pytest

from noiviet.normalizers.foreign import LONGEST_WORD, is_known, respell
from noiviet.normalizers.foreign.english import _entries, english_sounds, phones_of
from noiviet.normalizers.foreign.sounds import say
from noiviet.normalizers.foreign.whole_words import lexicon, read_by_rule
from noiviet.normalizers.reading import commonest, every_reading, parse
from noiviet.normalizers.text.syllables import is_syllable


def cases(text):
    return [tuple(case.strip().split(" ", 1)) for case in text.replace("\n", ";").split(";") if case.strip()]


def is_legal(words):
    return all(map(is_syllable, words.split(" ")))


ENGLISH = """
plastic pờ lát tích; direction đi rếch sừn; invisible in vi di bồ; gate ghết; newsweek niu uých
policy pô li xi; hobbit hóp bít; hunger hăng gơ; partners pát nơ; oregon o rê gơn; mckinley mắc kin li
"""
AS_SPELLED = """
ronaldo rô nan đô; gervonta giéc vôn ta; zielinski di ê lin xờ ki; narushige na ru si ghê
mogherini mô ghê ri ni; zhongwang chông oang; taedong tê đông; bordeaux bo đô; failaq phai lác
shinhan sin han; zhirkov gia cốp; oakwood ốc út; histamin hít ta min; erlam éc lam
"""
COMPOUNDS = """
streetfighter xờ trít phai tơ; vietsun việt sun; tindautu tin đầu tư; minhlong minh long
"""
WRITTEN = """
FPTFood ép pê tê phút; VTVplus vê tê vê pờ lớt; iHobbit ai hóp bít; McHobbit mắc hóp bít
K-Hobbit cây hóp bít; Hobbit's hóp bít; Hobbit’s hóp bít; O'Hobbit ô hóp bít; HOBBIT hóp bít
Cheonnan-su chơn nan su; U-crai-na u cờ rai na; Min-xcơ min xờ cơ; Gie-bếc-xi gie bếch xi
Privé pờ ri vê; Piłsudski pin xút xờ ki; Gutiérrez gu ti ê rét
Pắk pắc; Kbông cờ bông; Nuôl nuôn; Pơloong pơ loong; K'Hiếu cờ hiếu; H'Nãi hờ nãi; Dzũ dũ; Miê mi ê
lĩnhvực lĩnh vực; Hànôịmới hà nội mới; đipeptit đi pép tít; PhạmTổng phạm tổng; Nguyet nguyệt
"""


@pytest.mark.parametrize(("word", "said"), cases(ENGLISH + AS_SPELLED + COMPOUNDS))
def test_rules_read_a_word_without_its_lexicon_entry(word, said):
    assert commonest(read_by_rule(word)) == said


@pytest.mark.parametrize(("word", "said"), cases(WRITTEN))
def test_word_is_read_as_written(word, said):
    assert commonest(respell(word)) == said


def test_lexicon_comes_first_in_any_case():
    listed = parse(lexicon()["facebook"])
    assert respell("Facebook") == respell("FACEBOOK") == respell("FaceBook") == listed
    assert commonest(respell("Hobbit-Facebook")) == f"hóp bít {commonest(listed)}"


def test_a_run_of_capitals_keeps_to_one_alphabet():
    assert every_reading(respell("GHTHobbit")) == [
        "giê hát tê hóp bít",
        "gờ hờ tê hóp bít",
        "gi ếch ti hóp bít",
    ]


@pytest.mark.parametrize(
    "word",
    [
        *("đươc", "nguời", "viêc", "nghành", "Viêt", "Kêt", "ttỷ", "Vòngs", "xinhh", "duoc", "ko"),
        *("đếnhết", "viêclàm", "lưclượng"),  # two ways to cut it; missing tones
        *("Hobbit-đươc", "", "-", "'", "pvt", "Cty", "Трамп", "東京", "m²", "Hobbit--Hobbit", "Kanahoooo"),
        "ba" * LONGEST_WORD,
    ],
)
def test_doubtful_word_is_refused(word):
    assert respell(word) is None


def test_words_are_known_but_initialisms_are_not():
    assert all(map(is_known, ["VIDEO", "SAMSUNG", "hobbit", "Marriage"]))
    assert not any(map(is_known, ["IBM", "FBI", "CEO", "BLVD", "UBND", "zzzz", ""]))


def test_any_sounds_make_legal_syllables():
    onsets, glides = ["", *"bgjkNRsY", "tr"], ["", "w", "y"]
    vowels = [*"aăeêEioɔOơəuư", "aI", "eI", "OI", "aU", "iU", "oU"]
    for sounds in map("".join, product(onsets, glides, vowels, ["", *"klmnNprt", "rk"])):
        assert is_legal(say(sounds)), sounds


def test_dictionary_words_make_legal_syllables():
    for entry in random.Random(0).sample(_entries(), 5000):
        word = entry.split()[0]
        if (phones := phones_of(word)) and set(phones) & set("AEIOU"):
            assert is_legal(say(english_sounds(word, phones))), entry


def test_any_letters_are_refused_or_read_in_legal_syllables():
    rng = random.Random(0)
    letters = "abcdefghijklmnopqrstuvwxyz" + "aeiou" * 4 + "AEKMX-'éêắơđñßИ"
    words = ["".join(rng.choices(letters, k=rng.randint(1, 12))) for _ in range(8000)]
    said = {word: every_reading(reading) for word in words if (reading := respell(word)) is not None}
    assert len(said) > len(words) / 4
    assert [word for word, wordings in said.items() if not all(map(is_legal, wordings))] == []


def test_the_dictionarys_package_is_not_imported():
    script = (
        "import sys; from noiviet.normalizers.foreign import is_known;"
        "print(is_known('hobbit'), 'english2pinyin' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["True", "False"]
