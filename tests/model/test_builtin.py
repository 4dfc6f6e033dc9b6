"""The model in the package. It is also the stored sample of the exported format."""

import re
import subprocess
import sys
from random import Random

import pytest

from noiviet import Style
from noiviet.model import load, model_file
from noiviet.normalizers.text.number_words import DIGITS, names_of


@pytest.fixture(scope="module")
def model():
    return load("builtin")


def bare(text):
    return re.sub(r"[,.?!](?= |$)", "", text.lower())


def test_it_fits_its_limit():
    assert model_file("builtin").size() <= 20_000_000


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("giá vàng hôm nay tăng ba phẩy năm phần trăm", "Giá vàng hôm nay tăng 3,5%."),
        ("ủy ban nhân dân thành phố hồ chí minh họp ngày hai tháng chín", "UBND TP.HCM họp ngày 2/9."),
        ("tổng thống mỹ đô nan trăm đến hà nội", "Tổng thống Mỹ Donald Trump đến Hà Nội."),
    ],
)
def test_it_writes_numbers_names_case_and_marks(model, spoken, written):
    assert model.write(spoken) == written


def test_names_that_the_recognizer_spelled_get_their_usual_case(model):
    assert "mã OTP của VPBank" in model.write("anh đã nhận được mã otp của vpbank chưa")


@pytest.mark.parametrize(
    "spoken",
    [
        "bữa ni mi ăn chi mà no rứa",
        "ba tui mới đi ruộng về nè",
        "thằng nhỏ cứ la cà ngoài ngõ hoài",
        "nải chuối này chín rồi đó",
        "trăm sự nhờ thầy dạy bảo cháu",
        "ờ thì thì em cũng không biết nữa",
    ],
)
def test_plain_speech_comes_out_word_for_word(model, spoken):
    assert bare(model.write(spoken)) == spoken


def test_dictated_digits_are_one_figure(model):
    dice = Random(0)
    codes = ["".join(dice.choices("0123456789", k=6)) for _ in range(200)]
    said = [" ".join(names_of(int(digit), DIGITS)[0] for digit in code) for code in codes]
    written = model.write(f"mã xác nhận của chị là {digits} nhé" for digits in said)
    assert [text for code, text in zip(codes, written, strict=True) if f" {code} " not in bare(text)] == []


def test_it_follows_a_style(model):
    style = Style(time="8:30", large="2.500.000")
    assert bare(model.write("lúc tám rưỡi sáng tôi chuyển hai triệu rưỡi", style=style)) == (
        "lúc 8:30 sáng tôi chuyển 2.500.000"
    )


@pytest.mark.parametrize("look_ahead", [0, 2])
def test_word_by_word_gives_the_same_text(model, look_ahead):
    spoken = "số của em là không chín một hai ba bốn năm sáu bảy tám còn giá là hai triệu rưỡi một tháng " * 9
    stream = model.stream(look_ahead=look_ahead)
    pieces = [*map(stream.push, spoken.split()), stream.close()]
    assert " ".join(filter(None, pieces)) == model.write(spoken, look_ahead=look_ahead)


@pytest.mark.slow
def test_it_needs_no_torch_and_no_beam():
    hidden = "import sys; sys.modules.update(torch=None, onnx=None, safetensors=None, apache_beam=None)"
    command = [sys.executable, "-c", f"{hidden}; from noiviet.cli.main import main; main()"]
    done = subprocess.run(
        [*command, "write", "--model", "builtin"], input=b"xin ch\xc3\xa0o", capture_output=True
    )
    assert (bare(done.stdout.decode().strip()), done.stderr) == ("xin chào", b"")


def test_a_model_in_a_folder_of_that_name_comes_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "builtin").mkdir()
    packaged = model_file("builtin")
    (tmp_path / "builtin" / packaged.name).touch()
    assert model_file("builtin").size() == 0
