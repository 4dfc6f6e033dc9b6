"""Words in Vietnamese letters that are not one syllable: run together, transcribed, or highland names."""

import re
from functools import cache

from noiviet.normalizers.foreign.sounds import alone, join
from noiviet.normalizers.text.characters import as_in_address
from noiviet.normalizers.text.lexicon import rows
from noiviet.normalizers.text.syllables import split_tone, with_tone

_VOWEL = "[aăâeêioôơuưyà-ãè-êìíò-õùúýĩũạ-ỹ]"
_ONSET = "ngh|ng|nh|ch|gh|kh|ph|th|tr|[bcdđghklmnpqrstvx]"

_VOWEL_RUN = re.compile(f"({_VOWEL}+)")
_NATIVE_ONSET = re.compile(_ONSET)
_CONSONANT = re.compile(f"dz|{_ONSET}|[fjz]")
_CLUSTER = re.compile(
    "(?:[sx](?=[cklmnptv])|[hkr](?=[bdđlmnpst])|[bđ](?=h))?"  # xtan, Ksor, Bhling
    f"(?:(?:ph|[bcdđghkmpsvx])(?=[lr]))?(?:{_CONSONANT.pattern})?"
)
_OPEN_IE = re.compile("[bdđhklmnprstvx]iê")  # Niê
# One syllable's worth of letters, perhaps with a doubled key or the tone key of Telex typing left in.
_SLIP = re.compile(f"(?:{_ONSET}|[bcdđghklmnprstv]{{2}}(?<![lr]))?{_VOWEL}+[cghklmnpt]{{0,3}}[fjrsx]?")

_BORROWED_ONSETS = {"dz": "d", "f": "ph", "j": "gi", "k": "c", "q": "qu", "z": "d"}
_BORROWED_CLOSERS = {"h": "", "k": "c", "l": "n", "r": ""}
_TRANSCRIBED_RHYMES = ("êc", "ic", "ơc")  # Gie-bếc-xi, Níc-xơn
_LONGEST_CLOSER = 2


@cache
def unaccented_words() -> dict[str, str]:
    """Vietnamese words by their spelling abroad and in web addresses: `nguyen`, `tuoitre`."""
    words = [word for (line,) in rows("unaccented_words") for word in line.split(", ")]
    return {as_in_address(word): word for word in words}


def is_slip(word: str) -> bool:
    """Whether a word that is no syllable looks like a try at one: `nguời`, `duoc`, `xinhh`."""
    return _SLIP.fullmatch(word) is not None


def lone_consonant(letters: str) -> str | None:
    """The `hờ` of `H'Mông`."""
    return alone(_BORROWED_ONSETS.get(letters, letters)) if _CONSONANT.fullmatch(letters) else None


def syllables(word: str, *, may_be_borrowed: bool) -> str | None:
    """`bêtông` as `bê tông`, or None if it has no legal syllables or, like `đếnhết`, two ways to them.

    A borrowed word may have consonants that Vietnamese spells otherwise or lacks: `Krông`, `Đắk`, `xcơ`.
    """
    if may_be_borrowed and _OPEN_IE.fullmatch(word):
        return f"{word[:-1]} ê"
    onset, *runs = _VOWEL_RUN.split(word)
    # Loans leave out the acute that a final stop needs (êkip); beside other tones, that is a slip.
    is_toneless_loan = len(runs) > 2 and not split_tone(word)[1]
    next_onset = _CLUSTER if may_be_borrowed else _NATIVE_ONSET
    said = []
    for at in range(0, len(runs), 2):
        (vowels, tone), consonants = split_tone(runs[at]), runs[at + 1]
        cuts = [len(consonants)] if at + 2 == len(runs) else range(len(consonants))[: _LONGEST_CLOSER + 1]
        fits = {}
        for cut in cuts:
            closer, rest = consonants[:cut], consonants[cut:]
            syllable = with_tone(onset + vowels + closer, tone)
            if may_be_borrowed and not syllable:
                syllable = _borrowed(onset, vowels, closer, tone, is_toneless_loan=is_toneless_loan)
            if syllable and (not rest or next_onset.fullmatch(rest)):
                fits[rest] = syllable
        native = [rest for rest in fits if _NATIVE_ONSET.fullmatch(rest)]
        if not fits or len(native) > 1:
            return None
        onset = next(iter(native or fits))
        said.append(fits[onset])
    return " ".join(said) or None


def _borrowed(onset: str, vowels: str, closer: str, tone: str, *, is_toneless_loan: bool) -> str | None:
    if not _CLUSTER.fullmatch(onset):
        return None
    *leading, last = [_BORROWED_ONSETS.get(part, part) for part in _CONSONANT.findall(onset)] or [""]
    rhyme = vowels + _BORROWED_CLOSERS.get(closer, closer)
    is_foreign = (
        leading
        or closer in _BORROWED_CLOSERS
        or (onset in _BORROWED_ONSETS and not re.match("k[eêiy]|q", onset + vowels))
        or (rhyme in _TRANSCRIBED_RHYMES if tone else is_toneless_loan)
    )
    syllable = join(last, {"ă": "a", "â": "ơ"}.get(rhyme, rhyme), tone) if is_foreign else None
    return syllable and " ".join([*map(alone, leading), syllable])
