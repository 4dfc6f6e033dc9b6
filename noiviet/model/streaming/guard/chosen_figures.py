"""Which figures the chooser writes, by the network's chances and the rules' opinion. Either can veto one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from noiviet.model.choosing.candidates import Writing
from noiviet.model.choosing.second_opinion import SecondOpinion
from noiviet.model.streaming.heard_words import Word
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.dictation.evidence import SHORTEST_CUED
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.splitting import EVERYDAY_DIGITS
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Tag

CONFIRMED, UNCONFIRMED = 0.3, 0.95  # the chance that the network's writing needs, with the rules and without
MOST_DOUBT = 0.9  # that the words of a figure which only the rules found are ordinary ones
_NAMED_BY_DIGITS = (Kind.DIGITS, Kind.CODE, Kind.ELECTRONIC, Kind.SCORE)


def figures(writings: Sequence[Writing], opinion: SecondOpinion, words: Sequence[Word]) -> Iterator[Match]:
    """The best first. They may overlap."""
    by_rules = [match for match in opinion.matches if match.start >= 0 and match.end <= len(words)]
    yield from (match for match in by_rules if _is_dictated(match, words))
    likely = sorted((it for it in writings if it.chance > CONFIRMED), key=lambda it: -it.chance)
    yield from (it.match for it in likely if opinion.confirms(it.match))
    for match in (it.match for it in likely if it.chance > UNCONFIRMED):
        is_joined = match.kind not in _NAMED_BY_DIGITS and opinion.separates(match)
        if not is_joined and not opinion.doubts(match) and not _needs_both(match, words):
            yield match
    for match in by_rules:
        doubt = min(word.doubt for word in words[match.start : match.end])
        if doubt < MOST_DOUBT and not _needs_both(match, words):
            yield match


def whole_ones(matches: Sequence[Match], words: Sequence[Word]) -> list[Match]:
    """Without those that the network hears as going on into a number word that nothing has written."""
    written = {at for match in matches for at in range(match.start, match.end)}

    def is_cut(at: int, outside: int) -> bool:
        is_inside = 0 < at < len(words) and words[at].tag == Tag.INSIDE and outside not in written
        may_lead = outside < at and words[outside].key in EVERYDAY_DIGITS  # năm tám mươi chín
        return is_inside and not may_lead and known.EVERY.issuperset([words[at - 1].key, words[at].key])

    return [
        match
        for match in matches
        if _is_dictated(match, words)
        or not (is_cut(match.start, match.start - 1) or is_cut(match.end, match.end))
    ]


def _is_dictated(match: Match, words: Sequence[Word]) -> bool:
    """Where such a string ends depends on its length, which the rules count better than a network does."""
    is_long = match.kind is Kind.DIGITS and len(match.text) >= SHORTEST_CUED
    return is_long and not any(word.key in known.HUNDRED for word in words[match.start : match.end])


def _needs_both(match: Match, words: Sequence[Word]) -> bool:
    """Whether it joins bare digits, which are as often a guess, a list or someone counting: ba bốn."""
    keys = [word.key for word in words[match.start : match.end]]
    is_bare = known.MULTIPLIERS.isdisjoint(keys) and known.DECIMAL_MARKS.isdisjoint(keys)
    has_a_pair = any(first in known.DIGITS and second in known.DIGITS for first, second in pairwise(keys))
    return is_bare and has_a_pair and match.kind not in _NAMED_BY_DIGITS
