"""Dates and clock times in a style."""

import re

from noiviet.normalizers.style.choices import Style

QUARTER = ("quý", "quí")
_DATE = re.compile(r"(?<![\w.,/])(\d\d?)/(\d{1,4})(?:/(\d{2,4}))?(?![\w.,/])")
_TIME = re.compile(r"(?<![\w.,:])(\d\d?)[h:](\d\d)(?::(\d\d))?(?![\w:])")


def styled_dates(text: str, style: Style, spoken: str, before: str) -> str:
    is_quarter = before in QUARTER or text.startswith(QUARTER)

    def restyled(date: re.Match[str]) -> str:
        first, second, year = date.groups()
        says_a_year = " năm " in spoken and " tháng " not in spoken
        if not year and len(second) == 2 and int(second) > 12:
            return date[0]  # a month with a short year, as a card's expiry has it: 09/28
        if not year and (int(second) > 12 or says_a_year):
            return _date([first], second, style, is_quarter=is_quarter)
        return _date([first, second], year, style, is_quarter=False)

    return text if style.date == "2/9/1945" else _DATE.sub(restyled, text)


def _date(parts: list[str], year: str | None, style: Style, *, is_quarter: bool) -> str:
    """The parts are a day and a month, or a month alone."""
    years = [year] if year else []
    if style.date == "2 tháng 9 năm 1945":
        return " năm ".join([" tháng ".join(parts), *years])
    if style.date == "2-9-1945":
        return "-".join([*parts, *years])
    return "/".join([*(part if is_quarter else part.zfill(2) for part in parts), *years])


def styled_times(text: str, style: Style) -> str:
    """An hour with no minutes is `8 giờ` in every style, as it may be a length of time."""

    def restyled(time: re.Match[str]) -> str:
        hour, minute, second = time.groups()
        if style.time == "8:30":
            return time[0].replace("h", ":")
        return f"{hour} giờ {minute} phút {second} giây" if second else f"{hour} giờ {minute}"

    return text if style.time == "8h30" else _TIME.sub(restyled, text)
