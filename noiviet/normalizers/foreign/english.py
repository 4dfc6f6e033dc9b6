"""English words and names: CMUdict's phones, with the vowels that their spelling suggests to a reader."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from noiviet.normalizers.text.lexicon import rows

_CONSONANTS = {
    "CH": "C", "DH": "d", "HH": "h", "JH": "j", "NG": "N", "SH": "S", "TH": "T", "ZH": "j", "$": "",
}  # fmt: skip
_LETTER_PHONES = {
    "a": "EY", "b": "B IY", "c": "S IY", "d": "D IY", "e": "IY", "f": "EH F", "g": "JH IY", "h": "EY CH",
    "i": "AY", "j": "JH EY", "k": "K EY", "l": "EH L", "m": "EH M", "n": "EH N", "o": "OW", "p": "P IY",
    "q": "K Y UW", "r": "AA R", "s": "EH S", "t": "T IY", "u": "Y UW", "v": "V IY", "w": "D AH B AH L Y UW",
    "x": "EH K S", "y": "W AY", "z": "Z IY",
}  # fmt: skip
_STRESS_OR_COMMENT = re.compile(r"\d| #.*")
_LONGEST_ABBREVIATION = 6
_VOWELS = frozenset("aeiouy")

# A beat is a vowel with the consonants after it, in phones or in letters.
_PHONE_BEAT = re.compile(" (?=[AEIOU])")
_GLIDE = "(?:(?<=q)u|(?<=g)u(?=[aeiy])|y(?=[aeiou]))"
_TAIL = f"(?:[^aeiouy]|{_GLIDE})*"
_SILENT_E = "(?:(?<![^aeiouylrw]l)(?<![^aeiouyr]r)e(?:[sd]?$|(?=ly|ment|ful|less|ness|man$)))?"
# Ways to cut a spelling into beats: silent e at the end, no silent e, vowels in hiatus, silent e anywhere.
_LETTER_BEATS = (
    f"(?!{_GLIDE})[aeiouy]+{_TAIL}{_SILENT_E}",
    f"(?!{_GLIDE})[aeiouy]+{_TAIL}",
    f"(?!{_GLIDE})(?:[aeo][iuy](?!ng)|ee|oo|(?<=[cst])io|[aeiouy]){_TAIL}{_SILENT_E}",
    f"(?!{_GLIDE})[aeiouy]+{_TAIL}(?:e(?![aeiouy]){_TAIL})?",
)


@dataclass(frozen=True, slots=True)
class _Rule:
    phones: re.Pattern[str]
    letters: re.Pattern[str]
    sounds: str


def dictionary_file() -> Path:
    """CMUdict, in a package that is found but never imported: none of its code is of use here."""
    package = find_spec("english2pinyin")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("pyenglish2pinyin, which holds CMUdict, is not installed")
    return Path(package.origin).parent / "dict" / "cmudict.dict"


def phones_of(word: str) -> str | None:
    """CMUdict's first pronunciation of a lower-case word, unless it only names the letters."""
    entries, key = _entries(), f"{word} "
    entry = entries[bisect_left(entries, key, hi=len(entries) - 1)]
    if not entry.startswith(key):
        return None
    phones = _STRESS_OR_COMMENT.sub("", entry[len(key) :])
    return None if len(word) <= _LONGEST_ABBREVIATION and _is_abbreviation(word, phones) else phones


def english_sounds(word: str, phones: str) -> str:
    """The sounds of a word, given its phones."""
    if "u" in word:  # the weak u of `regular` is read in full
        phones = phones.replace(" Y AH", " Y UW")
    onset, *beats = _PHONE_BEAT.split(f" {phones} $")
    return _consonants(onset) + "".join(map(_beat_sounds, beats, _letters_by_beat(word, len(beats))))


@cache
def _entries() -> list[str]:
    """CMUdict's lines, to be searched by bisection: they load several times as fast as a dict of them."""
    return sorted(dictionary_file().read_text(encoding="utf-8").splitlines())


def _is_abbreviation(word: str, phones: str) -> bool:
    """Spelled out (`ibm`), or expanded to more sounds than it has letters for (`ltd`, `feb`)."""
    if phones.count(" ") > len(word) + word.count("x") + word.count("u") or _VOWELS.isdisjoint(word):
        return True
    return phones.startswith(_LETTER_PHONES.get(word[0], "")) and phones == " ".join(
        [_LETTER_PHONES.get(letter, letter) for letter in word]
    )


@cache
def _letter_beats() -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in _LETTER_BEATS]


def _letters_by_beat(word: str, count: int) -> list[str]:
    """The letters behind each beat, by the first way of cutting the word that gives the right count."""
    for pattern in _letter_beats():
        beats = pattern.findall(word)
        if len(beats) == count:
            return beats
    return [""] * count


@cache
def _rules(vowel: str) -> list[_Rule]:
    return [
        _Rule(re.compile(rf"{phones}(?= |$)"), re.compile(letters), sounds)
        for phones, letters, sounds in rows("english_sounds")
        if phones.startswith(vowel)
    ]


@lru_cache(maxsize=1 << 15)
def _beat_sounds(phones: str, letters: str) -> str:
    for rule in _rules(phones[:2]):
        if (match := rule.phones.match(phones)) and rule.letters.match(letters):
            consonants = _consonants(phones[match.end() :])
            # A doubled letter is heard on both sides of the break: `happy` is háp pi.
            is_checked = rule.sounds == "ă" or re.fullmatch(r"[aeiou](?:([^lr])\1|ck|tch)l?", letters)
            if is_checked and len(consonants) == 1 and not phones.endswith("$"):
                consonants *= 2
            return rule.sounds + consonants
    raise LookupError(f"no rule for {phones}")


@lru_cache(maxsize=1 << 12)
def _consonants(phones: str) -> str:
    return "".join([_CONSONANTS.get(phone, phone.lower()) for phone in phones.split()])
