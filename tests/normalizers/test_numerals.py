import pytest
from num2words import num2words

from noiviet.normalizers.numerals import Manner, agrees, numerals_at, values


def single_values(words):
    return {read[0] for read in values(words) if len(read) == 1}


def cases(table):
    return [tuple(part.strip() for part in line.split("|")) for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("words", "expected"),
    cases("""
    hai mươi ba | 23
    hai mốt | 21
    mười năm |
    hai mươi năm |
    mười hai năm |
    một trăm hai | 120
    một trăm lẻ tư | 104
    hai trăm rưỡi | 250
    một triệu hai | 1200000
    một triệu hai trăm | 1000200 1200000
    triệu rưỡi | 1500000
    hai nghìn rưỡi tỷ | 2500000000000
    hai rưỡi | 2,5
    ba chục | 30
    hai vạn năm nghìn | 25000
    một chín chín lăm | 1995
    một chín linh năm | 1905
    hai không mười tám | 2018
    hai nghìn mười tám | 2018
    hai nghìn không mười sáu | 2016
    một triệu không trăm linh một | 1000001
    một triệu năm mươi nghìn | 1050000
    một nghìn tỷ | 1000000000000
    một nghìn không trăm linh hai tỷ ba trăm triệu | 1002300000000
    không chín một hai | 0912
    âm ba phẩy không năm | -3,05
    sáu phẩy hai mươi | 6,20
    hai phẩy năm nghìn tỷ | 2500000000000
    một nghìn một triệu một tỷ nghìn |
    hăm ba | 23
    hai không băm mốt | 2031
    hăm |
    hăm một |
    hai nghìn lẻ mười hai | 2012
    một trăm linh hai lăm | 125
    mươi |
    lăm |
    """),
)
def test_words_have_these_values_and_no_other(words, expected):
    assert single_values(words) == set(expected.split())


def test_words_can_be_several_numbers():
    assert list(values("hai ba")) == [("23",), ("2", "3")]
    assert list(values("hai con")) == []


def test_numerals_come_longest_first_with_their_style():
    found = numerals_at(["có", "hai", "ba", "người"], 1)
    assert [(n.length, n.digits, n.style) for n in found] == [
        (2, "23", Manner.CLIPPED),
        (1, "2", Manner.FULL),
    ]


def test_every_number_below_a_thousand_has_one_value():
    for value in range(1000):
        assert single_values(num2words(value, lang="vi")) == {str(value)}


@pytest.mark.parametrize(
    ("written", "spoken"),
    cases("""
    1.005, | một ngàn lẻ năm
    1 250 000 | một triệu hai trăm năm mươi nghìn
    1,234.5 | một nghìn hai trăm ba mươi tư phẩy năm
    2,5 | hai phẩy năm
    2,5 triệu | hai triệu rưỡi
    2,5 tỉ | hai phẩy năm tỷ
    2,5kg | hai cân rưỡi
    -3°C | âm ba độ xê
    25 - 32 | hai lăm đến ba hai
    4,8%/năm | bốn phẩy tám phần trăm một năm
    8h30 | tám rưỡi
    8h00 | tám giờ
    8h05 | tám giờ linh năm
    7h45 | tám giờ kém mười lăm
    19:45 | mười chín giờ bốn lăm phút
    08/08/2016 | mùng tám tháng tám năm hai không mười sáu
    08/08/2016 | không tám tháng không tám năm hai nghìn mười sáu
    5.5.2005 | năm tháng năm năm hai nghìn lẻ năm
    3.9 | ba tháng chín
    2/4 | hai tháng tư
    1/2 | một nửa
    1/1000 | một phần nghìn
    I/2017 | một năm hai nghìn mười bảy
    1m75 | mét bảy lăm
    1,75m | một mét bảy mươi lăm
    1m50 | một mét rưỡi
    1tr2 | một triệu hai
    1tr2 | một triệu hai trăm nghìn
    250k | hai trăm rưỡi nghìn
    4K | bốn ca
    m2 | mét vuông
    5m² | năm mét vuông
    100m3 | một trăm mét khối
    0-0 | không đều
    90+3 | chín mươi cộng ba
    1 | nhất
    XXI | hai mốt
    IV | tư
    MC | em xi
    0912.345.678 | không chín một hai ba bốn năm sáu bảy tám
    1900 1234 | mười chín không không mười hai ba mươi tư
    51F-123.45 | năm mốt ép một hai ba bốn lăm
    01/2017/NĐ-CP | không một năm hai nghìn mười bảy nờ đê xê pê
    A320 | a ba hai mươi
    4.0 | bốn chấm không
    4.2017 | tư năm hai nghìn mười bảy
    2017-05-14 | mười bốn tháng năm năm hai không mười bảy
    01:2009/BYT | không một năm hai ngàn lẻ chín bê i tê
    81C-12.183 | tám mốt xê một hai một tám ba
    1/2.800 | một phần hai ngàn tám trăm
    15h5 | mười lăm giờ không năm
    5 m 2 | năm mét vuông
    TƯ | trung ương
    CKII | chuyên khoa hai
    BA | bi ây
    99.999 | chín chín chín chín chín
    Obama | ô ba ma
    KH&ĐT | kế hoạch và đầu tư
    SN1990 | sinh năm một chín chín mươi
    Năm | năm
    2bn | hai tỷ
    5Y | năm năm
    http://a1.vn | hát tê tê pê hai chấm gạch chéo gạch chéo a một chấm vê en
    """),
)
def test_agrees(written, spoken):
    assert agrees(written, spoken)


@pytest.mark.parametrize(
    ("written", "spoken"),
    cases("""
    15 | năm mươi
    5 | mười năm
    105 | mười năm
    203 | hai mươi ba
    1005 | một trăm năm
    1.002 | một nghìn hai
    1.250 | một hai trăm năm mươi
    2018 | năm hai nghìn mười tám
    2,5 | hai năm
    2,5 | hai đến năm
    25 | hai phẩy năm
    2-5 | hai phẩy năm
    3.9 | ba chín
    3,05 | ba phẩy năm
    6,20 | sáu phẩy hai
    -3 | ba
    3 | âm ba
    2-3 | hai âm ba
    2-3 | ba đến hai
    2,5 triệu | hai phẩy năm tỷ
    2,5 triệu | hai phẩy năm
    250k | hai trăm năm mươi
    15km | mười lăm ba ki lô mét
    8h15 | tám rưỡi
    8h10 | tám giờ
    2/9/1945 | hai tháng chín
    1-0 | một đều
    m3 | mét vuông
    XXI | hai mươi hai
    I/2017 | năm hai nghìn mười bảy
    0912 345 678 | chín một hai ba bốn năm sáu bảy tám
    08 3822 1234 | tám ba tám hai hai một hai ba bốn
    U23 | u hai mươi ba ba
    ông | ông ba
    10-11/02 | mười tháng mười một năm không hai
    80/QĐ-UBND | tám mươi ba quy đê u bê nờ đê
    HTV | hờ tê vê bảy
    125.500 | một trăm hai lăm năm trăm
    5 | người
    3 | hăm ba
    1 250,500 | một triệu hai trăm năm mươi nghìn năm trăm
    2.002 | hai nghìn lẻ hai mươi
    """),
)
def test_disagrees(written, spoken):
    assert not agrees(written, spoken)


@pytest.mark.parametrize(
    ("written", "mistaken", "spoken"),
    [
        ("25", "205", "hai mươi năm"),
        ("15.000", "10.000", "mười năm nghìn"),
        ("120", "102", "trăm hai"),
        ("1.200", "1.002", "ngàn hai"),
        ("100%", "1%", "trăm phần trăm"),
        ("5%", "5-100%", "năm phần trăm"),
        ("600-700", "60-700", "sáu bảy trăm"),
        ("12.000-15.000", "1.200-15.000", "mười hai đến mười lăm nghìn"),
        ("0912888345", "091288345", "không chín một hai ba số tám ba bốn năm"),
        ("ờ 2.500.000", "à 2.500.000", "hai triệu ờ năm trăm nghìn"),
    ],
)
def test_the_forms_of_talk_agree_with_their_value_alone(written, mistaken, spoken):
    assert agrees(written, spoken)
    assert not agrees(mistaken, spoken)
