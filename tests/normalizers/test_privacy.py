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
        "Doanh thu mảng thẻ tăng lên 1.234.567.",
    ],
)
def test_other_numbers_are_kept(line):
    assert published(line) == line
