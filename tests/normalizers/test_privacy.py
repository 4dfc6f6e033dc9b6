import random
import re
from itertools import pairwise

import pytest

from noiviet.normalizers.sentences.privacy import masked
from noiviet.normalizers.sentences.splitting import prepare
from noiviet.normalizers.speaking import speak
from noiviet.normalizers.text import columns


def published(line, seed=0):
    return " ".join(prepare(columns.strings([line]), seed=seed, stand_ins=True).text.to_pylist())


def digits(text):
    return re.sub(r"\D", "", text)


@pytest.mark.parametrize(
    "line",
    [
        "Gọi 0987654321 nhé.",
        "Gọi 0987 654 321 nhé.",
        "Gọi 098.765.4321 nhé.",
        "Gọi 09 87 65 43 21 nhé.",
        "Gọi 098-765-4321 nhé.",
        "Gọi +84 98 765 4321 nhé.",
        "Gọi (+84) 987 654 321 nhé.",
        "Gọi (024) 3765 4321 nhé.",
        "Gọi 0911111111/0987654321 nhé.",
        "Gọi ĐT:0987654321 nhé.",
        "Gọi 1900 654 321 nhé.",
        "Điện thoại: 3765 4321.",
        "Điện thoại 37.654.321 của phường.",
        "Số tài khoản của ông là 1234 8765 4321.",
        "Chuyển vào STK 711A87654321 nhé.",
        "CMND số 187 654 321 đã mất.",
        "Hộ chiếu số B7654321 đã mất.",
        "Người này có số 079087654321.",
        "Xe 51F-543.21 bỏ chạy.",
        "Xe 51F - 543.21 bỏ chạy.",
        "Xe 59-X1 543.21 bỏ chạy.",
        "Xe BKS29H-4321 bỏ chạy.",
        "Xe 30A54321 bỏ chạy.",
        "Gọi 0987654321 đồng thời báo công an.",
        "Gọi 0987,654,321 nhé.",
        "Gọi 0987/654/321 nhé.",
        "Gọi +44/7987654321 nhé.",
        "Gọi 0911 111 111/0236 3654 321 nhé.",
        "Gọi 0987*654*321 nhé.",
        "Gọi o987.654.321 nhé.",
        "Gọi (0987) 654 321 nhé.",
        "Gọi 84-987-654-321 nhé.",
        "Gọi 0911111111-0987654321 nhé.",
        "Gọi 0911 111 111/0987 654 321 nhé.",
        "Gọi 0987. 654. 321 nhé.",
        "Gọi 0 9 8 7 6 5 4 3 2 1 nhé.",
        "ĐT: (001) 916-765-4321.",
        "CMND số 287654321 đồng thời có hộ khẩu.",
        "Số tài khoản: 114.000.654321.",
        "Số tài khoản 190.387.654.321 VND.",
        "Số điện thoại của bà là 987.654.321.",
        "Hộ chiếu của anh, do cục cấp, có số N7654321.",
        "BKS: 86 K6 - 4321 bỏ chạy.",
        "Xe 29 H1-543.21 bỏ chạy.",
        "Xe 51c-543.21 bỏ chạy.",
        "Xe 80-NG-543-21 bỏ chạy.",
        "Xe biển số KP-43-21 bỏ chạy.",
        "ĐT: 0911 111 111/ 098 765 43 21 gặp cô Ba.",
        "Gọi 0911111111,0987654321 nhé.",
        "Gọi 0911.111.111,0987.654.321 nhé.",
        "Tổng đài 19001111 - 04.37654321 nhé.",
        "Nhắn cho 098 . 765 . 4321 nhé.",
        "STK 2: 5200 987 654 321 tại chi nhánh.",
        "Gửi về Sacombank 0601 2019 8765 4321, chủ thẻ là bà Ba.",
        "Số tài khoản ở ngân hàng thương mại cổ phần chi nhánh thị xã phía bắc của tỉnh: 520.987.654.321.",
        "Hai số của ông là 52001111111111,5200987654321 nhé.",
        "Ghi lại 9704-2019-8765-4321 nhé.",
        "Ghi lại 37654321 nhé.",
        "Ghi lại 187 654 321 nhé.",
        "Ghi lại 0987_654_321 nhé.",
        "Ghi lại 0️⃣9️⃣8️⃣7️⃣6️⃣5️⃣4️⃣3️⃣2️⃣1️⃣ nhé.",
        "Ghi lại 987654321 điểm hẹn nhé.",
        "Chuyển vào 520.987.654.321 tại ngân hàng tỉnh.",
        "Xe 51F-543.21 điểm dừng cuối.",
        "Xe 51C-111.11/51R-543.21 bị giữ.",
        "Gọi +84 987 654 321 điểm hẹn mới.",
        "Căn cước của ông ấy ghi 187.654.321.",
        "Ngày 12/5/2017 0987654321 gọi đến.",
    ],
)
def test_personal_numbers_are_replaced_by_others_of_their_shape(line):
    (kept,) = prepare(columns.strings([line]), seed=0, stand_ins=False).text.to_pylist()
    replaced = [published(line, seed) for seed in range(3)]
    assert all(not digits(text).endswith("4321") for text in replaced)
    assert {re.sub(r"\d", "9", text) for text in replaced} == {re.sub(r"\d", "9", kept)}
    assert len(set(replaced)) == 3


def test_two_groups_that_look_like_old_years_are_no_years():
    assert "1279" not in published("Thí sinh 1500.1279 vắng mặt.")


def test_an_email_name_is_replaced_and_its_domain_kept():
    assert re.fullmatch(
        r"Thư (?!ban\.doc)[a-z]{3}\.[a-z]{3}\d@example\.com nhé\.", published("Thư ban.doc7@example.com nhé.")
    )


@pytest.mark.parametrize(
    "address",
    [
        "Email:LanAnh@Gmail.Com",
        "lananh @gmail.com",
        "lananh@ gmail.com",
        "lananh[at]gmail.com",
        "lananh@gmail",
        "lananh(@)gmail.com",
        "lananh (a) fpt.vn",
        "lananh @ Fpt.vn",
    ],
)
def test_an_email_name_is_replaced_however_it_is_typed(address):
    text = published(f"Gửi thư về {address} nhé.")
    assert text.startswith("Gửi thư về") and "lananh" not in text.lower()


def test_a_stand_in_says_nothing_about_its_original():
    assert published("Gọi 0987654321 nhé.") == published("Gọi 0911122233 nhé.")


@pytest.mark.parametrize(
    "line",
    [
        "Dự án tốn 1.012.345.678.900 đồng.",
        "Dự án tốn 123456789000 đồng.",
        "Tài khoản còn 12.345.678 đồng.",
        "Thẻ có hạn mức 50.000.000.",
        "Ngày 01.02.2017 10 người đến.",
        "Từ 05-07-2017 đến nay.",
        "Giai đoạn 1900-1945 nhiều biến động.",
        "Theo Nghị định 01/2017/NĐ-CP.",
        "Điện thoại bán được 1.234.567 chiếc.",
        "Tuần 08-12/09/2025 có 05 - 08 - 15 - 25 - 31 - 35.",
        "Đăng lúc 17:05 20/05/2017 về giải U15 QG 2016.",
        "Vô địch các năm 2005-08, 2010-2014, 2017.",
        "Doanh thu mảng thẻ tăng lên 1.234.567.",
        "Chuyển vào số tài khoản của bà Ba 15.512.345 đồng.",
        "Giá từ 22.745 - 22.765 và 1000-3000.",
        "Nhà thờ xây năm 1887-1891 theo TCVN 12345-2019.",
        "Vào hẻm 1036/52/14 theo Nghị định 245/2025/NĐ-CP của ngân hàng.",
        "Làm ở Sacombank các năm 2009, 2010.",
        "Tỷ giá ở Vietcombank là 23.115 - 23.185.",
        "Hội kêu gọi 1.234.567 người.",
        "Ông giữ 0,000123% vốn.",
        "Số tài khoản 200.000.000 đồng bị mất.",
        "Có 12 345 678 người.",
        "Nợ 120.500.000.000 tại ngân hàng tỉnh.",
        "Lãi thẻ lần lượt là 17,3%, 20,1%, 18,09%.",
        "Trạm ở Km 2123+250 thu 80 + 20 = 100 nghìn.",
        "Thắng 6-4, 4-6, 7-5, 6-2.",
        "Có 1 250 000 dân và 1500000 xe.",
    ],
)
def test_other_numbers_are_kept(line):
    assert published(line) == line


def test_no_way_of_typing_a_number_lets_it_through():
    dice = random.Random(0)
    for _ in range(400):
        number = dice.choice(["09", "03", "024", "+849", "37", "5200"]) + "".join(
            dice.choices("123456789", k=9)
        )
        cuts = sorted(dice.sample(range(4, len(number) - 2, 3), dice.randint(0, 2)))
        mark = dice.choice([" ", "-", " - ", ". ", " . ", "_", *["."] * (number[0] in "0+")])
        typed = mark.join(number[start:stop] for start, stop in pairwise([0, *cuts, None]))
        before, after = (
            dice.choice(["", "năm 2019, ", "lúc 8h30 ", "(", "mã "]),
            dice.choice(["", ")", ", 5 lần"]),
        )
        line = f"Ông ấy ghi {before}{typed}{after} vào sổ."
        assert number[-7:] not in digits(published(line)), line


def test_a_stand_in_for_an_email_name_can_be_said():
    lines = [f"Thư {'x' * length}.y{length}@example.com nhé." for length in range(1, 30)]
    assert all(speak([published(line, seed) for line in lines for seed in range(5)]))


def test_refused_text_keeps_its_dates_and_no_other_long_run():
    text = "Ngày 12/5/2017 ghi 190.387.654.321 và 2,871 tỷ."
    assert masked(text) == "Ngày 12/5/2017 ghi 000.000.000.000 và 2,871 tỷ."
