"""Talk in the standard words that the grammars read. Only the words that a match covers are ever changed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.hearing.fillers import FILLERS, is_a_filler, passed_over
from noiviet.normalizers.writing.hearing.flat_digits import each_way_to_hear_fives, with_standard_digits
from noiviet.normalizers.writing.hearing.near_sounds import respelled
from noiviet.normalizers.writing.hearing.unsaid import unsaid_in_span, unsaid_in_text


class Heard(NamedTuple):
    words: Sequence[str]
    places: Sequence[int]  # of each word among those that were given


def hear(given: Sequence[str]) -> Heard:
    words = respelled(given)
    places: Sequence[int] = range(len(words))
    if not FILLERS.isdisjoint(words):
        dropped = passed_over(words)
        places = [at for at in places if at not in dropped]
        words = [words[at] for at in places]
    words = with_standard_digits(words)
    return _completed(Heard(words, places), unsaid_in_text(words))


def hear_span(given: Sequence[str]) -> Iterator[Heard]:
    """Each way to hear words that are known to be one number, the likeliest first."""
    has_numbers = not known.EVERY.isdisjoint(given)  # or else `ơ` may be a letter
    places = [at for at in range(len(given)) if not (has_numbers and is_a_filler(given, at))]
    for words in each_way_to_hear_fives(respelled([given[at] for at in places])):
        yield Heard(words, places)
        if unsaid := unsaid_in_span(words):
            yield _completed(Heard(words, places), unsaid)


def _completed(heard: Heard, unsaid: dict[int, str]) -> Heard:
    """An unsaid word shares the place of the word that it goes before."""
    if not unsaid:
        return heard
    words: list[str] = []
    places: list[int] = []
    for at, (word, place) in enumerate(zip(heard.words, heard.places, strict=True)):
        said = [unsaid[at], word] if at in unsaid else [word]
        words += said
        places += [place] * len(said)
    return Heard(words, places)
