"""What is dictated: real prefixes and lengths, and random digits."""

from functools import cache

from noiviet.normalizers.foreign.addresses import name_syllables
from noiviet.normalizers.speaking.grammars.number_words import cardinal, digit_by_digit, label
from noiviet.normalizers.templates.values import Figure, Scene, Value
from noiviet.normalizers.text import number_words
from noiviet.normalizers.text.characters import as_in_address
from noiviet.schemas.kinds import Kind


def _digits(text: str) -> Value:
    return [Figure(text, Kind.DIGITS, "mã otp là {}" if len(text) < 9 else "số tài khoản {} ạ")]


def _shaped_digits(scene: Scene, shapes: str) -> Value:
    return _digits(scene.shaped(scene.pick(shapes)))


def otp(scene: Scene) -> Value:
    return _digits(_code_digits(scene, 6 if scene.chance(0.85) else 4))


def pin(scene: Scene) -> Value:
    return _digits(_code_digits(scene, scene.dice.choice((4, 6))))


def last_four(scene: Scene) -> Value:
    return _digits(_code_digits(scene, 4))


def _code_digits(scene: Scene, count: int) -> str:
    digits = scene.shaped("#" * count)
    return digits if int(digits) else _code_digits(scene, count)


def phone(scene: Scene) -> Value:
    return _digits(scene.shaped(scene.pick("phone prefixes") + "#" * 7))


def hotline(scene: Scene) -> Value:
    return _shaped_digits(scene, "hotlines")


def account(scene: Scene) -> Value:
    return _shaped_digits(scene, "accounts")


def card(scene: Scene) -> Value:
    """Its check digit is wrong, so no bank has issued it."""
    digits = scene.shaped(scene.pick("card prefixes").ljust(16, "#"))
    check = sum(sum(divmod(int(digit) * (2 - at % 2), 10)) for at, digit in enumerate(digits))
    return _digits(digits) if check % 10 else card(scene)


def citizen_number(scene: Scene) -> Value:
    """A province, a digit for the sex and the century, the year of birth, and six more."""
    century, year = divmod(scene.dice.randint(1955, 2007), 100)
    sex = 2 * (century - 19) + scene.dice.randrange(2)
    return _digits(scene.shaped(f"0{scene.pick('province codes')}{sex}{year:02}0#####"))


def tax_number(scene: Scene) -> Value:
    return _shaped_digits(scene, "tax numbers")


def plate(scene: Scene) -> Value:
    series = scene.pick("plate provinces") + scene.dice.choice("ABCDFGHK")
    return [Figure(series + scene.shaped("-###.##"), Kind.CODE, "biển số {}")]


def code(scene: Scene) -> Value:
    return [Figure(scene.shaped(scene.pick("codes")), Kind.CODE, "mã {}")]


def flight(scene: Scene) -> Value:
    return [Figure(scene.shaped(scene.pick("flights")), Kind.CODE, "mã {}")]


def room(scene: Scene) -> Value:
    floor = scene.dice.randint(1, 9 if scene.chance(0.6) else 25)
    number = f"{floor}{scene.dice.randint(1, 15):02}"
    return [Figure(number, Kind.CARDINAL, reading=label(number) if floor < 10 else digit_by_digit(number))]


def keys(scene: Scene) -> Value:
    return [Figure(f"*{scene.shaped(scene.pick('keys'))}#", Kind.DIGITS)]


def expiry(scene: Scene) -> Value:
    month, year = f"{scene.dice.randint(1, 12):02}", scene.dice.randint(26, 33)
    return [Figure(f"{month}/{year}", Kind.DATE, reading=(label(month), "trên", cardinal(year)))]


def email(scene: Scene) -> Value:
    """Made of the syllables that stand in for a real address in news, after the name that the row has."""
    first, last = scene.dice.sample(_mail_syllables(), 2)
    own = as_in_address(scene.given_name.lower())
    name = (own if own in _mail_syllables() else first) + scene.dice.choice(("", "", ".")) + last
    number = scene.shaped(scene.pick("mail numbers"))
    return [Figure(f"{name}{number}@{scene.pick('mail hosts')}", Kind.ELECTRONIC)]


@cache
def _mail_syllables() -> list[str]:
    """Typed without its mark, Hải is a number."""
    return [syllable for syllable in name_syllables() if syllable not in number_words.EVERY]


def url(scene: Scene) -> Value:
    site = scene.pick("site names") + scene.pick("site endings")
    return [Figure(f"www.{site}" if scene.chance(0.1) else site, Kind.ELECTRONIC)]
