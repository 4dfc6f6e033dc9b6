"""Finding each file's form, and reading it in that form."""

from collections.abc import Iterable, Sequence
from itertools import chain

from noiviet.errors import NoivietError
from noiviet.io.clips import clip_id
from noiviet.io.transcripts import records, tables, telling
from noiviet.io.transcripts.cells import Grid
from noiviet.io.transcripts.files import File, Transcripts, UnclearFormError, not_read
from noiviet.io.transcripts.ids import KnownIds
from noiviet.io.transcripts.keyed import KEYED_FORMS, KeyedForm
from noiviet.io.transcripts.timed import timed_form
from noiviet.io.transcripts.unread import unread_form

FORMS = ("auto", "text", "jsonl", *(form.name for form in KEYED_FORMS))


def read_together(files: Sequence[File], form: str = "auto", ids: Sequence[str] = ()) -> list[Transcripts]:
    """Reads files about the same utterances. The `ids`, and those of one file, show where another has its."""
    if form not in FORMS:
        raise NoivietError(f"format is {form!r}; choose from {', '.join(FORMS)}")
    found: dict[File, Transcripts] = {}

    def known() -> KnownIds:
        return KnownIds(chain(ids, *(each.ids for each in found.values())))

    for file in files:
        if transcripts := _read_if_evident(file, form, known()):
            found[file] = transcripts
    for file in files:
        if file not in found and (keyed := telling.matching_form(file, known())):
            found[file] = _checked(file, keyed)
    rest = [file for file in files if file not in found]
    shared = telling.shared_form(rest) if rest else None
    found |= {file: _checked(file, shared) if shared else _read_sentences(file, known()) for file in rest}
    return [found[file] for file in files]


def read_rows(file: File, ids: Sequence[str], other_ids: Iterable[str] = ()) -> Transcripts:
    """Reads transcripts of a release's rows. Without ids, the file must have a line for each of `ids`."""
    (found,) = read_together([file], ids=[*ids, *other_ids])
    if found.ids:
        found.ids = list(map(clip_id, found.ids))
        return found
    while len(found.texts) > len(ids) and not found.texts[-1].strip():
        found.texts.pop()
    if len(found.texts) != len(ids):
        raise NoivietError(
            f"{file.name} has no ids, and {len(found.texts):,} lines for {len(ids):,} rows; "
            "give ids, or one line a row and a limit to take only the first rows"
        )
    return Transcripts(file.name, found.form, found.texts, list(ids), list(range(1, len(ids) + 1)))


def form_of(file: File) -> str:
    """A lone file's form, where that is beyond doubt. Any other is "text", though it may be `unread_form`."""
    if form := timed_form(file):
        return form
    if records.is_json_lines(file):
        return "jsonl"
    if unread_form(file.sample):
        return "text"
    if tables.header_of(file):
        return "table"
    keyed = telling.evident_form(file) or telling.likely_form(file)
    return keyed.name if keyed else "text"


def has_fields(file: File) -> bool:
    _refuse_unread(file)
    return records.is_json_lines(file) or tables.header_of(file) is not None


def _refuse_unread(file: File) -> None:
    is_cut_short = [line.strip() for line in file.sample[:2]] == ["{"]  # a broken row, and no document
    if not is_cut_short and (form := unread_form(file.sample)):
        raise UnclearFormError(not_read(file.name, form))


def _read_if_evident(file: File, form: str, known: KnownIds) -> Transcripts | None:
    if form == "text" or not file.sample:
        return Transcripts(file.name, "text", file.lines)
    if form == "auto":
        _refuse_unread(file)
    if form == "jsonl" or records.is_json_lines(file):
        return records.read_json_lines(file, known)
    if header := tables.header_of(file):
        return tables.read_table(file, header, known)
    if form != "auto":
        return _read_keyed(file, next(keyed for keyed in KEYED_FORMS if keyed.name == form))
    keyed = telling.evident_form(file)
    return _checked(file, keyed) if keyed else None


def _read_keyed(file: File, form: KeyedForm) -> Transcripts:
    form.read(file, found := Transcripts(file.name, form.name))
    return found


def _checked(file: File, form: KeyedForm) -> Transcripts:
    telling.check_ids(file, found := _read_keyed(file, form))
    return found


def _read_sentences(file: File, known: KnownIds) -> Transcripts:
    telling.check_sentences(file, known)
    if file.suffix == ".csv":  # a spreadsheet's one column, quoted where it has commas
        rows = Grid(file, ",", width=1, id_column=None).rows()
        return Transcripts(file.name, "text", [",".join(row.cells) for row in rows])
    return Transcripts(file.name, "text", file.lines)
