"""Runs the grammars over a clause, trying them only where one could match."""

from collections.abc import Iterator

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.grammars import GRAMMARS
from noiviet.normalizers.writing.phrases import Match

_FIRST_WORDS = known.EVERY - known.TENS - known.NO_TENS - known.HALF - known.DECIMAL_MARKS
OPENERS = _FIRST_WORDS.union(*(grammar.openers for grammar in GRAMMARS))
_LEADERS = frozenset(word for grammar in GRAMMARS for word in grammar.leaders)
_FOLLOWERS = known.EVERY.union(*(grammar.followers for grammar in GRAMMARS))
_RULES = tuple((grammar.in_text, grammar.kinds) for grammar in GRAMMARS if grammar.in_text)
_SELDOM_NUMBERS = frozenset({"không", "một", "hai", "tư"})  # mostly in the likes of đầu tư and một cuộc


def find_matches(clause: Clause) -> list[Match]:
    found: list[Match] = []
    for at in _starts(clause):
        if match := _first_match(clause, at):
            while found and found[-1].end > match.start:  # an address takes in the numbers before its dot
                found.pop()
            found.append(match)
            clause.free = match.end
    return found


def _starts(clause: Clause) -> Iterator[int]:
    """The positions worth trying, past whatever has been matched meanwhile."""
    words = clause.words
    seldom = _SELDOM_NUMBERS if clause.style.small_numbers == "words" else ()
    for at in [at for at, word in enumerate(words) if word in OPENERS]:
        is_cued = words[at - 1] in _LEADERS or words[at + 1] in _FOLLOWERS
        if at >= clause.free and (is_cued or words[at] not in seldom) and not clause.is_ordinary(at):
            yield at


def _first_match(clause: Clause, at: int) -> Match | None:
    for rule, kinds in _RULES:
        for match in rule(clause, at):
            return match if match.kind in kinds else match._replace(kind=kinds[0])
    return None
