"""Web and e-mail addresses, and handles: thuvien.gov.vn, ban.doc@example.com, @name."""

import re

from noiviet.normalizers import lexicon
from noiviet.normalizers.cues import Context
from noiviet.normalizers.foreign import respell
from noiviet.normalizers.grammars.known_abbreviations import is_listed, look_up
from noiviet.normalizers.grammars.number_words import label
from noiviet.normalizers.grammars.rules import Match, Said, UnreadableError, rule
from noiviet.normalizers.letters import SOMETIMES, spell
from noiviet.normalizers.reading import Reading
from noiviet.normalizers.refusals import Refusal
from noiviet.normalizers.syllables import is_syllable
from noiviet.schemas.kinds import Kind

LONGEST_ADDRESS = 60  # characters

_DOMAINS = (
    "vn|com|net|org|gov|edu|info|biz|io|ai|app|dev|xyz|tv|me|co|asia|mobi|news|online|site|fm|ly|gl|int"
    "|uk|us|ru|cn|jp|kr|de|fr|au|sg|th|tw|hk|ca|eu|it|es|nz|tr|ph|my|id|in|nl|pl|ua|ir|il|br|ch|be|se|cz"
)
_NAME = "[A-Za-z0-9][-A-Za-z0-9]*"
ADDRESS = (
    rf"(?:[A-Za-z0-9][-+.A-Za-z0-9_]*@|(?:https?|ftp)://)?(?:{_NAME}\.)+(?:{_DOMAINS}|VN|COM|Com|Vn|NET|ORG)"
    r"(?::\d+)?(?:/[-A-Za-z0-9_./?=&#%+~]*[A-Za-z0-9])?"
    rf"|(?:[A-Za-z0-9][-+.A-Za-z0-9_]*@|https?://|www\.)(?:{_NAME}\.)+[a-z]{{2,12}}"
)


@rule(rf"{ADDRESS}|[@#][A-Za-z][\w.]*")
def address(match: Match, context: Context) -> Said | None:
    if len(match[0]) > LONGEST_ADDRESS or re.search("[?%=]", match[0]):
        raise UnreadableError(Refusal.LONG_ADDRESS)
    parts = [_say_run(run, context) for run in re.findall(r"[A-Za-z]+|\d+|.", match[0])]
    return Said(Kind.ELECTRONIC, tuple(filter(None, parts))) if all(parts) else None


def _say_run(run: str, context: Context) -> Reading | None:
    if run.isdigit():
        return label(run)
    if not run.isalpha():
        return lexicon.readings("symbols").get(run)
    lower = run.lower()
    if lower in lexicon.readings("address_parts"):
        return lexicon.readings("address_parts")[lower]
    if len(run) > 1 and is_syllable(lower) and not re.fullmatch(_DOMAINS, lower):
        return lower
    if run.isupper() and is_listed(run) and len(run) > 2:
        return look_up(run, context) or spell(run)
    if len(run) > 2 and (reading := respell(run)):
        return reading
    return spell(run, english=SOMETIMES if len(run) > 1 else 0)
