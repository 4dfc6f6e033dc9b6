"""Forms with an id and a text on each line, and no header."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from noiviet.io.transcripts.cells import Grid
from noiviet.io.transcripts.files import File, Transcripts, UnclearFormError, most

_TRN_ID = re.compile(r"\(([^\s()]+)(?: -?\d+)?\)\s*$")  # Sphinx adds a score
_BETWEEN_CELLS = re.compile(r"(?<!\d),(?! )|,(?![ \d])|;(?! )")  # as no sentence has them
_VALUE = re.compile(r" *\S*\d *")  # 0.93 or spk1
_SPEAKER_ALONE = re.compile(r"[^|]*\|[^|\s]*\| *")  # or a text of one word, in a padded row


@dataclass(frozen=True, slots=True)
class KeyedForm:
    name: str
    id_pattern: re.Pattern[str]  # its group is where a line's id would be
    read: Callable[[File, Transcripts], None]

    def keys(self, lines: list[str]) -> list[str]:
        """Each line's id if the lines are in this form, or "" for one that cannot be."""
        return [found[1].strip(' "') if (found := self.id_pattern.search(line)) else "" for line in lines]


def _read_kaldi(file: File, found: Transcripts) -> None:
    """`utt1 xin chào`. A line with only an id has an empty text."""
    for number, line in enumerate(file.lines, 1):
        if row := line.split(maxsplit=1):
            found.add(number, row[0], row[1] if len(row) > 1 else "")


def _read_trn(file: File, found: Transcripts) -> None:
    """`xin chào (utt1)`, which Sphinx writes as `<s> xin chào </s> (utt1)`."""
    for number, line in file.filled():
        if name := _TRN_ID.search(line):
            found.add(number, name[1], line[: name.start()].strip().removeprefix("<s>").removesuffix("</s>"))
        elif not line.startswith(";;"):
            raise file.error(number, "no (id) ends this line, as one does in TRN")


def _read_pipes(file: File, found: Transcripts) -> None:
    """`clips/1.wav|xin chào`. The last of three columns is the text in LJSpeech, and after a speaker."""
    rows = [_between_pipes(line) for line in file.sample if not _SPEAKER_ALONE.fullmatch(line)]
    wide = [row for row in rows if len(row) > 2 and not row[1].endswith(" ")]
    has_three = 2 * len(wide) > len(rows)
    if has_three and most(2 * len(row[2].split()) <= len(row[1].split()) for row in wide):
        raise _more_columns(file)
    for number, line in file.filled():
        name, *cells = _between_pipes(line)
        has_other_width = len(cells) > 2 or (cells and line.count("|") < 2)
        if (has_three and has_other_width) or ("|" not in line and " " in name.strip()):
            raise file.error(number, f"expected {'id|text|text' if has_three else 'id|text'}")
        if name or cells:
            found.add(number, name.strip(), "|".join(cells[1:] if has_three else cells))


def _between_pipes(line: str) -> list[str]:
    """Quotes are text, unless the id has them too."""
    line = line.rstrip("| ")
    if len(line) > 1 and line[0] == line[-1] == '"':
        return [cell.replace('""', '"') for cell in line[1:-1].split('"|"')]
    return line.split("|")


def _read_tabs(file: File, found: Transcripts) -> None:
    for row in Grid(file, "\t", width=2, id_column=0).rows():
        name, *cells = row.cells if len(row.cells) > 1 else row.cells[0].split(maxsplit=1)
        if len(texts := list(filter(str.strip, cells))) > 1:
            raise file.error(row.line, "expected an id and a text; give further columns a header")
        found.add(row.line, name.strip(), "".join(texts))


def _read_commas(delimiter: str, file: File, found: Transcripts) -> None:
    """`utt1,xin chào`. Further commas are the text's own, unless they stand as they do between cells."""
    has_more = []
    for row in Grid(file, delimiter, width=2, id_column=0).rows():
        found.add(row.line, row.cells[0].strip(), text := delimiter.join(row.cells[1:]).rstrip(delimiter))
        spaced = text.split(f"{delimiter} ")  # as in `utt1, xin chào, 0.93`
        has_spaced_value = text.startswith(" ") and any(map(_VALUE.fullmatch, spaced)) and len(spaced) > 1
        has_more.append(len(row.cells) > 2 and (_BETWEEN_CELLS.search(text) or has_spaced_value))
    if most(has_more):
        raise _more_columns(file)


def _more_columns(file: File) -> UnclearFormError:
    return UnclearFormError(f"{file.name} has more columns than an id and a text; name them in a header")


# Where two forms fit as well, the first is taken.
KEYED_FORMS = (
    KeyedForm("pipe", re.compile(r"^([^|\t]+)\|"), _read_pipes),
    KeyedForm("tsv", re.compile(r"^([^\t]+)\t"), _read_tabs),
    KeyedForm("csv", re.compile(r"^([^,\t]+),"), partial(_read_commas, ",")),
    KeyedForm("semicolon", re.compile(r"^([^;\t]+);"), partial(_read_commas, ";")),
    KeyedForm("kaldi", re.compile(r"^\s*(\S+)"), _read_kaldi),
    KeyedForm("trn", _TRN_ID, _read_trn),
)
