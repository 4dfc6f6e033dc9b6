"""Text that decodes well, but whose lines are not sentences or paragraphs. It would make a bad corpus."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise, repeat

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.io.transcripts import Fields, File, telling
from noiviet.io.transcripts.records import is_json_lines
from noiviet.io.transcripts.tables import header_of
from noiviet.io.transcripts.unread import unread_form
from noiviet.pipelines.building.inputs.lines import LineBlock
from noiviet.pipelines.building.inputs.records import USUAL_FIELDS

AS_IS = "pass --as-is"
LEGACY_ADVICE = "convert TCVN3 or VNI to Unicode first, as UniKey's toolkit does"
SAMPLE_LINES = 1000
FORM_LINES = 12
# A margin is the length that this share of lines stay within, give or take this share of it. The first is an
# editor's, which few lines may reach; the second is the ragged one of text copied from a printed page.
MARGINS = ((0.98, 0.06), (0.9, 0.2))
SURE_LEAD = 5  # of cut lines over whole ones; subtitles reach less by chance

VIETNAMESE_LETTER = "(?i)[ăđơưạ-ỹ]"
# What the old fonts, and UTF-8 that was decoded wrongly, put in place of accented letters.
GARBLED = re.compile("[¡-¯µ-¾ÄÅÆÇËÎÏÐÑÖ×ØÛÜÞßäåæçëîïñö÷øûüþ]")
PLAINLY_WORDS = re.compile(r"[^\W\d_]+,? [^\W\d_]+\b(?!.*(?:\||[\d_][^\W\d_]*\)$|\.\w+$))")
SENTENCE_END = re.compile(r"""[.!?…]["'”’)]*(?:\s|$)""")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    record: int  # a sentence can go on in a text file's next line, but not in the next record

    def goes_on_in(self, following: "Line") -> bool:
        is_open = not SENTENCE_END.search(self.text[-3:])
        return is_open and following.record == self.record and following.text[0].islower()


def check(location: Location, block: LineBlock, *, has_records: bool) -> None:
    """Judges a file by the start of its first block."""
    texts = map(str.strip, block.texts[:SAMPLE_LINES].to_pylist())
    records = block.numbers[:SAMPLE_LINES].tolist() if has_records else repeat(0)
    lines = [Line(text, record) for text, record in zip(texts, records, strict=False) if text]
    start = [line.text for line in lines[:FORM_LINES]]
    problem = _garbling(start) or (None if has_records else _form(start)) or _wrapping(lines)
    if problem:
        raise NoivietError(f"{location} {problem}; if it is right as it is, {AS_IS}")


def _garbling(lines: list[str]) -> str | None:
    text = unicodedata.normalize("NFC", " ".join(lines))
    garbled = len(GARBLED.findall(text))
    if garbled > len(text) / 25 and garbled > len(re.findall(VIETNAMESE_LETTER, text)):
        return f"has garbled letters, as an old font or a wrong decoding gives: {LEGACY_ADVICE}"
    return None


def _form(lines: list[str]) -> str | None:
    if all(PLAINLY_WORDS.match(line) for line in lines[:4]):  # spares a folder of articles the search
        return None
    file = File("", "\n".join(["", *lines]).replace("\0", "").encode(), Fields(USUAL_FIELDS))
    advice = "keep only its text, a sentence or a paragraph a line"
    if form := unread_form(file.sample):
        return f"is {form}: {advice}"
    if is_json_lines(file) or header_of(file):
        return f"has named fields: save it as JSON Lines, or {advice}"
    if keyed := telling.evident_form(file) or telling.shared_form([file]):
        key = next(filter(None, keyed.keys(lines[::-1])))
        return f"has an id or a label on each line, such as {key[:40]!r}, which would be read aloud: {advice}"
    return None


def _wrapping(lines: list[Line]) -> str | None:
    lengths = sorted(len(line.text) for line in lines)
    for share, slack in MARGINS if len(lines) > SURE_LEAD else ():
        width = lengths[int(share * len(lengths))]
        if _is_wrapped_at(width, slack, lines):
            return f"is wrapped at about {width} columns, in mid-sentence: join each paragraph into one line"
    return None


def _is_wrapped_at(width: int, slack: float, lines: list[Line]) -> bool:
    """Whether most lines of this width go on in the next. Speech with no marks has no sentences to cut."""
    full = [(line, after) for line, after in pairwise(lines) if abs(len(line.text) - width) <= slack * width]
    rests = [after.text for line, after in full if line.goes_on_in(after)]
    lead = len(rests) - (len(full) - len(rests))
    return lead >= SURE_LEAD and sum(bool(SENTENCE_END.search(rest)) for rest in rests) >= len(rests) / 10
