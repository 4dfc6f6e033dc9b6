from pathlib import Path

import pytest

from noiviet.normalizers.sentences.splitting import prepare
from noiviet.normalizers.speaking import speak, speak_lines
from noiviet.normalizers.speaking.verbalizer import verbalize
from noiviet.normalizers.text import columns
from noiviet.normalizers.user_words import UserWords


def cases(name):
    lines = (Path(__file__).parent / "cases" / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("# ")]


def readings_of(written):
    (line,) = speak_lines([written], list_readings=True)
    return {reading for span in line.spans for reading in span.readings}


@pytest.mark.parametrize(("written", "expected"), cases("readings.tsv"))
def test_the_commonest_reading(written, expected):
    (line,) = speak_lines([written])
    assert (line.text or line.refusal.split()[0].rstrip(":")) == expected


@pytest.mark.parametrize(("line", "expected"), cases("cleaning.tsv"))
def test_cleaning(line, expected):
    sentences = prepare(columns.strings([line]), seed=0, stand_ins=False)
    assert " | ".join(sentences.text.to_pylist()) == expected


@pytest.mark.parametrize(
    ("written", "variants"),
    [
        ("có 1.005 hộ", ["một nghìn không trăm linh năm", "một ngàn không trăm lẻ năm", "một ngàn lẻ năm"]),
        ("có 24 hộ", ["hai mươi tư", "hai mươi bốn", "hai tư"]),
        ("có 25 hộ", ["hai mươi lăm", "hai lăm", "hai mươi nhăm"]),
        ("năm 2018", ["hai nghìn mười tám", "hai không mười tám"]),
        ("năm 1995", ["một chín chín lăm"]),
        ("giá 1.500.000 đồng", ["một triệu năm trăm nghìn", "một triệu rưỡi"]),
        ("đạt 6,20 điểm", ["sáu phẩy hai mươi", "sáu phẩy hai không"]),
        ("sáng 2/4", ["hai tháng tư", "mùng hai tháng tư", "ngày mùng hai tháng tư"]),
        ("lúc 8h30", ["tám giờ ba mươi phút", "tám giờ ba mươi", "tám rưỡi"]),
        ("sốt 38,5°C rồi", ["ba mươi tám độ năm", "ba mươi tám độ rưỡi"]),
        ("gọi số 0912888345", ["không chín một hai ba số tám ba bốn năm"]),
        ("dài 5 km", ["năm ki lô mét", "năm cây số"]),
        ("giá 5 USD", ["năm đô la", "năm đô", "năm u ét đê"]),
        ("chờ 1,5 phút nhé", ["một phẩy năm phút", "một phút rưỡi"]),
        ("hết 2,3 triệu thôi", ["hai phẩy ba triệu", "hai triệu ba"]),
        ("giá 900 đồng/lít", ["đồng một lít", "đồng trên một lít"]),
        ("giá 900 đồng/cổ phiếu", ["đồng một cổ phiếu"]),
        ("nộp 900 đồng/học sinh/năm", ["đồng một học sinh một năm"]),
        ("chiếm 3/4 số đó", ["ba phần tư", "ba trên bốn"]),
        ("có 140-160 hộ", ["một trăm bốn mươi một trăm sáu mươi"]),
        ("đạt 2,5-3,5 điểm", ["hai chấm năm đến ba chấm năm"]),
        ("lúc 15h25", ["mười năm giờ hai mươi năm phút"]),
        ("có 35.200 hộ", ["ba mươi năm nghìn hai trăm"]),
        ("bán được 70 thôi", ["bảy chục"]),
        ("tổ Y12", ["y mười hai"]),
        ("báo lỗi 403 nhé", ["bốn không ba"]),
        ("tăng GDP", ["giê đê pê", "gờ đê pê", "gi đi pi"]),
    ],
)
def test_people_say_it_in_several_ways(written, variants):
    assert set(variants) <= readings_of(written)


@pytest.mark.parametrize(
    ("written", "never"),
    [
        ("ngày 2/4", "ngày"),
        ("mùng 2/4", "mùng"),
        ("lãi 1.500 tỷ", "rưỡi"),
        ("Nghị định 150", "rưỡi"),
        ("lúc 8h30 phút", "phút"),
        ("có 2018 người", "hai không"),
        ("suốt 25 năm qua", "mươi năm"),
        ("cây này 25 tuổi", "mươi năm"),
        ("ngày 30/4", "chục"),
        ("từ 600-700 người", "sáu bảy"),
        ("mất 2h45 để đến", "kém"),
    ],
)
def test_no_reading_clashes_with_its_context(written, never):
    readings = readings_of(written)
    assert readings
    assert not [reading for reading in readings if never in reading]


@pytest.mark.parametrize(
    ("written", "misleading"),
    [
        ("có 3.200 người", "ba nghìn hai"),
        ("dân số là 1.200.000 thôi", "một triệu hai trăm"),
        ("giá 1.200.000 đồng", "một triệu hai"),
        ("hàng 100 người", "trăm"),
        ("có 130 người", "một ba mươi"),
        ("tháng 10/2022", "mười hai nghìn không trăm hai mươi hai"),
        ("nhà dùng hết 320 số điện", "ba hai không"),
        ("nhịp tim 135", "một ba năm"),
        ("có 2,3 triệu người", "hai triệu ba"),
        ("rộng 2,5 mét vuông", "hai mét rưỡi"),
        ("tôi đi làm từ năm 15 tuổi", "mười năm"),
        ("chạy 2,5 giờ", "hai giờ rưỡi"),
        ("lúc 8h25", "tám giờ hai mươi năm"),
        ("khoảng 400-500 người", "bốn năm trăm"),
    ],
)
def test_talk_clips_a_number_only_where_its_sentence_settles_it(written, misleading):
    readings = readings_of(written)
    assert readings
    assert misleading not in readings


def test_no_reading_mixes_two_words_for_one_place():
    readings = readings_of("có 105.105 hộ")
    assert {"linh", "lẻ", "nghìn", "ngàn"} <= set(" ".join(readings).split())
    assert not [
        reading for reading in readings if "linh" in reading and ("lẻ" in reading or "ngàn" in reading)
    ]


@pytest.mark.parametrize(
    ("sentence", "refusal"),
    [
        *(
            (reply, None)
            for reply in ["Dạ vâng.", "Vâng.", "Ok anh.", "Sao thế?", "Cảm ơn.", "Em check mail xem sao."]
        ),
        ("Minh Đức.", "too_short"),
        ("2.", "too_short"),
        ("anh cho em hoi cai nay.", "not_vietnamese"),
        ("Thank you for the help, anh.", "not_vietnamese"),
    ],
)
def test_a_release_takes_replies_and_english_words(sentence, refusal):
    assert verbalize(columns.strings([sentence]), seed=0).refusals.to_pylist() == [refusal]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Chào Mr. Long.", "chào ngài long"),
        ("Vào Yahoo! đi.", "vào gia hú đi"),
        ("Dài 5km và 7 km.", "dài năm cây và bảy cây"),
        ("Giá 9đ/km.", "giá chín đồng một cây"),
        ("Mua acme12 và Acme-Pro.", "mua a cờ me mười hai và a cờ me pờ rô"),
    ],
)
def test_a_users_reading_holds_wherever_the_word_stands(written, said):
    entries = {"Mr.": "ngài", "Yahoo!": "gia hú", "km": "cây", "acme": "a cờ me"}
    assert speak(written, user_words=UserWords(frozenset(entries.items()))) == said
    assert speak(written) != said
