"""The rules alone, on a stream. They have no tagger, so they look at the words around each number."""

from collections.abc import Sequence

from noiviet.model.streaming.backlog import Backlog
from noiviet.model.streaming.heard_words import Piece, Unit, Word, kind_of_unit, make_a_span, spoken
from noiviet.model.streaming.writers import BaseWriter
from noiviet.normalizers.style import DEFAULT
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.characters import tidy
from noiviet.normalizers.writing import rewritten_words, write_line
from noiviet.normalizers.writing.clause import AROUND
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.search import OPENERS
from noiviet.schemas.pair import Tag

QUIET_WORDS = 5  # in a row that begin no number or address, after which none reaches back
LOUD_WORDS = OPENERS | {name.split()[-1] for name in lexicon.wordings("symbols")["@"]}


class TextRules(BaseWriter):
    span_by_span = True

    def split(self, text: str) -> list[str]:
        return tidy(text).split()

    def tokens_of(self, key: str) -> tuple[int, ...]:
        return (0,)

    def settle(self, backlog: Backlog) -> int:
        has_ended = backlog.tagged[-1].is_end
        if backlog.waiting and not has_ended:
            return 0  # what has already come is judged together, as a line is
        words = backlog.tagged[: -1 if has_ended else None]
        settled = len(words) if has_ended else _settled(words)
        for match in self._matches(backlog.passed, words) if settled else ():
            if match.end > settled:
                return min(match.start, settled)
            make_a_span(words[match.start : match.end], match.text, match.kind)
        return settled + has_ended

    def write(self, ready: dict[Backlog, list[Unit]]) -> None:
        for backlog, units in ready.items():
            backlog.written += [Piece(self._text(unit), unit, kind_of_unit(unit)) for unit in spoken(units)]

    def _matches(self, passed: Sequence[str], words: Sequence[Word]) -> list[Match]:
        """Among the words that have no tags yet. One that reaches back to other words comes too late."""
        tagged = max((at + 1 for at, word in enumerate(words) if word.tag != Tag.OUTSIDE), default=0)
        found = rewritten_words([*passed, *(word.given for word in words)], self.settings.style or DEFAULT)
        moved = (it._replace(start=it.start - len(passed), end=it.end - len(passed)) for it in found)
        return [match for match in moved if match.start >= tagged]

    def _text(self, unit: Unit) -> str:
        first = unit[0]
        if first.tag == Tag.OUTSIDE:
            return first.given
        if first.spelling:
            return first.opening + first.spelling + unit[-1].ending
        if first.chosen and first.chosen.words == len(unit):
            return first.chosen.text
        # A name on the user's list has taken some of the span's words.
        return write_line(" ".join([word.given for word in unit]), self.settings.style or DEFAULT)


def _settled(words: Sequence[Word]) -> int:
    quiet = 0
    for at in reversed(range(len(words))):
        quiet = 0 if words[at].key in LOUD_WORDS else quiet + 1
        if quiet == QUIET_WORDS or len(words) - at > AROUND:
            return at
    return 0
