"""Speech becomes text as it arrives, with the built-in model: python examples/live_text.py"""

from noiviet.model import load

HEARD = [
    "dạ em chào chị em gọi từ ngân hàng vi pi banh ạ",
    "ngày hai tháng chín chị đã chuyển hai triệu rưỡi qua mô mô",
    "lãi suất là ba phẩy năm phần trăm một năm",
    "mã otp của chị là năm không hai chín một bảy",
]

stream = load("builtin").stream()
print()
for words in HEARD:
    print(f"heard    {words}")
    print(f"written  {stream.push(words)}")
print(f"at last  {stream.close()}")
