import re

import pytest

from noiviet.normalizers import columns
from noiviet.normalizers.sentences import prepare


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
    ],
)
def test_personal_numbers_are_replaced_by_others_of_their_shape(line):
    (kept,) = prepare(columns.strings([line]), seed=0, stand_ins=False).text.to_pylist()
    replaced = [published(line, seed) for seed in range(3)]
    assert all(not digits(text).endswith("4321") for text in replaced)
    assert {re.sub(r"\d", "9", text) for text in replaced} == {re.sub(r"\d", "9", kept)}
    assert len(set(replaced)) == 3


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
    ],
)
def test_other_numbers_are_kept(line):
    assert published(line) == line
