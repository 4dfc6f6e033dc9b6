"""Stand-ins for phone, account and identity numbers, plates and e-mail names."""

import random
import re
import string
from collections.abc import Iterator
from functools import cache
from itertools import chain

import pyarrow as pa

from noiviet.normalizers.foreign.addresses import name_syllables
from noiviet.normalizers.sentences import digit_runs
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.characters import LOWER
from noiviet.normalizers.text.columns import Ints
from noiviet.normalizers.text.dates import RECENT_YEAR

_PLATE_LABEL = r"(?i:biển số|kiểm soát|bks|bsx)[,:]? ?(?:\d\d|[A-Z]{2})"
_AT = r"(?:,? @,? ?|@ |, at?, | at )"  # as it is typed to hide from robots, or left by cleaning `(a)`
_HOST = r"(?i:[a-z]+\. ?[a-z]{2}|gmail|yahoo|hotmail|outlook)"
# All that is searched for below has one of these, so Python sees few sentences.
_CLUE = rf"\d(?:[^{LOWER}0-9]{{0,6}}\d){{5}}|\d[a-z]\d?-\d|{_PLATE_LABEL}|@|%40|{_AT}{_HOST}"

_PLATE = re.compile(
    rf"""(?=\d) (?<![\dA-RT-Z])                               # of letters, only the S of BKS comes before it
         (?: (?<!\d[-.,:/])(?<!\d\ -\ ) | (?<=\.\d\d[-,/]) )  # it goes on from no number, but another plate
         [1-9]\d (?: \ ?-?\ ?[A-ZĐ]{{1,2}}\d? (?:\ ?[-.]\ ?|,?\ )? | [a-z]\d?- )
         (?!(?<=[A-Z\d,]\ ){RECENT_YEAR})
         (?P<hyphen>(?<=-))?
         (?P<number> \d{{3,4}}(?:[-., ]|\ -\ )\d\d? | \d\d\.\d{{2,3}} | \d{{4,5}} )
         (?![.,]?\d | [/-](?!\d\d[A-Z])) (?(hyphen)|(?!(?-x:{digit_runs.UNIT_AFTER})))""",
    re.VERBOSE,
)
_LABELLED_PLATE = re.compile(rf"(?=[bBkK])\b{_PLATE_LABEL}(?P<number>(?:[-.A-Z ]{{0,5}}\d){{4,9}})")
_MAIL_NAME = re.compile(
    rf"(?<![\w.+-])(?:([\w.+-]{{1,64}})(?:@\w|%40)|([A-Za-z][-.+a-zA-Z\d_]{{2,63}}){_AT}{_HOST})"
)


def suspects(sentences: pa.StringArray) -> Ints:
    """The positions of the sentences that may hold personal data."""
    return columns.matching(sentences, _CLUE)


def with_stand_ins(text: str, seed: int) -> str:
    """The text with its personal data replaced by random data of the same shape.

    The dice are seeded by the text without that data, so a stand-in says nothing about its original.
    """
    blanked = _blanked(text)
    if blanked == text:
        return text
    dice = random.Random(f"{seed} {blanked}")
    blanked = re.sub("\x02+", lambda name: _made_up_name(len(name[0]), dice), blanked)
    # A number that began with a zero would be read as another kind.
    blanked = re.sub(r"(?<![\d\x01])\x01", lambda _: dice.choice(string.digits[1:]), blanked)
    return re.sub("\x01", lambda _: dice.choice(string.digits), blanked)


def masked(text: str) -> str:
    """Text that was not understood, with zeros for every long run of digits but its dates."""
    characters = list(text)
    for run in digit_runs.undated(text):
        characters[run.start : run.stop] = re.sub(r"\d", "0", run.text)
    return "".join(characters)


def _blanked(text: str) -> str:
    """The text with a control character, which cleaning never leaves, for each secret digit or letter."""
    runs = [range(run.start, run.stop) for run in digit_runs.unexplained(text)]
    numbers, names = [*runs, *_plates(text)], list(_mail_names(text))
    if not numbers and not names:
        return text
    characters = list(text)
    for at in chain.from_iterable(numbers):
        if text[at].isdigit():
            characters[at] = "\x01"
    for at in chain.from_iterable(names):
        if text[at].isalnum():
            characters[at] = "\x01" if text[at].isdigit() else "\x02"
    return "".join(characters)


def _plates(text: str) -> Iterator[range]:
    for plate in chain(_PLATE.finditer(text), _LABELLED_PLATE.finditer(text)):
        yield range(*plate.span("number"))


def _mail_names(text: str) -> Iterator[range]:
    if "@" in text or "%40" in text or " at" in text or ", a, " in text:
        for address in _MAIL_NAME.finditer(text):
            yield range(*address.span(address.lastindex or 0))


def _made_up_name(length: int, dice: random.Random) -> str:
    """Syllables of names, and an initial if one letter is left: something that can be said."""
    name = ""
    while length - len(name) > 1:
        name += dice.choice(_syllables_up_to(length - len(name)))
    return name.ljust(length, dice.choice("bcdhklmnpqtv"))


@cache
def _syllables_up_to(length: int) -> list[str]:
    return [syllable for syllable in name_syllables() if len(syllable) <= length]
