import pytest

from noiviet import write
from noiviet.model.streaming.guard.fallback import check, is_faithful
from noiviet.model.streaming.guard.read_back import reads_back
from noiviet.model.streaming.heard_words import Word, key_of
from noiviet.model.streaming.stretches import stretches
from noiviet.schemas.kinds import Kind


def words(text, **labels):
    return [Word(word, key_of(word), (), **labels) for word in text.split()]


@pytest.mark.parametrize(
    ("heard", "right", "wrong"),
    [
        ("hai mươi lăm", "25", "52|25%|25kg|"),
        ("âm ba", "-3", "3"),
        ("hai mươi", "XX", "XXI"),
        ("một trăm", "100", "C"),
        ("ba phẩy năm phần trăm", "3,5%", "35%|3,5|3,5‰"),
        ("mười lăm ký", "15kg", "15m|15|15 kg/h"),
        ("mười lăm đô la", "$15", "15đ|€15"),
        ("sáu mươi mi li giây", "60 ms", "60 mm|60s|60 m"),
        ("hai lít rưỡi", "2,5 lít", "2 lít|2,5 kg"),
        ("sáu tháng", "6 tháng", "6|6/1"),
        ("hai phẩy bốn ngày", "2,4 ngày", "2,4|2.4"),
        ("bốn mươi kém", "40 kém", "40"),
        ("tám giờ kém mười", "7h50", "8h10|8h"),
        ("mười một giờ", "11:00", "11|11.00%"),
        ("hai đều", "2-2", "2|2-1"),
        ("nửa lít", "1/2 lít", "lít|1 lít"),
        ("tháng giêng", "tháng 1", "tháng|tháng 12"),
        ("năm đến chín trăm", "5-900", "5K-900"),
        ("chín rưỡi", "9h30", "9h|9m30"),
        ("mùng hai tháng chín năm hai nghìn không mười sáu", "2/9/2016", "2/9|9/2/2016"),
        (
            "ba đến năm triệu đồng một người",
            "3-5 triệu đồng/người",
            "3-5 triệu đồng/tháng|3/5 triệu đồng/người",
        ),
        ("mười lăm triệu một mét vuông", "15 triệu/m2", "15,1 triệu m2|15 triệu/m3"),
        ("trăm phần trăm", "trăm phần trăm", "Trump%|%"),
        ("năm hai a", "52A", "5A2|52R|52"),
        ("ca tám", "K8", "K08|C8|KK8"),
        ("hát ét bê xê", "HSBC", "HSB|HSBC/QĐ|SHBC"),
        ("ủy ban nhân dân", "UBND", "HĐND|UB"),
        ("phây búc", "Facebook", "Face7|Facebook Inc|Firefox"),
        ("cô vô vi an", "Cô vô vi an", "Covovian"),
        ("iphone", "iPhone", "Ford|iPhones"),
        ("mắt biếc", "Mắt biếc.", "mắt biết|mắt|mắt biếc biếc"),
        (
            "thu chấm hà a còng gi meo chấm com",
            "thu.ha@gmail.com",
            "thuy.ha@gmail.com|thu.hagmail.com|thuha@gmail.com|thu.ha@jmail.com|thu.ha@gmail.com.vn",
        ),
    ],
)
def test_text_must_read_back_as_the_words_heard(heard, right, wrong):
    assert is_faithful(right, words(heard))
    assert [text for text in wrong.split("|") if is_faithful(text, words(heard))] == []


def test_nearly_all_that_the_grammars_say_reads_back(pairs):
    verdicts = [
        reads_back(
            " ".join(pair.written.split()[span.written_start : span.written_end]),
            pair.spoken.split()[span.spoken_start : span.spoken_end],
        )
        for pair in pairs
        for span in pair.spans
        if span.kind not in (Kind.PLAIN, Kind.FOREIGN)
    ]
    assert sum(verdicts) > 0.97 * len(verdicts) > 100


@pytest.mark.parametrize(
    ("written", "heard", "labels", "is_allowed"),
    [
        ("Trump", "trăm", {}, False),
        ("Trump", "trăm", {"follows_a_name": True}, True),
        ("Ford", "pho", {"doubt": 0.0}, True),
        ("Ford", "pho", {"doubt": 0.3}, False),
        ("M6", "em sáu", {"doubt": 0.45}, False),
        ("TP", "thành phố", {"doubt": 0.45}, True),
    ],
)
def test_writing_by_sound_needs_evidence(written, heard, labels, is_allowed):
    assert is_faithful(written, words(heard, **labels)) is is_allowed


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Hà Nội chi 2 tỷ 300 triệu đồng.", "Hà Nội chi 2 tỷ 300 triệu đồng."),
        ("Hà Nội, Hà Nội chi 2,3 tỷ đồng.", "Hà Nội chi 2,3 tỷ đồng."),
        ("Hà Nam chi 2,3 tỷ đồng.", "Hà nội chi 2,3 tỷ đồng."),
        ("Hà Nội chi 2 tỷ 800 triệu", f"Hà Nội chi {write('hai tỷ ba trăm triệu đồng')}"),
    ],
)
def test_running_text_keeps_its_faithful_parts(written, expected):
    assert check(written.split(), words("hà nội chi hai tỷ ba trăm triệu đồng")) == expected


def test_text_that_may_go_on_is_held_after_its_last_copied_word():
    found = stretches(["Giá", "tăng", "20"], words("giá tăng hai mươi lăm"), is_whole=False)
    assert [(written, len(heard)) for written, heard in found] == [(["Giá"], 1), (["tăng"], 1)]
