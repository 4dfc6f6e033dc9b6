"""English words and names: CMUdict's phones, with the vowels that their spelling suggests to a reader."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from noiviet.normalizers.lexicon import rows

_CONSONANTS = {
    "CH": "C", "DH": "d", "HH": "h", "JH": "j", "NG": "N", "SH": "S", "TH": "T", "ZH": "j", "$": "",
}  # fmt: skip
_LETTER_PHONES = (
    "EY,B IY,S IY,D IY,IY,EH F,JH IY,EY CH,AY,JH EY,K EY,EH L,EH M,EH N,OW,P IY,K Y UW,AA R,EH S,T IY,Y UW,"
    "V IY,D AH B AH L Y UW,EH K S,W AY,Z IY"
).split(",")
_LONGEST_INITIALISM = 6

# A beat is a vowel with the consonants after it, in phones or in letters.
_PHONE_BEAT = re.compile(" (?=[AEIOU])")
_GLIDE = "(?:(?<=q)u|(?<=g)u(?=[aeiy])|y(?=[aeiou]))"
_TAIL = f"(?:[^aeiouy]|{_GLIDE})*"
_SILENT_E = "(?:(?<![^aeiouylrw]l)(?<![^aeiouyr]r)e(?:[sd]?$|(?=ly|ment|ful|less|ness|man$)))?"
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


def phones_of(word: str) -> str | None:
    """CMUdict's first pronunciation of a lower-case word, unless it only names the letters."""
    entries, key = _entries(), f"{word} "
    entry = entries[bisect_left(entries, key, hi=len(entries) - 1)]
    if not entry.startswith(key):
        return None
    phones = entry[len(key) :]
    return None if len(word) <= _LONGEST_INITIALISM and _is_abbreviation(word, phones) else phones


def english_sounds(word: str, phones: str) -> str:
    onset, *beats = _PHONE_BEAT.split(f" {phones} $")
    return _consonants(onset) + "".join(map(_beat_sounds, beats, _letters_by_beat(word, len(beats))))


@cache
def _entries() -> list[str]:
    # Sorted lines load five times as fast as a dict. Locating the file spares importing a native module.
    path = distribution("pocketsphinx").locate_file("pocketsphinx/model/en-us/cmudict-en-us.dict")
    return sorted(Path(str(path)).read_text(encoding="utf-8").splitlines())


def _is_abbreviation(word: str, phones: str) -> bool:
    """Spelled out (`ibm`), or expanded to more sounds than it has letters for (`ltd`, `aug`)."""
    if phones.count(" ") > len(word) + word.count("x") + word.count("u") or not set(word) & set("aeiouy"):
        return True
    return word.isalpha() and phones == " ".join([_LETTER_PHONES[ord(letter) - ord("a")] for letter in word])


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
