"""Foreign words and names, respelled in Vietnamese syllables as a newsreader would say them."""

from noiviet.normalizers.foreign.parts import read_parts
from noiviet.normalizers.foreign.whole_words import is_listed, lexicon, read_word
from noiviet.normalizers.reading import Reading

LONGEST_WORD = 64


def respell(word: str) -> Reading | None:
    """How to say one written word that is not a Vietnamese syllable, or None if that would be a guess."""
    if len(word) > LONGEST_WORD:
        return None
    word = word.replace("’", "'")
    lower = word.lower()
    if lower in lexicon() or (word.isalpha() and (word.istitle() or word == lower or word.isupper())):
        return read_word(lower, is_name=word != lower)
    return read_parts(word)


def is_known(word: str) -> bool:
    """Whether the word, in any case, is in the lexicon or is an English word or name."""
    return is_listed(word.lower())


def is_in_lexicon(word: str) -> bool:
    return word.lower() in lexicon()
