"""Days that exist, and times as people fix them."""

from calendar import monthrange

from noiviet.normalizers.templates.values import Bounds, Figure, Scene, Value
from noiviet.schemas.kinds import Kind

RECENT_YEARS = Bounds(2021, 2026)
_ADULTS_BORN = Bounds(1950, 2005)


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


def clock(scene: Scene, hours: Bounds) -> Value:
    """Only a time that a machine has logged is to the minute, and a guess is to the half hour."""
    dice = scene.dice
    hour, fives = dice.randint(*map(int, hours)), dice.randrange(5, 60, 5)
    is_logged = scene.mentions("exact times")
    shares = (
        (3, 2, 0, 0, 0, 0) if scene.is_guess else (1, 1, 1, 1, 6, 10) if is_logged else (8, 6, 2, 2, 2, 0)
    )
    [minute] = dice.choices((0, 30, 15, 45, fives, dice.randint(1, 59)), shares)
    return [Figure(f"{hour}h{minute:02}" if minute and hour < 24 else f"{hour}h", Kind.TIME, "lúc {}")]


def weekday(scene: Scene) -> Value:
    return [scene.pick("weekdays")]
