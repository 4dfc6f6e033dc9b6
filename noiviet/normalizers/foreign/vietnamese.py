"""Words in Vietnamese letters that are not one syllable: run together, transcribed, or highland names."""

import re
import unicodedata
from functools import cache

from noiviet.normalizers.foreign.sounds import alone, join
from noiviet.normalizers.lexicon import rows
from noiviet.normalizers.syllables import split_tone, with_tone

_VOWELS = re.compile("([aăâeêioôơuưyà-ãè-êìíò-õùúýĩũạ-ỹ]+)")
_ONSET = "ngh|ng|nh|ch|gh|kh|ph|th|tr|[bcdđghklmnpqrstvx]"
_NATIVE_ONSET = re.compile(_ONSET)
_CONSONANT = re.compile(f"dz|{_ONSET}|[fjz]")
_BORROWED_ONSET = re.compile(f"(?:[xs](?=[cklmnptv])|[hk](?=[bdđmnt]))?(?:(?:ph|[bcdđghkmpsvx])(?=[lr]))?(?:dz|{_ONSET}|[fjz])?")
_BORROWED_ONSETS = {"dz": "d", "f": "ph", "j": "gi", "k": "c", "z": "d"}
_BORROWED_CLOSERS = {"k": "c", "h": "", "l": "n", "r": ""}
# One syllable's worth of letters, perhaps with a doubled key or the tone key of Telex typing left in.
_SLIP = re.compile(f"(?:{_ONSET}|[bcdđghklmnprstv]{{2}}(?<![lr]))?{_VOWELS.pattern}(?:[cghmnpt]{{0,3}})[fjrsx]?")


@cache
def unaccented_words() -> dict[str, str]:
    """Vietnamese names by their spelling abroad and in web addresses: `nguyen`, `tuoitre`."""
    words = [word for (line,) in rows("unaccented_words") for word in line.split(", ")]
    return {without_marks(word).replace("đ", "d").replace(" ", ""): word for word in words}


def without_marks(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


def is_slip(word: str) -> bool:
    """Whether a word that is no syllable looks like a try at one: `nguời`, `duoc`, `xinhh`."""
    return _SLIP.fullmatch(word) is not None


def run_together(word: str) -> str | None:
    """`bêtông` as `bê tông`: legal syllables that can be told apart in just one way."""
    return _cut(word, is_borrowed=False)


def borrowed(word: str) -> str | None:
    """`Krông`, `Đắk`, `xcơ`: syllables with consonants that Vietnamese spells otherwise or lacks."""
    return _cut(word, is_borrowed=True)


def _cut(word: str, *, is_borrowed: bool) -> str | None:
    onset, *runs = _VOWELS.split(word)
    # Loans leave out the acute that a final stop needs (êkip); among other tones, that is a slip.
    is_toneless_loan = len(runs) > 2 and not split_tone(word)[1]
    said = []
    for at in range(0, len(runs), 2):
        vowels, after = runs[at : at + 2]
        cuts = [len(after)] if at + 2 == len(runs) else range(min(len(after), 3))
        fits = [
            (syllable, after[cut:])
            for cut in cuts
            if cut == len(after) or (_BORROWED_ONSET if is_borrowed else _NATIVE_ONSET).fullmatch(after[cut:])
            if (syllable := _syllable(onset, vowels, after[:cut], is_borrowed, is_toneless_loan))
        ]
        if not fits or (len(fits) > 1 and not is_borrowed):
            return None
        syllable, onset = fits[0]
        said.append(syllable)
    return " ".join(said) or None


def _syllable(onset: str, vowels: str, closer: str, is_borrowed: bool, is_toneless_loan: bool) -> str | None:
    vowels, tone = split_tone(vowels)
    if (native := with_tone(onset + vowels + closer, tone)) or not is_borrowed:
        return native
    if not _BORROWED_ONSET.fullmatch(onset):
        return None
    *leading, last = [_BORROWED_ONSETS.get(part, part) for part in _CONSONANT.findall(onset)] or [""]
    if vowels + closer == "iê":
        return (first := join(last, "i")) and " ".join([*map(alone, leading), first, "ê"]) if not tone else None
    if not (is_toneless_loan or leading or onset in _BORROWED_ONSETS or closer in _BORROWED_CLOSERS):
        return None
    rhyme = vowels + _BORROWED_CLOSERS.get(closer, closer)
    syllable = join(last, {"ă": "a", "â": "ơ"}.get(rhyme, rhyme), tone)
    return syllable and " ".join([*map(alone, leading), syllable])
