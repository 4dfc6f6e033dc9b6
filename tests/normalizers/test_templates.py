import re
import unicodedata
from datetime import datetime
from random import Random

import pytest

from noiviet.errors import NoivietError
from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.speaking import speak_lines
from noiviet.normalizers.speaking.verbalizer import align
from noiviet.normalizers.style import DEFAULT
from noiviet.normalizers.templates.figures import classify_filled
from noiviet.normalizers.templates.filling import draft, fill
from noiviet.normalizers.templates.loading import load_templates, templates_fingerprint
from noiviet.normalizers.templates.saying import generate
from noiviet.normalizers.templates.slots import SLOTS
from noiviet.normalizers.templates.values import listed
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.number_words import DIGITS
from noiviet.normalizers.user_words import UserWords
from noiviet.schemas.pair import Pair


def pairs_of(template, count=40, stand_ins=True):
    rows = fill([draft(template, Random(at)) for at in range(count)], seed=0, stand_ins=stand_ins)
    texts = columns.strings([row.text for row in rows])
    pairs = align(classify_filled(rows, texts, UserWords()), texts, 0).pairs().to_pylist()
    assert len(pairs) == count
    return list(map(Pair.from_row, pairs))


def figures_of(pair):
    spans = [(span.kind, *pair.sides(span)) for span in pair.spans]
    return [
        (kind, spoken, written.rstrip(",.?!")) for kind, spoken, written in spans if re.search(r"\d", written)
    ]


def loaded(tmp_path, content):
    (file := tmp_path / "mine.txt").write_bytes(content.encode())
    return load_templates(file, UserWords())


@pytest.mark.parametrize("slot", SLOTS)
def test_every_slot_is_said_as_the_figures_that_it_writes(slot):
    pairs = pairs_of(f"Dạ, {{{slot}}} nhé.")
    assert len({pair.written for pair in pairs}) > 2
    assert not [it for pair in pairs for it in figures_of(pair) if not agrees(it[2], it[1])]


@pytest.mark.parametrize(
    ("template", "kind"),
    [
        ("Có {otp} người.", "digits"),
        ("Năm {last4} tuổi.", "digits"),
        ("Giá {account} đồng.", "digits"),
        ("Chiếm {date} diện tích.", "date"),
        ("Tỷ lệ {month} lần.", "date"),
        ("Khoảng {score} giờ.", "score"),
        ("Ngày {fraction} nhé.", "fraction"),
        ("Trận này thắng {range:1-9}.", "range"),
        ("Mã OTP là {year}.", "date"),
        ("Lớp {decimal:1-9} nhé.", "decimal"),
    ],
)
def test_a_slot_keeps_its_kind_whatever_is_around_it(template, kind):
    assert {figure[0] for pair in pairs_of(template) for figure in figures_of(pair)} == {kind}


def test_a_code_is_never_said_as_an_amount():
    for pair in pairs_of("Có {otp} người."):
        assert agrees(*figures_of(pair)[0][:0:-1])
        assert not {"nghìn", "ngàn", "trăm"} & set(pair.spoken.split())


@pytest.mark.parametrize(
    "template", ["Nặng {number:40-90} kg.", "Dài {decimal}km.", "Chạy {range} km, {dose}.", "Hỗ trợ 24/7 ạ."]
)
def test_units_and_literal_figures_are_read_as_in_news(template):
    for pair in pairs_of(template, 10):
        [news] = speak_lines([pair.written], list_readings=True)
        assert [(it.kind, it.written) for it in news.spans] == [(it[0], it[2]) for it in figures_of(pair)]
        assert all(it[1] in span.readings for it, span in zip(figures_of(pair), news.spans, strict=True))


def test_numbers_side_by_side_stay_apart():
    for pair in pairs_of("Nghỉ {rough} ngày."):
        [(kind, spoken, written)] = figures_of(pair)
        assert (kind, "-".join(str(DIGITS[word]) for word in spoken.split())) == ("range", written)
    for pair in pairs_of("Làm bài {list:11-40}."):
        assert [it[2] for it in figures_of(pair)] == re.findall(r"\d+", pair.written)
    for pair in pairs_of("Chú {nickname} đếm {countdown}."):
        assert {span.kind for span in pair.spans} == {"plain"}
        assert pair.written.endswith("ba, hai, một.")
    assert all(len(figures_of(pair)) == 2 for pair in pairs_of("Uống {dose} {number:2-4} viên."))
    assert all(len(figures_of(pair)) == 2 for pair in pairs_of("Lấy {number:2-9} {number:100-999} cái."))


def test_a_unit_that_the_slot_brings_is_not_said_twice():
    for pair in pairs_of("Hết {money} đồng, nặng {weight} kg."):
        assert (pair.written.count("đồng"), pair.written.count("kg")) == (1, 1)


def test_values_are_within_their_bounds_and_could_be_real():
    for pair in pairs_of("{money:15000-95000} {decimal:0.5-0.9} {birthday} {phone} {time:7-9}", 200):
        money, decimal, birthday, phone, time = (it[2] for it in figures_of(pair))
        assert re.fullmatch(r"\d\d\.000", money) and "15" <= money[:2] <= "95"
        assert "0,5" <= decimal <= "0,9"
        assert 1950 <= datetime.strptime(birthday, "%d/%m/%Y").year <= 2005
        assert re.fullmatch(r"0[35789]\d{8}|02\d{9}", phone)
        assert re.fullmatch(r"[789]h([0-5]\d)?", time)


def test_slots_agree_with_each_other():
    assert {it.written for it in pairs_of("{drug} {dose}", 200) if "Aspirin" in it.written} == {
        "Aspirin 81 mg.",
        "Aspirin 100 mg.",
    }
    assert "Tên Thảo, viết là THAO." in {it.written for it in pairs_of("Tên {given}, viết là {spelled}", 400)}


def test_a_name_fits_the_nearest_title():
    names = {it.written.split()[-1].rstrip(".") for it in pairs_of("Ông ơi, đây là con gái tôi, {name}.")}
    assert names <= set(listed()["names of women"])


def test_a_weight_suits_the_height_before_it():
    for pair in pairs_of("Cao {height}, nặng {weight}."):
        centimetres, kilos = map(int, re.findall(r"(?<=1m)\d+|(?<=nặng )\d+", pair.written))
        assert 17 < kilos / (1 + centimetres / 100) ** 2 < 28


def test_two_doses_in_a_row_are_strengths_of_one_drug():
    made = [set(entry.split()[2:]) for entry in listed()["drugs"]]
    for pair in pairs_of("Loại {dose} hay loại {dose}?"):
        doses = set(re.findall(r"\d[\d.,]*", pair.written))
        assert any(doses <= strengths for strengths in made)


@pytest.mark.parametrize(
    ("template", "shape"),
    [
        ("Hẹn anh lúc {time} nhé.", r"\d+h(\d[05])?"),
        ("Em tới khoảng {time} nhé.", r"\d+h(30)?"),
        ("{money:20000-99000} thì tôi cho vay.", r"\d[05]\.000"),
        ("Luộc {number:11-45} phút.", r"\d[015]"),
        ("Quán mở cửa tới {time} nhé.", r"\d+h(30)?"),
        ("Hẹn em {time:4-7} chiều.", r"[45]h(15|30|45)?"),
        ("Thùng nặng {decimal:1-20} lận.", r"\d+,\d"),
        ("Chị bớt cho em {percent:5-30}.", r"\d?[05]%"),
        ("Ngủ được {rough:3-5} tiếng.", r"3-4|4-5"),
        ("Đi chợ hết {rough_money:300000-500000}.", r"[34]00-[45]00( nghìn| ngàn)?"),
        ("Anh ấy cao {height:170-179}.", r"1m7\d"),
        ("Hôm {day} tôi về.", r"\d+/\d+"),
        ("Từ tháng {month:2001-2002}.", r"\d+/200[12]"),
    ],
)
def test_a_value_is_only_as_exact_as_its_use(template, shape):
    assert all(re.fullmatch(shape, figures_of(pair)[0][2]) for pair in pairs_of(template))


def test_an_expiry_keeps_its_zero_in_the_default_style():
    rows = generate(
        ["Thẻ ghi {expiry}."] * 20, range(20), seed=0, user_words=UserWords(), stand_ins=True, style=DEFAULT
    )
    assert all(re.search(r" \d\d/\d\d\.", text) for text in rows.fluent.to_pylist())


def test_choices_agree_and_leave_clean_sentences():
    assert {pair.written for pair in pairs_of("{dạ,|} {anh|chị} chờ nhé. {Anh|Chị} cần gì {ạ|}?")} == {
        f"{start} chờ nhé. {person.title()} cần gì{end}?"
        for person in ("anh", "chị")
        for start in (f"Dạ, {person}", person.title())
        for end in ("", " ạ")
    }
    assert pairs_of("cảm ơn", 1)[0].written == "Cảm ơn."


def test_a_phone_number_typed_into_a_template_gets_a_stand_in():
    template = "Gọi số 0912345678 và đọc mã {otp}."
    [masked], [kept] = pairs_of(template, 1), pairs_of(template, 1, stand_ins=False)
    assert "0912345678" in kept.written and "0912345678" not in masked.written
    assert figures_of(masked)[1][2] == figures_of(kept)[1][2]


@pytest.mark.parametrize(
    ("template", "problem"),
    [
        ("Mã là {opt}.", "{opt} is not a slot; did you mean {otp}"),
        ("Mã là {}.", "is not a slot"),
        ("Mã là {otp.", "braces"),
        ("Chào {anh|{name}}.", "braces"),
        ("Mã là {otp:1-5}.", "takes no bounds"),
        ("Mua {number:9-2} cái.", "smaller first"),
        ("Mua {number:1.5-3} cái.", "whole numbers"),
        ("Giá {money:10.000-50.000}.", "whole numbers"),
        ("Lúc {time:7-30}.", "within 0-24"),
        ("Từ {range:5-5} cái.", "apart"),
        ("Tôi tới {Huế|Vinh|Hà Nội|北京} rồi.", "(北京)"),
        ("Your code is {otp}, thank you.", "not accented Vietnamese"),
        ("{dạ|}", "no words"),
        ("Tấm này dày 85 µm 北京 m", "(北京)"),
        ("dạ vâng " * 80, "more than 150 words"),
    ],
)
def test_a_bad_template_names_its_file_and_line(tmp_path, template, problem):
    with pytest.raises(NoivietError, match=rf"mine\.txt, line 4: .*{re.escape(problem)}"):
        loaded(tmp_path, f"# mine\nDạ vâng.\n\n{template}\n")


def test_a_file_with_no_templates_is_refused(tmp_path):
    with pytest.raises(NoivietError, match=r"mine\.txt has no templates"):
        loaded(tmp_path, "# later\n\n")


def test_how_a_file_is_saved_changes_nothing(tmp_path):
    clean = "# mine\nMã của {anh|chị} là {otp}.\n{otp}\n"
    saved = "\ufeff" + unicodedata.normalize("NFD", clean * 2).replace("\n", " \r\n\r\n")
    assert templates_fingerprint(loaded(tmp_path, saved)) == templates_fingerprint(loaded(tmp_path, clean))


@pytest.mark.slow
def test_the_bundled_templates_are_many_and_valid():
    assert len(load_templates(None, UserWords())) >= 1500
