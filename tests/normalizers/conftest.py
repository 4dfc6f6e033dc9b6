import random

import pytest

# Each class in a context that calls for it. The fields are filled at random.
TEMPLATES = [
    "có {int} người", "có {big} đồng", "là -{int} điểm", "số {small} đường", "giữ 0{digit} xe",
    "xếp thứ {small}", "đạt {dec} điểm", "đạt {big},{digit} tỷ", "đạt {english}.{digit} điểm",
    "tăng {dec}%", "lãi {dec}%/năm", "ngày {day}/{month}", "chiều {day}-{month}", "tối {day}.{month}",
    "từ {day}/{month}/{year}", "ngày {day}.{month}.{year}", "tháng {month}/{year}",
    "tháng {month}.{year}", "vào {month}/{year}", "ghi {year}-0{digit}-1{digit}", "năm {year}",
    "tháng {month}", "quý {roman}/{year}", "lãi Q2/{year}", "lúc {hour}h{minute}",
    "lúc {hour}:{minute}", "lúc {hour}g{minute}", "lúc {hour}h", "sau {hour}:{minute}:{minute}",
    "chiếm {digit}/{small} số", "có {small}/{int} xã", "tỷ lệ {small}:{small}", "tỷ lệ 1/{big}",
    "cho {digit} 1/2 thìa", "chờ {digit}-1{digit} ngày", "giá {big} - {big}đ/kg",
    "tăng {digit}-{small}%", "từ {hour}h-{hour}h{minute}", "ngày {digit}-{day}/{month}",
    "từ {day}/{month} - {day}/{month}/{year}", "giai đoạn 19{minute}-20{minute}",
    "quay 1.080p", "quay 720p", "cúi {small}o", "cỡ 10^-{digit}", "theo quốc lộ QL{small}",
    "thắng {digit}-{digit}", "hòa 0-0", "đá 4-{digit}-1", "phút 90+{digit}", "giá {big}đ", "giá ${int}",
    "giá ${dec} triệu", "giá {int} USD/tấn", "giá {small}k", "giá {digit}tr{digit}", "dài {dec}km",
    "rộng {big} m2", "cao 1m{minute}", "khổ {small}x{small}cm", "lạnh -{digit}°C",
    "tại Km{small}+{int3}", "thế kỷ {roman}", "lần thứ {roman}", "gọi 09{minute} {int3} {int3}",
    "gọi +84 9{minute} {int3} {int3}", "tài khoản {int3}{int3}{int3}", "xe {small}A-{int3}.{minute}",
    "theo {small}/{year}/NĐ-CP", "hẻm {small}/{int3} Lê Lợi", "đội U{small}",
    "tiêm kích Su-{small}MK{digit}", "ở Q.{digit}", "bản {digit}.0", "thư ban{small}@example.com",
    "lãi {month}T{year}", "lãi 3Q2{digit}", "giá ${small}m", "thu {small} tỷ 0{minute} triệu",
    "hết {digit}p{minute}", "bơi {digit}:{minute}.{minute}", "nặng {digit}kg{digit}", "xăng RON 9{digit}-III",
    "sai số {digit}.{minute}e-{small}", "đạt {digit}×10⁶ tế bào", "họp {digit}:{minute}pm",
    "chạy {digit}h{minute}m{small}s", "giá ${digit}-${small}", "kỳ hạn {digit}Y", "thu {dec}B USD",
    "ngày {day} - {month} - {year}", "bấm *{int3}#", "máy 192.168.{digit}.{small}", "mã OTP là {int3}{int3}",
    "thẻ 9704 1{int3} 2{int3} 3{int3}", "dài {small}:{minute} phút",
]  # fmt: skip
WORDS = [
    "và",
    "Hà Nội",
    "UBND",
    "GDP",
    "Facebook",
    "(ảnh)",
    "“mới”",
    "-",
    "thì,",
    "TP.HCM",
    "hoà",
    "rồi…",
    "漢",
    "?",
]


class Fields:
    def __init__(self, dice):
        self.dice = dice

    def __getitem__(self, name):
        pick = self.dice.randint
        # Zeros are where readings go wrong, so they come up often.
        big = int(str(pick(1, 9)) + "".join(self.dice.choices("0000123456789", k=pick(3, 11))))
        return {
            "digit": pick(1, 9),
            "small": pick(11, 99),
            "int3": pick(100, 999),
            "int": pick(1, 9999),
            "big": f"{big:,}".replace(",", "."),
            "english": f"{big:,}",
            "dec": f"{pick(0, 120)},{pick(0, 99):0{pick(1, 2)}}",
            "day": pick(10, 28) if pick(0, 1) else f"{pick(1, 9):0{pick(1, 2)}}",
            "month": f"{pick(1, 12):0{pick(1, 2)}}",
            "year": pick(1901, 2050),
            "hour": pick(0, 23),
            "minute": f"{pick(0, 59):02}",
            "roman": self.dice.choice(["I", "II", "III", "IV"]),
        }[name]


@pytest.fixture(scope="session")
def number_phrases():
    """Forty phrases from each template."""
    fields = Fields(random.Random(1))
    return [template.format_map(fields) for template in TEMPLATES for _ in range(40)]


@pytest.fixture(scope="session")
def generated_lines(number_phrases):
    """Lines of phrases, ordinary words and dirt, some of them several sentences long."""
    dice = random.Random(2)
    parts = [*number_phrases, *WORDS * 300, *["xong. Sau đó"] * 200]
    return [" ".join(["Người dân kể", *dice.choices(parts, k=dice.randint(1, 12))]) for _ in range(1500)]
