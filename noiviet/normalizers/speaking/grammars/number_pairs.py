"""Whether two small numbers are a day and a month, or a fraction, range, score or decimal instead."""

from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.rules import UnreadableError
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text.dates import exists


def is_date(day: str, mark: str, month: str, context: Context) -> bool:
    decide = {"/": _with_slash, "-": _with_hyphen, ".": _with_period}[mark]
    if (day, month) == ("30", "4") and not context.has("before measure") and not is_street_number(context):
        return True  # Reunification Day, even after `chiến thắng`
    return exists(day, month) and (_is_dated(context) or decide(day, month, context))


def _is_dated(context: Context) -> bool:
    """`chiều 31.5 giờ Washington` has no hours in it, nor `sáng 4-6 Vụ cháy` any cases."""
    if context.has("before calendar"):
        return not context.has("after tháng")
    is_followed = context.has("before zone or name") and not context.has("before tháng")
    return is_followed and context.has("after time of day")


def is_street_number(context: Context) -> bool:
    if context.has("after: số <initial>, chỉ <initial>, nhà <initial>, lô <initial>"):
        return True
    return context.has("after address") or (context.has("after residence") and context.has("before street"))


def is_map_scale(text: str, context: Context) -> bool:
    return text == "1/2000" and context.has("about plans") and not context.has("after tháng")


def _with_slash(day: str, month: str, context: Context) -> bool:
    """Dates are far the commonest, so it is the others that need a cue."""
    is_usual_fraction = len(day + month) == 2 and day < month <= "5"
    if context.has("after day word"):
        if int(day) < int(month) and context.has("after pause") and context.has("before unit"):
            return context.has("before: năm, tháng, ngày, giờ")  # hôm qua, 8/9 thành viên
        return not (is_usual_fraction and context.has("before portion"))
    if is_street_number(context) or context.has_any("after ratio", "after rank or round", "among shares"):
        return False
    if month == "10" and context.has("near mark out of ten") and not context.has("after date word"):
        return False
    if max(int(day), int(month)) in (6, 7) and context.has("near set score"):
        return False
    if (day, month) == ("24", "7"):
        return context.has("after date word") and not context.has("all hours")
    if int(day) > int(month):
        return True
    if day[0] == "0" or month[0] == "0":
        return not (context.has("after count") and context.has("before word"))
    if context.has("after rough start") and context.has("ends phrase"):
        return True
    if context.has("before which year") and context.has("after date word"):
        return True
    if context.has_any("before share of", "after count", "before other amount"):
        return False
    if context.has("before unit"):
        return context.has("after opening từ") and _opens_with_a_day(context)
    if is_usual_fraction and context.has("after: từ, đến, tới") and not _has_signs_of_a_day(context):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)  # these words lead to amounts too: từ 1/3 số tiền
    if context.has_any("after date word", "beside date") or (day, month) == ("2", "9"):
        return True
    if is_usual_fraction and not context.has_any("near day word", "set apart"):
        return False
    return context.has("ends phrase") and context.has("among words")


def _opens_with_a_day(context: Context) -> bool:
    """In `Từ 1/4 vé xe tăng giá` the noun is the subject, and in `Từ 1/4 vé bán ra` it is counted."""
    if context.has_any("before measure", "before portion", "anywhere: trở lên, trở xuống"):
        return False
    if not context.has("about a start"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)
    return True


def _has_signs_of_a_day(context: Context) -> bool:
    return context.has_any("ends phrase", "since a day", "beside date", "near day word", "near start")


def _with_hyphen(day: str, month: str, context: Context) -> bool:
    rises = int(day) < int(month)
    if context.has("after day word"):
        if context.has_any("after timestamp", "after: luân phiên"):
            return False
        return not (rises and context.has_any("before measure", "before tháng"))
    if _is_among_dates(context) or ((day, month) == ("2", "9") and context.has("near: quốc khánh")):
        return True
    if context.has_any("after score word", "after tháng", "after lot", "before measure"):
        return False
    if rises and not context.has("ends phrase"):
        return False
    if rises and context.has("after pause") and context.has("near: đường, quảng trường"):
        return True
    if rises and day[0] != "0" and context.has("after từ") and not context.has("beside date"):
        return _starts_a_period(context)
    if context.has_any("after date word", "beside date"):
        return not context.has("about sport") or int(day) > 7
    if context.has_any("about sport", "after range word"):
        return False
    return int(day) > 12 or month[0] == "0" or (context.has("near day word") and context.has("ends phrase"))


def _is_among_dates(context: Context) -> bool:
    """`lễ 30-4 và 1-5 năm nay`, `từ 2-7 đến 6-7`"""
    if context.has("after từ") and context.has("before: đến <date>, tới <date>"):
        return True
    is_counted = context.has("before unit") and not context.has("before năm")
    is_listed = context.has("beside date") and context.has("near day word")
    return is_listed and not is_counted and not context.has_any("about sport", "after tháng")


def _starts_a_period(context: Context) -> bool:
    """`từ 1-10` is from the first of October as often as from one to ten."""
    if context.has("since a day"):
        return True
    if context.has("near scale"):
        return False
    if context.has_any("near day word", "near start"):
        return True
    raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)


def _with_period(day: str, month: str, context: Context) -> bool:
    if context.has_any("before measure", "after: căn hộ, phòng, căn, lô"):
        return False
    if context.has("after day word") or day[0] == "0":
        return True
    if context.has_any("before unit", "before other amount", "about scale", "english notation"):
        return False
    if context.has("after date word"):
        return True
    if context.has_any("after value", "after version", "opens sentence") or month[0] == "0":
        return context.has("near day word") and context.has("beside date")
    is_set_off = context.has_any("after pause", "near day word") and context.has("ends phrase")
    return is_set_off or context.has("beside date")
