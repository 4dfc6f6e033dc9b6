"""Speech becomes text as it arrives, with the built-in model: python examples/live_text.py"""

from noiviet.model import load

HEARD = [
    "xin chào quý khách đây là tổng đài của ngân hàng vi pi banh",
    "vào ngày hai tháng chín quý khách đã chuyển hai triệu rưỡi qua mô mô",
    "hiện nay lãi suất là ba phẩy năm phần trăm một năm",
    "mã otp của quý khách là năm không hai chín một bảy",
]

stream = load("builtin").stream()
print()
for words in HEARD:
    print(f"heard    {words}")
    print(f"written  {stream.push(words)}")
print(f"at last  {stream.close()}")
