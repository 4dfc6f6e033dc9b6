"""Words that call the number after them an identifier: `số tài khoản`, `CMND`, a bank's name."""

import re
from enum import Enum, auto
from functools import cache

from noiviet.normalizers.text import lexicon

REACH = 160  # characters: room for the name of a bank's branch


class Likeness(Enum):
    """How much the number is like an amount. The more it is, the nearer and surer its label must be."""

    MUCH = auto()  # `số tài khoản 190.387.654 VND`, but not `tài khoản là 50.000.000`
    SOME = auto()  # `CMND của ông là 187.654.321`, but not `tài khoản còn 12.345.678`
    NONE = auto()  # `tài khoản của ông là 1234 5678`


def is_labelled(sentence: str, start: int, likeness: Likeness) -> bool:
    before = sentence[max(start - REACH, 0) : start].lower()
    has_label = "bank" in before or any(label in before for label in lexicon.word_list("identifiers"))
    return has_label and bool(_ending(likeness).search(before))


@cache
def _ending(likeness: Likeness) -> re.Pattern[str]:
    label, bank = f"(?:{'|'.join(lexicon.word_list('identifiers'))})", r"\w+bank"
    sure = f"(?:số {label}|{'|'.join(lexicon.word_list('never before amounts'))})"
    at_once, words = "[,.]? ?(?:số,? |là,? )?", r"[,.]? ?(?:[^\s\d]+ |[1-9], )"
    endings = {
        Likeness.MUCH: f"{sure}{at_once}",
        Likeness.SOME: f"{label}{at_once}|{bank},? |{sure}{words}{{0,12}}(?<!tiền )",
        Likeness.NONE: f"{sure}{words}{{0,24}}|(?:{label}|{bank}){words}{{0,10}}[a-z]{{0,2}}",
    }
    return re.compile(rf"(?<![-&\w])(?:{endings[likeness]})$")
