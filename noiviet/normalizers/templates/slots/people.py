"""People, places and brands. A name is put together from common parts, and is nobody's in particular."""

from noiviet.normalizers.templates.values import Figure, Scene, Value, listed
from noiviet.normalizers.text.characters import as_in_address
from noiviet.normalizers.text.letters import spell
from noiviet.schemas.kinds import MARKS, Kind

_SEXES = ("men", "women")
_TITLE_REACH = 4  # words
_FIRST_HOUSE = 11  # a style may write a smaller number as a word, which no address has


def _sex(scene: Scene) -> str:
    """By the nearest title before the name: `chị Hùng` would be odd, and so would `con gái tôi, Hùng`."""
    nearest = (word.rstrip(MARKS) for word in reversed(scene.before.split()[-_TITLE_REACH:]))
    known = (sex for word in nearest for sex in _SEXES if word in listed()[f"titles of {sex}"])
    return next(known, scene.dice.choice(_SEXES))


def full_name(scene: Scene) -> Value:
    sex = _sex(scene)
    scene.given_name = scene.pick(f"names of {sex}")
    return [f"{scene.pick('surnames')} {scene.pick(f'middle names of {sex}')} {scene.given_name}"]


def given_name(scene: Scene) -> Value:
    scene.given_name = scene.pick(f"names of {_sex(scene)}")
    return [scene.given_name]


def spelled(scene: Scene) -> Value:
    """The name that the row has just given, if there is one."""
    name = scene.given_name or scene.pick(f"names of {_sex(scene)}")
    letters = as_in_address(name.lower()).upper()
    return [Figure(letters, Kind.ABBREVIATION, reading=spell(letters) or "")]


def nickname(scene: Scene) -> Value:
    return [scene.pick("nicknames")]


def place(scene: Scene) -> Value:
    return [scene.pick("places")]


def street(scene: Scene) -> Value:
    return [scene.pick("streets")]


def address(scene: Scene) -> Value:
    dice = scene.dice
    house = str(dice.randint(_FIRST_HOUSE, dice.choice((60, 150, 300))))
    number = Figure(house, Kind.CARDINAL, "số {}")
    if scene.chance(0.25):
        house += f"/{dice.randint(1, 40)}" if scene.chance(0.65) else dice.choice("ABC")
        number = Figure(house, Kind.CODE, "số nhà {}")
    where = scene.pick("streets in districts" if scene.chance(0.55) else "streets").replace(" / ", ", ")
    return [number, f" {'đường ' if scene.chance(0.3) else ''}{where}"]


def bank(scene: Scene) -> Value:
    return [scene.pick("banks")]


def drug(scene: Scene) -> Value:
    scene.drug = scene.pick("drugs").split()[0]
    return [scene.drug]
