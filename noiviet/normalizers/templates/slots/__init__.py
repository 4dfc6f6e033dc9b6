"""Every slot by its name. Each function draws one value."""

from collections.abc import Callable
from dataclasses import dataclass

from noiviet.normalizers.templates.slots import amounts, dictated, people, several, times
from noiviet.normalizers.templates.values import Bounds, Scene, Value

_LARGEST = 10**12
_YEARS = Bounds(1000, 2099)


@dataclass(frozen=True, slots=True)
class BoundedSlot:
    """A slot that takes bounds, as in `{number:2-5}`."""

    draw: Callable[[Scene, Bounds], Value]
    default: Bounds
    widest: Bounds
    least_width: float = 0
    is_whole: bool = True


SLOTS: dict[str, Callable[[Scene], Value] | BoundedSlot] = {
    "otp": dictated.otp,
    "pin": dictated.pin,
    "phone": dictated.phone,
    "hotline": dictated.hotline,
    "account": dictated.account,
    "card": dictated.card,
    "last4": dictated.last_four,
    "id": dictated.citizen_number,
    "tax": dictated.tax_number,
    "plate": dictated.plate,
    "code": dictated.code,
    "flight": dictated.flight,
    "room": dictated.room,
    "keys": dictated.keys,
    "expiry": dictated.expiry,
    "email": dictated.email,
    "url": dictated.url,
    "spelled": people.spelled,
    "name": people.full_name,
    "given": people.given_name,
    "nickname": people.nickname,
    "place": people.place,
    "street": people.street,
    "address": people.address,
    "bank": people.bank,
    "drug": people.drug,
    "money": BoundedSlot(amounts.money, Bounds(10_000, 20_000_000), Bounds(1, _LARGEST)),
    "number": BoundedSlot(amounts.number, Bounds(2, 500), Bounds(0, _LARGEST)),
    "decimal": BoundedSlot(amounts.decimal, Bounds(0.5, 20), Bounds(0, _LARGEST), 0.1, is_whole=False),
    "percent": BoundedSlot(amounts.percent, Bounds(1, 90), Bounds(0, 10_000), is_whole=False),
    "range": BoundedSlot(amounts.from_to, Bounds(2, 50), Bounds(0, _LARGEST), 1),
    "fraction": amounts.fraction,
    "dose": amounts.dose,
    "pressure": amounts.pressure,
    "temperature": amounts.temperature,
    "height": BoundedSlot(amounts.height, Bounds(150, 182), Bounds(110, 199)),
    "weight": BoundedSlot(amounts.weight, Bounds(42, 90), Bounds(1, 300)),
    "date": BoundedSlot(times.date, times.RECENT_YEARS, _YEARS),
    "day": times.day,
    "birthday": times.birthday,
    "month": BoundedSlot(times.month, times.RECENT_YEARS, _YEARS),
    "year": BoundedSlot(times.year, Bounds(1990, 2026), _YEARS),
    "time": BoundedSlot(times.clock, Bounds(6, 22), Bounds(0, 24)),
    "weekday": times.weekday,
    "rough": BoundedSlot(several.rough, Bounds(1, 8), Bounds(1, 8), 1),
    "rough_money": BoundedSlot(several.rough_money, Bounds(200_000, 8_000_000), Bounds(1, _LARGEST)),
    "list": BoundedSlot(several.separate_numbers, Bounds(1, 50), Bounds(0, _LARGEST), 2),
    "count": several.count,
    "countdown": several.countdown,
    "score": several.score,
    "set": several.set_score,
}
