"""Amounts, as round as people have them."""

from collections.abc import Sequence
from math import ceil, floor

from noiviet.normalizers.templates.values import Bounds, Figure, Scene, Value, listed
from noiviet.schemas.kinds import Kind

_MILLION, _BILLION = 10**6, 10**9
_BODY_MASS_INDEX = Bounds(18, 27)


def written(value: float) -> str:
    """1.234,5"""
    return f"{value:,.2f}".rstrip("0").rstrip(".").translate(str.maketrans(",.", ".,"))


def whole(scene: Scene, bounds: Bounds) -> int:
    """Within wide bounds, each power of ten is as likely as the next."""
    low, high = ceil(bounds.low), floor(bounds.high)
    if high <= 100 or high < 5 * low:
        return scene.dice.randint(low, high)
    return min(int((low + 1) * ((high + 2) / (low + 1)) ** scene.dice.random()) - 1, high)


def _rounded(value: int, steps: Sequence[int], bounds: Bounds) -> int:
    """To the first step that leaves it within its bounds."""
    candidates = (step * round(value / step) for step in steps)
    return next((it for it in candidates if it and bounds.low <= it <= bounds.high), value)


def _steps(value: int) -> list[int]:
    """For 342: 100, 50, 10, 5 and 1."""
    powers = (10**power for power in reversed(range(1, len(str(value)))))
    return [step for power in powers for step in (power, power // 2)] + [1]


def number(scene: Scene, bounds: Bounds) -> Value:
    """A guess is round, and so is a number of minutes or of grams."""
    value = whole(scene, bounds)
    if value > 10 and (scene.is_guess or scene.next_word in listed()["counted roundly"]):
        return [Figure(written(_rounded(value, _steps(value)[0 if 60 < value < 100 else 1 :], bounds)))]
    is_round = bounds.high - bounds.low > 30 and value > 20 and scene.chance(0.6)
    steps = _steps(value)[scene.dice.randrange(2 if value < 100 else 3) :]
    return [Figure(written(_rounded(value, steps, bounds) if is_round else value))]


def _fineness(scene: Scene, value: int) -> Sequence[int]:
    """How often an amount is rounded to each of its steps, the coarsest first."""
    if not scene.is_guess and any(cue in scene.before for cue in listed()["exact amounts"]):
        return (2, 2, 3, 2, 4, 1, 4)
    if scene.is_guess or scene.mentions("round amounts"):
        return (3, 1) if value > 100_000 else (1,)
    return (42, 36, 20, 2)


def money(scene: Scene, bounds: Bounds) -> Value:
    """A gift, a loan or a guess is very round, a price is fairly so, and a bill often is not."""
    value = whole(scene, bounds)
    shares = _fineness(scene, value)
    [finer] = scene.dice.choices(range(len(shares)), shares)
    steps = _steps(value)
    thousands = max(len(steps) - 7, 0)  # no finer, where the bounds allow
    value = _rounded(value, steps[min(finer, thousands) :], bounds)
    scale, name = (_BILLION, " tỷ") if value >= _BILLION else (_MILLION, " triệu")
    if value < _MILLION or value % (scale // 10) or (value % scale and scene.chance(0.6)):
        scale, name = 1, ""
    kind = Kind.DECIMAL if value % scale else Kind.CARDINAL
    figure = Figure(written(value / scale), kind, f"giá {{}}{name} đồng", takes_unit=True)
    return [figure, name, " đồng" if value < 1000 or scene.chance(0.3) else ""]


def _with_decimals(scene: Scene, bounds: Bounds, steps: int) -> float:
    """A multiple of a tenth or a hundredth."""
    low, high = ceil(round(bounds.low * steps, 6)), floor(round(bounds.high * steps, 6))
    return scene.dice.randint(low, high) / steps if low <= high else _with_decimals(scene, bounds, 100)


def decimal(scene: Scene, bounds: Bounds) -> Value:
    """It has two decimals only where a bound has."""
    value = _with_decimals(scene, bounds, 10 if all(round(it, 1) == it for it in bounds) else 100)
    if value.is_integer():
        return decimal(scene, bounds)
    return [Figure(written(value), Kind.DECIMAL, "{} lần", takes_unit=True)]


def percent(scene: Scene, bounds: Bounds) -> Value:
    """Narrow bounds are those of a rate, which has decimals. A guess or a discount is round, as most are."""
    width = bounds.high - bounds.low
    is_round = not any(it % 1 for it in bounds) and (scene.is_guess or scene.mentions("round shares"))
    value = _with_decimals(scene, bounds, 10 if width < 10 and not is_round and scene.chance(0.7) else 1)
    if width >= 10 and (is_round or scene.chance(0.7)):
        value = _rounded(round(value), [5], bounds)
    return [Figure(f"{written(value)}%")]


def from_to(scene: Scene, bounds: Bounds) -> Value:
    """Both ends are multiples of one step, and a step or two apart."""
    value = whole(scene, Bounds(bounds.low, bounds.high - 1))
    steps = (step * 10**power for power in range(len(str(value))) for step in (1, 5))
    low, high = value, value + 1
    for step in (step for step in steps if step == 1 or 2 * step <= value):
        start = value - value % step
        if bounds.low <= start and start + step <= bounds.high:
            low, high = (
                start,
                start + step * (2 if start + 2 * step <= bounds.high and scene.chance(0.5) else 1),
            )
    return [Figure(f"{written(low)}-{written(high)}", Kind.RANGE, "từ {} lần", takes_unit=True)]


def fraction(scene: Scene) -> Value:
    return [Figure(scene.pick("fractions"), Kind.FRACTION, "chiếm {} tổng số")]


def dose(scene: Scene) -> Value:
    """All of a row's are strengths of one drug: the one that it has named, or else one that has several."""
    drugs = [entry.split() for entry in listed()["drugs"]]
    named = [it for it in drugs if it[0] == scene.drug]
    scene.drug, unit, *amounts = scene.dice.choice(named or [it for it in drugs if len(it[2:]) > 1])
    return [Figure(scene.dice.choice(amounts)), f" {unit}"]


def pressure(scene: Scene) -> Value:
    step = 10 if scene.chance(0.7) else 1
    upper = scene.dice.randrange(90, 181, step)
    lower = step * round((0.4 * upper + scene.dice.uniform(22, 36)) / step)
    return [Figure(f"{upper}/{lower}", Kind.FRACTION, "huyết áp {}")]


def temperature(scene: Scene) -> Value:
    tenths = scene.dice.randrange(380 if "sốt" in scene.before else 370, 401, 5 if scene.chance(0.6) else 1)
    return [Figure(written(tenths / 10), Kind.DECIMAL if tenths % 10 else Kind.CARDINAL, "sốt {} độ"), " độ"]


def height(scene: Scene, centimetres: Bounds) -> Value:
    scene.height = whole(scene, centimetres)
    return [Figure(f"1m{scene.height - 100}", Kind.MEASURE, "cao {}")]


def weight(scene: Scene, bounds: Bounds) -> Value:
    """It suits the height that the row has given, if any."""
    kilos = whole(scene, bounds)
    if scene.height:
        suited = scene.dice.uniform(*_BODY_MASS_INDEX) * (scene.height / 100) ** 2
        kilos = round(min(max(suited, bounds.low), bounds.high))
    return [Figure(written(kilos + (0.5 if kilos < bounds.high and scene.chance(0.1) else 0))), " kg"]
