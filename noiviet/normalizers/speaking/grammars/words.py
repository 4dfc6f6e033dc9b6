"""Words made of letters alone: Vietnamese ones in capitals, acronyms and foreign words."""

import re

from noiviet.normalizers.foreign import is_in_lexicon, is_known, respell
from noiviet.normalizers.reading import Reading
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.known_abbreviations import is_listed, look_up
from noiviet.normalizers.speaking.grammars.rules import Match, Said, rule
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.letters import SOMETIMES, spell
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.schemas.kinds import Kind

_SHORTEST_PAIR = 7  # in a shorter acronym, two listed halves are mostly chance
_SAYABLE = re.compile(r"[^AEIOUY]{0,2}[AEIOUY]{1,3}(?:[^AEIOUY]{1,2}[AEIOUY]{1,3})+[^AEIOUY]{0,2}")
_VOWEL_AND_CONSONANTS = re.compile("[aeiou][^aeiouy]{2}")
_WITHOUT_ITS_VOWEL = re.compile(
    "(?:ngh?|[cgknpt]h|tr|[b-dđghk-nr-tvx])(?:ng|nh|ch)|(?:ngh?|[cgknpt]h|tr)[cmnpt]"
)
_NEVER_AN_INITIAL = re.compile("[^A-Za-zĐđƯư]")
_PLURAL = re.compile("([A-Z]{2,})'?s")
_CONSONANTS = re.compile("[bcdđfghjklmnpqrstvwxz]+", re.IGNORECASE)


def is_plain(word: str) -> bool:
    """Whether a word is a Vietnamese syllable wherever it stands, so that no grammar need see it."""
    if not is_syllable(word.lower()) or is_listed(word) or word in lexicon.units():
        return False
    return not (word.isupper() and word.isascii()) and word not in lexicon.word_list("also foreign")


def classify_word(word: str, context: Context) -> Said | None:
    if not word.isalpha():
        return None
    lower = word.lower()
    if own := context.own_reading(word):
        return Said(Kind.FOREIGN, own)
    if word.isupper() and is_syllable(lower) and len(word) > 1 and _is_shouted(word, context):
        return Said(Kind.PLAIN, lower)
    if reading := look_up(word, context):
        return Said(Kind.ABBREVIATION, reading)
    if word in lexicon.word_list("also foreign") and context.has("in foreign name"):
        return Said(Kind.FOREIGN, lexicon.readings("homographs")[lower])
    if is_syllable(lower) and not _is_acronym_of_a_syllable(word, context):
        return Said(Kind.PLAIN, lower)
    if word == lower and (word in lexicon.word_list("shorthand") or len(word) == 1):
        return _lower_case_letters(word, context)
    if word == lower and is_lower_case_acronym(word):
        return classify_word(word.upper(), context)
    if len(word) == 1 or (word.isupper() and not _is_word_in_capitals(word, context)):
        return _run_together(word, context) or _spelled(word, context)
    if plural := _PLURAL.fullmatch(word):
        return classify_word(plural[1], context)
    if reading := respell(word):
        return Said(Kind.FOREIGN, reading)
    if _CONSONANTS.fullmatch(word) and not word.islower():  # Th., Kh, TTr
        return classify_word(word.upper(), context) if len(word) > 2 else _spelled(word, context)
    return None


def say_word(word: str, context: Context) -> Reading | None:
    """A word that is part of a longer token."""
    said = classify_word(word, context)
    return said.reading if said else None


def _is_shouted(word: str, context: Context) -> bool:
    """Whether a syllable in capitals is only a word: `Mưa TO`, `THI ĐUA`."""
    if context.has("in headline"):
        return True
    is_everyday = word.lower() in lexicon.word_list("stressed") and not is_listed(word)
    return is_everyday and not context.has_any("after ticker word", "after brand", "after name of")


def _lower_case_letters(word: str, context: Context) -> Said | None:
    """`q.Ba Đình` and `vitamin c`. With no cue, `c` and `ko` are chat's shorthand or pieces of a word."""
    if word in lexicon.word_list("titles") and context.has("before place") and look_up(word.upper(), context):
        return classify_word(word.upper(), context)
    if word == "x" and context.has("before: <number>"):
        return None
    is_letter = word not in lexicon.word_list("shorthand") and not context.has("before: <vowel>")
    return _spelled(word, context) if len(word) == 1 and (is_letter or context.has("is a letter")) else None


def is_lower_case_acronym(word: str) -> bool:
    """`atm` and `usb` are, and `who` and `sim` are words."""
    if is_in_lexicon(word):
        return False
    if _CONSONANTS.fullmatch(word):
        return is_listed(word.upper()) or (2 < len(word) < 6 and not _WITHOUT_ITS_VOWEL.fullmatch(word))
    return is_listed(word.upper()) and (not is_known(word) or bool(_VOWEL_AND_CONSONANTS.fullmatch(word)))


def _is_acronym_of_a_syllable(word: str, context: Context) -> bool:
    if not (word.isupper() and word.isascii()):
        return False
    return len(word) == 2 or (len(word) == 3 and context.has("after ticker word"))


def _is_word_in_capitals(word: str, context: Context) -> bool:
    """SAMSUNG and VIDEO are words, and HSBC is not."""
    if len(word) > 3:
        return is_known(word) or bool(_SAYABLE.fullmatch(word))
    is_in_a_name = is_known(word) and context.has_any("beside capitals", "after model")
    return is_in_a_name and not context.has("after ticker word")


def _run_together(word: str, context: Context) -> Said | None:
    """A long acronym made of two listed ones, or of one and a word: VKSNDTC, EVNGENCO."""
    if len(word) < _SHORTEST_PAIR:
        return None
    for cut in range(len(word) - 2, 1, -1):
        head, tail = word[:cut], word[cut:]
        if is_listed(head) and (is_listed(tail) or (len(tail) > 3 and _is_word_in_capitals(tail, context))):
            first, second = look_up(head, context), say_word(tail, context)
            return Said(Kind.ABBREVIATION, (first, second)) if first and second else None
    return None


def _spelled(word: str, context: Context) -> Said | None:
    if len(word) > 3 and _NEVER_AN_INITIAL.search(word):  # words in capitals that have run together: LÂMN
        return None
    may_be_english = len(word) > 1 and word.isupper() and context.has("beside foreign word")
    reading = spell(word, english=SOMETIMES if may_be_english else 0)
    return Said(Kind.ABBREVIATION, reading) if reading else None


@rule(r"[^\s\d!-@\[-`{-~]+")
def word(match: Match, context: Context) -> Said | None:
    return classify_word(match[0], context)


@rule(r"[^\s\d!-@]+(?:['-][^\s\d!-@]+)+")
def hyphenated(match: Match, context: Context) -> Said | None:
    """Jong-un, O'Neill. With an acronym among its parts it is a compound instead."""
    parts = re.split("['-]", match[0])
    if any(map(context.own_reading, parts)):
        return None
    has_acronym = any(part.isupper() and len(part) > 1 for part in parts)
    if has_acronym and "'" not in match[0] and not is_known(match[0]):
        return None
    reading = respell(match[0])
    return Said(Kind.FOREIGN, reading) if reading else None
