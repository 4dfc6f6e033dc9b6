"""Days that exist, and times as people fix them."""

from calendar import monthrange

from noiviet.normalizers.templates.values import Bounds, Figure, Scene, Value
from noiviet.schemas.kinds import Kind

_RECENT_YEARS, _ADULTS_BORN = (2022, 2028), (1950, 2005)


def _day(scene: Scene, years: tuple[int, int], *, with_year: bool) -> Value:
    year, month = scene.dice.randint(*years), scene.dice.randint(1, 12)
    day = f"{scene.dice.randint(1, monthrange(year, month)[1])}/{month}"
    return [Figure(f"{day}/{year}" if with_year else day, Kind.DATE, "ngày {}")]


def date(scene: Scene) -> Value:
    return _day(scene, _RECENT_YEARS, with_year=scene.chance(0.2))


def birthday(scene: Scene) -> Value:
    return _day(scene, _ADULTS_BORN, with_year=True)


def month(scene: Scene) -> Value:
    return [Figure(f"{scene.dice.randint(1, 12)}/{scene.dice.randint(*_RECENT_YEARS)}", Kind.DATE)]


def year(scene: Scene, bounds: Bounds) -> Value:
    return [Figure(str(scene.dice.randint(*map(int, bounds))), Kind.DATE, "năm {}")]


def clock(scene: Scene, hours: Bounds) -> Value:
    dice = scene.dice
    hour, fives = dice.randint(*map(int, hours)), dice.randrange(5, 60, 5)
    [minute] = dice.choices((0, 30, 15, 45, fives, dice.randint(1, 59)), (35, 28, 8, 8, 17, 4))
    return [Figure(f"{hour}h{minute:02}" if minute and hour < 24 else f"{hour}h", Kind.TIME, "lúc {}")]


def weekday(scene: Scene) -> Value:
    return [scene.pick("weekdays")]
