"""Puts the matches of running text in the clause's style."""

from noiviet.normalizers.style import DEFAULT, styled
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.phrases import Match
from noiviet.schemas.kinds import Kind


def in_style(clause: Clause, matches: list[Match]) -> list[Match]:
    return matches if clause.style is DEFAULT else [_styled(clause, match) for match in matches]


def _styled(clause: Clause, match: Match) -> Match:
    words, end = clause.words, match.end
    while match.kind is Kind.RANGE and clause.style.large == "2.500.000" and words[end] in known.SCALES:
        end += 1  # a rough amount leaves its scale as a word: 2-3 triệu
    text, spoken = " ".join([match.text, *words[match.end : end]]), " ".join(words[match.start : end])
    return match._replace(
        end=end, text=styled(text, match.kind, clause.style, spoken, words[match.start - 1])
    )
