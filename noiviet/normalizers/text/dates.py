"""Which figures can be days, months, years and hours, as patterns."""

DAY = r"(?:0?[1-9]|[12]\d|3[01])"
MONTH = r"(?:0?[1-9]|1[0-2])"
HOUR = r"(?:[01]?\d|2[0-4])"

# The less that its context shows a figure to be a year, the narrower its range.
YEAR = r"(?:1\d|20|21)\d\d"  # in a date, or after `năm`
LIKELY_YEAR = r"(?:1\d|20)\d\d"  # where a mistake would let a phone number through, or cut a number
MODERN_YEAR = r"(?:1[89]|20)\d\d"  # with nothing to show it
RECENT_YEAR = r"(?:19|20)\d\d"  # among the groups of a phone number or a code
DOCUMENT_YEAR = r"(?:19[4-9]|20[0-4])\d"  # after a slash, where it could be a total: 15/2017
REPORT_YEAR = r"20[0-4]\d"  # after a slash, where it could be a divisor: 9 tháng/2023
CODE_YEAR = r"20[0-3]\d"  # against letters: FY2023

_LONGEST_MONTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def exists(day: str, month: str) -> bool:
    return 1 <= int(month) <= 12 and 1 <= int(day) <= _LONGEST_MONTHS[int(month) - 1]
