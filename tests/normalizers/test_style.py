import unicodedata
from dataclasses import fields

import pytest
from click.testing import CliRunner

from noiviet import NoivietError, Style, write
from noiviet.cli.write import command
from noiviet.normalizers.writing import span_writings, write_span

CASES = """
time          | 8:30        | lúc tám giờ ba mươi                                | lúc 8:30
time          | 8:30        | lúc tám giờ sáng                                   | lúc 8 giờ sáng
time          | 8:30        | từ bảy đến tám giờ mười lăm                        | từ 7-8:15
time          | 8 giờ 30    | lúc tám giờ năm phút                               | lúc 8 giờ 05
time          | 8 giờ 30    | hết sáu giờ hai mươi phút mười giây                | hết 6 giờ 20 phút 10 giây
date          | 02/09/1945  | ngày hai tháng chín năm một chín bốn lăm           | ngày 02/09/1945
date          | 02/09/1945  | tháng tư năm hai nghìn mười bảy                    | tháng 04/2017
date          | 02/09/1945  | quý một năm hai nghìn mười bảy                     | quý 1/2017
date          | 02/09/1945  | chiếm hai phần ba                                  | chiếm 2/3
date          | 2-9-1945    | từ mười sáu đến hai mươi tháng hai                 | từ 16 - 20-2
date          | 2 tháng 9 năm 1945 | ngày sáu tháng ba năm hai nghìn mười        | ngày 6 tháng 3 năm 2010
date          | 2 tháng 9 năm 1945 | tháng tư năm hai nghìn mười bảy             | tháng 4 năm 2017
number        | 1234,5      | có một nghìn hai trăm phẩy năm ki lô mét           | có 1200,5 km
number        | 1 234,5     | giá ba mươi lăm nghìn đồng một lít                 | giá 35 000 đồng/lít
number        | 1,234.5     | từ một phẩy năm đến hai phẩy năm phần trăm         | từ 1.5-2.5%
number        | 1,234.5     | năm hai nghìn mười bảy có sáu nghìn người          | năm 2017 có 6,000 người
number        | 1234,5      | bản bốn chấm một trăm hai mươi                     | bản 4.120
number        | 1,234.5     | mail an chấm lê a còng gi meo chấm com             | mail an.le@gmail.com
large         | 2.500.000   | giá hai triệu rưỡi một tháng                       | giá 2.500.000/tháng
large         | 2.500.000   | lãi một phẩy hai nghìn tỷ đồng                     | lãi 1.200.000.000.000 đồng
large         | 2.500.000   | từ sáu đến tám triệu đồng                          | từ 6.000.000-8.000.000 đồng
large         | 2.500.000   | khoảng hai ba triệu                                | khoảng 2.000.000-3.000.000
range         | 10 đến 20   | tăng mười tới hai mươi phần trăm                   | tăng 10 tới 20%
range         | 10 đến 20   | mất hai ba hôm                                     | mất 2-3 hôm
units         | words       | chạy sáu mươi cây số một giờ                       | chạy 60 cây số/giờ
units         | words       | tăng mười đến hai mươi phần trăm                   | tăng 10-20 phần trăm
units         | words       | cao một mét bảy lăm                                | cao 1 mét 75
units         | words       | rộng hai mươi mét vuông                            | rộng 20 mét vuông
small_numbers | digits      | hai anh có ba con, một ông ba                      | 2 anh có 3 con, một ông ba
small_numbers | digits      | thứ hai không có ai                                | thứ hai không có ai
abbreviations | none        | giá hai mươi đô la một ki lô gam                   | giá 20 đô la/kg
abbreviations | none        | giá hai mươi u ét đê                               | giá 20 USD
"""
ROWS = [[cell.strip() for cell in row.split("|")] for row in CASES.strip().splitlines()]


@pytest.mark.parametrize(("key", "value", "spoken", "written"), ROWS)
def test_the_rules_write_in_a_style(key, value, spoken, written):
    assert write(spoken, style=Style(**{key: value})) == written


def test_every_key_has_a_case():
    assert {row[0] for row in ROWS} == {field.name for field in fields(Style)}


def test_digits_of_the_input_stay():
    style = Style(number="1,234.5", time="8:30")
    assert (
        write("Lúc 8h30, 1.500 người góp sáu nghìn đồng.", style=style)
        == "Lúc 8h30, 1.500 người góp 6,000 đồng."
    )


def test_a_span_is_written_as_running_text_writes_it():
    assert write_span("ba mươi nghìn đồng", "money") == "30.000 đồng"
    assert write_span("tám giờ rưỡi", "time", Style(time="8:30")) == "8:30"


def test_all_writings_of_a_span_come_best_first():
    assert list(span_writings("hai mươi", "time")) == list(span_writings("", "time")) == []
    assert list(span_writings("hai phần trăm", "percent")) == ["2%"]


def test_a_style_file_is_read_however_it_was_saved(tmp_path):
    text = unicodedata.normalize("NFD", '\ufeff# ours\r\ntime = "8 giờ 30"\r\n\r\nnumber = "1\xa0234,5"\r\n')
    (path := tmp_path / "style.toml").write_bytes(text.encode())
    assert Style.load(path) == Style(time="8 giờ 30", number="1 234,5")
    (spoken := tmp_path / "spoken.txt").write_text("tám giờ mười lăm\n", "utf-8")
    assert CliRunner().invoke(command, ["--style", str(path), str(spoken)]).output == "8 giờ 15\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('tme = "8:30"', "no key 'tme'; choose from time, date,"),
        ('time = "8.30"', 'time cannot be \'8.30\'; choose from "8h30", "8:30"'),
        ("units = [1]", "units cannot be"),
        ("time: 8h30", "is not TOML"),
    ],
)
def test_a_bad_style_file_is_named_with_its_fault(tmp_path, text, message):
    (path := tmp_path / "style.toml").write_text(text)
    with pytest.raises(NoivietError, match=f"style.toml.*{message}"):
        Style.load(path)
