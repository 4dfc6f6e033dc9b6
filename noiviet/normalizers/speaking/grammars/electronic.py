"""Web and e-mail addresses, and handles: thuvien.gov.vn, ban.doc@example.com, @name."""

import re

from noiviet.normalizers.foreign import is_known, respell
from noiviet.normalizers.foreign.addresses import ends_in_a_name, read_run
from noiviet.normalizers.reading import Reading
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.known_abbreviations import is_listed, look_up
from noiviet.normalizers.speaking.grammars.number_words import label
from noiviet.normalizers.speaking.grammars.rules import Match, Said, UnreadableError, rule
from noiviet.normalizers.speaking.grammars.words import is_lower_case_acronym
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.addresses import ADDRESS, DOMAINS, PATH
from noiviet.normalizers.text.letters import SOMETIMES, spell
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.schemas.kinds import Kind

LONGEST_ADDRESS = 60  # characters
LONGEST_UNKNOWN_WORD = 10

_SHORT_CLUSTER = re.compile("[aeiou][^aeiouy]{2,3}")  # respelling `edb` would lose letters


@rule(rf"{ADDRESS}|{PATH}|[@#][A-Za-z][\w.]*")
def address(match: Match, context: Context) -> Said | None:
    if len(match[0]) > LONGEST_ADDRESS or re.search("[?%=]", match[0]):
        raise UnreadableError(Refusal.LONG_ADDRESS)
    end_of_name = len(match[0]) if match[0][0] == "@" else match[0].find("@")
    runs = re.finditer(r"[A-Za-z]+|\d+|//|.", match[0])
    parts = [_say_run(run[0], context, is_a_name=run.start() < end_of_name) for run in runs]
    return Said(Kind.ELECTRONIC, tuple(filter(None, parts))) if all(parts) else None


def _say_run(run: str, context: Context, *, is_a_name: bool) -> Reading | None:
    if run.isdigit():
        return label(run)
    if not run.isalpha():
        return lexicon.readings("symbols").get(run)
    lower = run.lower()
    if listed := context.own_reading(run) or lexicon.readings("address_parts").get(lower):
        return listed
    is_many_words = (len(run) > LONGEST_UNKNOWN_WORD or ends_in_a_name(lower)) and not is_known(run)
    if (is_a_name or is_many_words) and not (run.isupper() and is_listed(run)):
        return read_run(lower)
    if len(run) > 1 and is_syllable(lower) and not re.fullmatch(DOMAINS, lower):
        return lower
    if run.isupper() and is_listed(run) and len(run) > 2:
        return look_up(run, context) or spell(run)
    if is_listed(run.upper()) and is_lower_case_acronym(lower):
        return spell(run, english=SOMETIMES)
    if len(run) > 2 and (is_known(run) or not _SHORT_CLUSTER.fullmatch(lower)) and (reading := respell(run)):
        return reading
    return spell(run, english=SOMETIMES if len(run) > 1 else 0) or read_run(lower)
