"""Numbers side by side that are not one number."""

from math import prod

from noiviet.normalizers.reading import commonest
from noiviet.normalizers.speaking.grammars.number_words import cardinal, word
from noiviet.normalizers.templates.slots.amounts import written
from noiviet.normalizers.templates.values import Bounds, Figure, Scene, Value
from noiviet.schemas.kinds import Kind

# Each lower end, as a digit, its place and its scale. Ten is never `một chục` beside twenty.
_ROUGH_AMOUNTS = [
    (low, place, scale)
    for scale, places in ((10**3, (10, 100)), (10**6, (1, 10, 100)))
    for place in places
    for low in range(2 if place == 10 else 1, 8)
]


def _loose_pair(low: int, place: int = 1) -> Figure:
    """`sáu bảy trăm` is 600-700."""
    reading = (cardinal(low), cardinal(low + 1), {1: "", 10: "chục", 100: word(100)}[place])
    return Figure(f"{low * place}-{(low + 1) * place}", Kind.RANGE, reading=reading)


def rough(scene: Scene, bounds: Bounds) -> Value:
    return [_loose_pair(scene.dice.randrange(int(bounds.low), int(bounds.high)))]


def rough_money(scene: Scene, bounds: Bounds) -> Value:
    """The nearest to the bounds, if none lies within them."""
    fitting = [it for it in _ROUGH_AMOUNTS if bounds.low <= prod(it) <= bounds.high - prod(it[1:])]
    low, place, scale = scene.dice.choice(
        fitting or [min(_ROUGH_AMOUNTS, key=lambda it: abs(prod(it) - bounds.low))]
    )
    return [_loose_pair(low, place), " triệu" if scale > 1000 else scene.dice.choice((" nghìn", " ngàn"))]


def separate_numbers(scene: Scene, bounds: Bounds) -> Value:
    numbers = range(int(bounds.low), int(bounds.high) + 1)
    drawn = sorted(scene.dice.sample(numbers, min(scene.dice.randint(3, 5), len(numbers))))
    *firsts, last = (Figure(written(number), Kind.CARDINAL, "giá {}") for number in drawn)
    value: Value = [part for figure in firsts for part in (figure, ", ")]
    return [*value[:-1], " và " if scene.chance(0.4) else ", ", last]


def _in_words(numbers: range) -> Value:
    return [", ".join(commonest(cardinal(number)) for number in numbers)]


def count(scene: Scene) -> Value:
    return _in_words(range(1, scene.dice.choice((3, 3, 4, 4, 5, 5, 6, 8, 10)) + 1))


def countdown(scene: Scene) -> Value:
    return _in_words(range(scene.dice.choice((3, 3, 4, 5, 5, 10)), 0, -1))


def _result(scene: Scene, higher: int, lower: int) -> Value:
    """The higher comes first unless a loss is told, since `thắng 0-2` would be odd."""
    first, second = (lower, higher) if scene.last_word == "thua" else (higher, lower)
    return [Figure(f"{first}-{second}", Kind.SCORE, "tỷ số {}")]


def score(scene: Scene) -> Value:
    goals = scene.dice.choice((1, 1, 2, 2, 2, 3, 3, 4, 5))
    if scene.last_word in ("hòa", "gỡ"):
        return _result(scene, goals // 2 + 1, goals // 2 + 1)
    return _result(scene, goals, scene.dice.randrange(min(goals, 3)))


def set_score(scene: Scene) -> Value:
    if scene.chance(0.4):
        return _result(scene, 25, scene.dice.randint(14, 23))
    lower = scene.dice.randint(0, 6)
    return _result(scene, 6 if lower < 5 else 7, lower)
