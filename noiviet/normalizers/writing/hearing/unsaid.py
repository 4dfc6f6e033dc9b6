"""Words that talk leaves out: the `một` of `trăm hai`, and the `trăm` of `một ba mươi`."""

from collections.abc import Sequence

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause

_MAY_OPEN = frozenset(known.POWERS).union(["chục"])
_AFTER_A_GAP = _MAY_OPEN.union(["mươi"])


def unsaid_in_text(words: Sequence[str]) -> dict[int, str]:
    """Each such word, by the position of the word that it goes before."""
    if _AFTER_A_GAP.isdisjoint(words) or not (unsaid := unsaid_in_span(words)):
        return {}
    clause = Clause(words)
    is_meant = {"một": _is_an_amount, "trăm": _is_in_hundreds}
    return {at: word for at, word in unsaid.items() if is_meant[word](clause, at)}


def unsaid_in_span(words: Sequence[str]) -> dict[int, str]:
    unsaid = {}
    for at in [at for at, word in enumerate(words) if word in _AFTER_A_GAP]:
        before = words[at - 1] if at else ""
        if words[at] in _MAY_OPEN:
            if before not in known.EVERY and before != "phần":
                unsaid[at] = "một"
        elif at > 1 and words[at - 2] == "một" and (at == 2 or words[at - 3] not in known.EVERY):
            unsaid[at - 1] = "trăm"
    return unsaid


def _is_an_amount(clause: Clause, at: int) -> bool:
    """A bare place may be any great number, or have lost its digit, so it needs both a cue and a rest."""
    word, after, later = clause.words[at : at + 3]
    if (word, after, later) == ("trăm", "phần", "trăm"):
        return not clause.follows(at, "vague")
    if word == "chục" or clause.is_ordinary(at) or not clause.is_numeric(at + 1):
        return False
    if after in ("không", "một", "năm", *known.NO_TENS) and later not in known.MULTIPLIERS:
        return False  # trăm năm, nghìn lẻ một đêm
    if after in known.MULTIPLIERS or clause.follows(at, "vague"):
        return False
    return at == 0 or clause.follows(at, "before bare places")


def _is_in_hundreds(clause: Clause, at: int) -> bool:
    """`một ba mươi` may be ten to thirty, but not in a blood pressure or a height."""
    return clause.is_near(at, "pressures") or clause.follows(at - 1, "heights")
