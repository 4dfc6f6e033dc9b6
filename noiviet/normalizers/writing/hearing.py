"""Some say `hai mươi năm` for 25. It is twenty years, unless an amount plainly goes on after it."""

from collections.abc import Sequence

from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.splitting import LONGEST_YEAR


def in_standard_words(words: Sequence[str]) -> Sequence[str]:
    if "năm" not in words:
        return words
    return ["lăm" if word == "năm" and _is_a_digit(words, at) else word for at, word in enumerate(words)]


def _is_a_digit(words: Sequence[str], at: int) -> bool:
    if not at or words[at - 1] not in ("mươi", "mười"):
        return False
    clause = Clause(words[max(at - LONGEST_YEAR, 0) : at + 4])
    after = min(at, LONGEST_YEAR) + 1
    ends_a_date = any(clause.follows(end, "date starts") for end in range(after))
    return clause.precedes(after, "amount goes on") and not clause.is_ordinary(after) and not ends_a_date
