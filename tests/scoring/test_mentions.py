import pytest

from noiviet.scoring.wer.lattices.transcript import normalizer


@pytest.mark.parametrize(
    ("lang", "line", "numbers"),
    [
        ("vi", "Họp lúc 8h30 ngày 2/9/1945.", ["time: 8 giờ 30", "date: 2 tháng 9 năm 1945"]),
        ("vi", "tăng ba phẩy năm phần trăm lên 20.000đ", ["percent: 3,5 phần_trăm", "money: 20000 đồng"]),
        ("vi", "gọi 0912345678 để đặt 15 kg", ["digits: 0912345678", "measure: 15 ki_lô_gam"]),
        ("en", "At 7:30 on May 3rd", ["time: 7 30", "date: may 3º"]),
        ("en", "2/3 of 45 left", ["fraction: 2 / 3", "cardinal: 45"]),
        ("en", "the second fell by -2.5 to $4", ["decimal: minus 2.5", "money: 4 dollars"]),
        ("de", "zum dritten Mal um 14:30 Uhr", ["ordinal: 3º", "time: 14 uhr 30"]),
        ("es", "el 5 de mayo de 2020", ["date: 5 de mayo de 2020"]),
        ("fr", "sans aucun nombre", []),
    ],
)
def test_numbers_are_found_whole_with_their_kinds(lang, line, numbers):
    reader = normalizer(lang)
    transcript = reader.transcript(line)
    words = transcript.normalized.split()
    found = reader.numbers(transcript, words)
    assert [f"{kind}: {' '.join(words[start:end])}" for start, end, kind in found] == numbers
