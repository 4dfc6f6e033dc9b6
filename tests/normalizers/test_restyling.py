import random
import re
from collections import defaultdict
from functools import partial

import pytest

from noiviet import Style, write
from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.restyling import in_style, writings
from noiviet.normalizers.sentences.keys import text_key
from noiviet.normalizers.speaking.verbalizer import verbalize
from noiviet.normalizers.style.abbreviations import common
from noiviet.normalizers.templates.saying import generate
from noiviet.normalizers.text import columns
from noiviet.normalizers.user_words import UserWords
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS
from noiviet.schemas.pair import Pair

# Between them, they have every value of every key.
STYLES = {
    "default": Style(),
    "figures": Style(
        time="8:30", date="02/09/1945", number="1,234.5", large="2.500.000", small_numbers="digits"
    ),
    "words": Style(
        time="8 giờ 30",
        date="2 tháng 9 năm 1945",
        number="1 234,5",
        range="10 đến 20",
        units="words",
        abbreviations="none",
    ),
    "dashes": Style(date="2-9-1945", number="1234,5"),
}
# A style, the ways in which sources write something, and what all of them become.
CASES = """
default | lúc 19:30; lúc 19g30; lúc 19h30                       | lúc 19h30
default | ngày 05-03-2021; ngày 5.3.2021; ngày 5 tháng 3 năm 2021 | ngày 5/3/2021
default | có 1,250,000 chiếc; có 1.250.000 chiếc                | có 1.250.000 chiếc
default | có 5000 người; có 5.000 người                         | có 5.000 người
default | dài 12.5km; dài 12,5 km                               | dài 12,5 km
default | tăng 15 phần trăm; tăng 15%                           | tăng 15%
default | mất từ 10 đến 20 ngày; mất từ 10 - 20 ngày            | mất từ 10-20 ngày
default | giá 50.000đ; giá 50.000 đồng                          | giá 50.000 đồng
default | giá $200; giá 200 USD                                 | giá 200 USD
default | gọi số 0912.345.678; gọi số 0912 345 678              | gọi số 0912345678
default | có 02 con chó; có hai con chó                         | có hai con chó
default | có hai mươi lăm con gà                                | có hai mươi lăm con gà
default | theo nghị định 46/2016/NĐ-CP                          | theo nghị định 46/2016/NĐ-CP
default | anh Nam, SN 1990; anh Nam, sinh năm 1990              | anh Nam, sinh năm 1990
default | với PV của báo                                        | với phóng viên của báo
default | Sở GTVT                                               | Sở Giao thông vận tải
default | ngành GTVT                                            | ngành giao thông vận tải
default | TS. An ở Q.1, TP. Huế                                 | tiến sĩ An ở quận 1, thành phố Huế
default | GDP của Facebook                                      | GDP của Facebook
default | HĐND tỉnh; Hội đồng Nhân dân tỉnh                     | HĐND tỉnh
figures | lúc 7g15 ngày 2.9.2020                                | lúc 7:15 ngày 02/09/2020
figures | giá 2,5 triệu đồng; giá 2.500.000đ                    | giá 2,500,000 đồng
figures | có 02 con chó                                         | có 2 con chó
words   | lúc 7g15 ngày 2.9.2020                                | lúc 7 giờ 15 ngày 2 tháng 9 năm 2020
words   | tăng 10-20%                                           | tăng 10 đến 20 phần trăm
words   | UBND xã ở TP.HCM                                      | Ủy ban nhân dân xã ở thành phố Hồ Chí Minh
dashes  | có 5.000 người vào ngày 2/9/2020                      | có 5000 người vào ngày 2-9-2020
"""
ROWS = [[cell.strip() for cell in row.split("|")] for row in CASES.strip().splitlines()]


def sentence(phrase):
    return f"Người dân kể {phrase} rồi."


def pairs_of(sentences, style, seed=None):
    made = verbalize(columns.strings(sentences), seed=seed, restyle=partial(in_style, style=style))
    return [Pair.from_row(row) for row in made.pairs.to_pylist()]


def restyled(phrases, style):
    return [pair.written for pair in pairs_of(list(map(sentence, phrases)), style)]


def numbers_in(pairs):
    """Each as its spoken words, its writing and its kind."""
    for pair in pairs:
        for span in (span for span in pair.spans if span.kind in SEMIOTIC_KINDS):
            spoken, written = pair.sides(span)
            yield spoken, written.rstrip(MARKS), span.kind


@pytest.fixture(scope="module")
def sentences(number_phrases):
    return list(map(sentence, number_phrases[::8]))


@pytest.fixture(scope="module")
def as_written(sentences):
    return pairs_of(sentences, None, seed=1)


@pytest.fixture(scope="module", params=STYLES)
def styled(request, sentences):
    return pairs_of(sentences, STYLES[request.param], seed=1)


@pytest.mark.parametrize(("style", "sources", "expected"), ROWS)
def test_all_writings_become_one(style, sources, expected):
    phrases = sources.split("; ")
    assert restyled(phrases, STYLES[style]) == [sentence(expected)] * len(phrases)


@pytest.mark.parametrize("phrase", ["trận đánh vào tháng 4 năm 645", "việc khám 2 năm/1 lần"])
def test_a_new_writing_reads_back_as_its_words(phrase):
    for spoken, written, _ in numbers_in(pairs_of([sentence(phrase)], Style())):
        assert agrees(written, spoken)


def test_the_common_abbreviations_are_always_short():
    shorts = list(common().values())
    assert restyled([*shorts, *common()], Style()) == list(map(sentence, shorts)) * 2


def test_an_abbreviation_that_opens_a_sentence_keeps_its_capital():
    [pair] = pairs_of(["PV đã đến xã từ sáng sớm."], Style())
    assert pair.written == "Phóng viên đã đến xã từ sáng sớm."


@pytest.mark.parametrize("style", STYLES)
def test_an_expiry_stays_as_the_card_has_it(style):
    settings = {"seed": 0, "user_words": UserWords(), "stand_ins": True, "style": STYLES[style]}
    made = generate(["Thẻ hết hạn {expiry} nhé."] * 20, range(20), **settings)
    assert all(re.search(r" \d\d/\d\d ", text) for text in made.pairs["written"].to_pylist())


@pytest.mark.parametrize("style", STYLES)
def test_the_rules_write_an_expiry_alike_in_every_style(style):
    assert write("thẻ hết hạn không năm trên hai tám", style=STYLES[style]) == "thẻ hết hạn 05/28"


def test_as_written_keeps_the_text():
    phrases = [phrase for _, sources, _ in ROWS for phrase in sources.split("; ")]
    assert restyled(phrases, None) == list(map(sentence, phrases))


def test_the_spoken_side_and_the_key_never_change(as_written, styled):
    assert sum(ours.written != theirs.written for ours, theirs in zip(styled, as_written, strict=True)) > 100
    assert [pair.spoken for pair in styled] == [pair.spoken for pair in as_written]
    assert [text_key(pair.written) for pair in styled] == [text_key(pair.written) for pair in as_written]


def test_no_value_changes(styled):
    """The words are the source's, and the parser shares no logic with the styles."""
    figures = [
        (written, spoken) for spoken, written, _ in numbers_in(styled) if any(map(str.isdigit, written))
    ]
    assert len(figures) > 400
    assert [it for it in figures if not agrees(*it)] == []


@pytest.mark.parametrize("style", STYLES)
def test_the_same_words_of_a_kind_have_one_writing(style):
    phrases = [phrase for _, sources, _ in ROWS for phrase in sources.split("; ")]
    found = defaultdict(set)
    for seed in range(5):
        for spoken, written, kind in numbers_in(pairs_of(list(map(sentence, phrases)), STYLES[style], seed)):
            found[spoken, kind].add(written)
    assert {key: texts for key, texts in found.items() if len(texts) > 1} == {}


def test_the_shortcuts_write_what_the_rules_do(as_written):
    for spoken, written, kind in numbers_in(as_written):
        if by_rules := writings._by_rules(written, spoken, kind):
            assert writings.default_writing(written, spoken, kind) == by_rules


def test_the_shortcuts_write_what_the_rules_do_for_any_figures():
    dice = random.Random(0)

    def figure():
        whole = dice.randrange(1, 10 ** dice.randint(1, 3)) * dice.choice([1, 1, 10, 100, 1000])
        return f"{whole:,}".replace(",", ".") + dice.choice(["", "", "", ",5", ",25"])

    tails = ["", "%", " m", " kg", " triệu đồng", " nghìn đồng", " giờ", " năm", " đồng/kg", " tỷ", " độ C"]
    phrases = [
        phrase
        for _ in range(300)
        for phrase in (
            f"từ {figure()}{dice.choice(['-', ' - '])}{figure()}{dice.choice(tails)}",
            f"lúc {dice.randrange(24)}h{dice.randrange(60):02}",
            f"với tỷ số {dice.randrange(30)}-{dice.randrange(9)}",
            f"chiếm {dice.randrange(1, 99)}/{dice.randrange(13, 999)} và mã {dice.randrange(100_000)}",
        )
    ]
    for spoken, written, kind in numbers_in(pairs_of(list(map(sentence, phrases)), None, seed=1)):
        if by_rules := writings._by_rules(written, spoken, kind):
            assert writings.default_writing(written, spoken, kind) == by_rules
