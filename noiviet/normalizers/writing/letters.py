"""Letters and marks by their spoken names."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product

from noiviet.normalizers.foreign.addresses import name_syllables
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.characters import as_in_address
from noiviet.normalizers.text.letters import alphabet
from noiviet.normalizers.writing.phrases import Match, Phrases, listed

MOST_LETTERS = 24
MOST_SPELLINGS = 16
MARKS = (".", "@", "-", "_", "/", ":")


def letters_from(words: Sequence[str], at: int, names: Phrases | None = None) -> list[Match]:
    """The letters spelled from a word on, in capitals."""
    names = names or letter_names()
    found: list[Match] = []
    while len(found) < MOST_LETTERS and (letter := names.starting(words, at)):
        found.append(letter)
        at = letter.end
    return found


def letters_before(
    words: Sequence[str], end: int, first: int = 0, names: Phrases | None = None
) -> list[Match]:
    """The letters spelled up to a word, none of them before `first`."""
    names = names or letter_names()
    found: list[Match] = []
    while len(found) < MOST_LETTERS and (last := names.ending(words, end)) and last.start >= first:
        found.insert(0, last)
        end = last.start
    return found


def spelled(letters: Sequence[Match]) -> str:
    return "".join(letter.text for letter in letters)


def spellings_of(words: Sequence[str], parts: Sequence[Match]) -> Iterator[str]:
    """Each way to write some parts, the likeliest first, since `i` names I, Y and the English E."""
    said = [" ".join(words[part.start : part.end]) for part in parts]
    is_english = any(name in _english_only() for name in said)
    choices = [_namesakes(is_english).get(name, [part.text]) for name, part in zip(said, parts, strict=True)]
    return map("".join, islice(product(*choices), MOST_SPELLINGS))


def is_a_name(letters: str) -> bool:
    """Whether letters spell a syllable of a Vietnamese name."""
    return as_in_address(letters.lower()) in name_syllables()


@cache
def by_letters(name: str) -> dict[str, str]:
    """A list's entries by how they are spelled, which tells neither Đ from D, nor case, nor hyphens."""
    return {written.upper().replace("Đ", "D").replace("-", ""): written for written in listed(name)}


@cache
def letter_names() -> Phrases:
    return Phrases(_named_letters())


@cache
def dictated_names() -> Phrases:
    """With the names that are letters only in dictation, such as `bờ` and `tờ`."""
    sounds = [
        (said, letter)
        for letter, names in lexicon.wordings("writing/letter_sounds").items()
        for said in names
    ]
    return Phrases([*_named_letters(), *sounds])


@cache
def mark_names() -> Phrases:
    names = [(said, mark) for mark in MARKS for said in lexicon.wordings("symbols")[mark]]
    return Phrases([*names, *((f"dấu {said}", mark) for said, mark in names)])


def _named_letters() -> list[tuple[str, str]]:
    letters = {letter: names for letter, names in alphabet().items() if letter.isascii()}
    # Vietnamese names come first, so `i` is I and not the English E.
    ours = [(said, letter) for letter, names in letters.items() for said in (names.formal, names.everyday)]
    others = [(said, letter) for letter in letters for said in lexicon.wordings("letters")[letter]]
    return [*ours, *others, *((letter.lower(), letter) for letter in letters)]


@cache
def _english_only() -> frozenset[str]:
    ours = {said for names in alphabet().values() for said in (names.formal, names.everyday)}
    return frozenset(names.english for names in alphabet().values()) - ours


@cache
def _namesakes(is_english: bool) -> dict[str, list[str]]:
    """The letters that each name can be. Among English names, the English sense comes first."""
    english = [(names.english, letter) for letter, names in alphabet().items() if names.english]
    found: dict[str, list[str]] = {}
    for said, letter in dict.fromkeys([*(english if is_english else ()), *_named_letters()]):
        found.setdefault(said, []).append(letter)
    return found
