"""Days that exist, and times as people fix them."""

from calendar import monthrange

from noiviet.normalizers.templates.values import Bounds, Figure, Scene, Value
from noiviet.schemas.kinds import Kind

RECENT_YEARS = Bounds(2021, 2026)
_ADULTS_BORN = Bounds(1950, 2005)
_HOURS_OF = {
    "sáng": range(1, 11),
    "trưa": (11, 12),
    "chiều": (*range(1, 6), *range(13, 18)),
    "tối": (*range(6, 11), *range(18, 23)),
    "đêm": (1, 2, 10, 11, 12, 22, 23),
}


def _day(scene: Scene, years: Bounds, *, with_year: bool) -> Value:
    year, month = scene.dice.randint(*map(int, years)), scene.dice.randint(1, 12)
    day = f"{scene.dice.randint(1, monthrange(year, month)[1])}/{month}"
    return [Figure(f"{day}/{year}" if with_year else day, Kind.DATE, "ngày {}")]


def date(scene: Scene, years: Bounds) -> Value:
    return _day(scene, years, with_year=scene.chance(0.5))


def day(scene: Scene) -> Value:
    return _day(scene, RECENT_YEARS, with_year=False)


def birthday(scene: Scene) -> Value:
    return _day(scene, _ADULTS_BORN, with_year=True)


def month(scene: Scene, years: Bounds) -> Value:
    return [Figure(f"{scene.dice.randint(1, 12)}/{scene.dice.randint(*map(int, years))}", Kind.DATE)]


def year(scene: Scene, bounds: Bounds) -> Value:
    return [Figure(str(scene.dice.randint(*map(int, bounds))), Kind.DATE, "năm {}")]


def _shares_of_minutes(scene: Scene) -> tuple[int, ...]:
    """How often a time is on the hour, the half, each quarter, any five minutes and any minute."""
    if scene.is_guess or scene.mentions("round times"):
        return (3, 2, 0, 0, 0, 0)
    if scene.mentions("exact times"):
        return (1, 1, 1, 1, 6, 10)
    return (4, 4, 2, 2, 8, 0) if scene.mentions("timetables") else (8, 6, 2, 2, 0, 0)


def clock(scene: Scene, hours: Bounds) -> Value:
    """Its hour lies in the part of the day that follows it, where the bounds allow."""
    dice, allowed = scene.dice, range(int(hours.low), int(hours.high) + 1)
    hour = dice.choice([it for it in allowed if it in _HOURS_OF.get(scene.next_word, ())] or allowed)
    minutes = (0, 30, 15, 45, dice.randrange(5, 60, 5), dice.randint(1, 59))
    [minute] = dice.choices(minutes, _shares_of_minutes(scene))
    return [Figure(f"{hour}h{minute:02}" if minute and hour < 24 else f"{hour}h", Kind.TIME, "lúc {}")]


def weekday(scene: Scene) -> Value:
    return [scene.pick("weekdays")]
