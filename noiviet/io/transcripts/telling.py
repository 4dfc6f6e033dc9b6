"""Telling lines with ids from sentences, which may hold the same commas, pipes and brackets."""

import logging
import re
from collections.abc import Sequence
from itertools import filterfalse

from noiviet.io.clips import is_clip
from noiviet.io.transcripts.files import File, Transcripts, UnclearFormError, most
from noiviet.io.transcripts.ids import KnownIds, count_lines, is_id, may_be_id
from noiviet.io.transcripts.keyed import KEYED_FORMS, KeyedForm

FEWEST_TO_DOUBT = 5  # lines; fewer may begin alike by chance

_OPENS_WITH_CELL = re.compile(r'"?(?:[^\s"]+"?\t|(?=[^\s|,;]*[\d/])[\w./\\-]+"?(?:\|(?! )|[,;](?![ \d])))')
_DECIMAL = re.compile(r"\d+,\d")
_UNLIKE_WORD = re.compile(r"[\d_/]").search
_BETWEEN_CELLS = re.compile(r"[\t|;,]")
_LONGEST_LOOK = 500  # characters of a line
_TOKEN = re.compile(r"[\w.-]+")

logger = logging.getLogger(__name__)


def evident_form(file: File) -> KeyedForm | None:
    """The form in which most lines have what can only be an id."""
    for form in KEYED_FORMS:
        if file.suffix == f".{form.name}" == ".trn" or most(map(is_id, form.keys(file.sample))):
            return form
    return None


def likely_form(file: File) -> KeyedForm | None:
    """The form in which each of several lines has its own code, such as A01 or 0012, as no sentences do."""
    for form in KEYED_FORMS:
        keys = form.keys(file.sample)
        if len(set(keys)) == len(keys) >= FEWEST_TO_DOUBT and all(map(may_be_id, keys)):
            return form
    return None


def matching_form(file: File, known: KnownIds) -> KeyedForm | None:
    """The form in which most lines have a known id, each its own. One line may begin like one by chance."""
    for form in KEYED_FORMS if known.given else ():
        keys = {key for key in form.keys(file.sample) if key in known}
        if 2 * len(keys) > len(file.sample) and (len(keys) > 1 or form.name in ("pipe", "tsv")):
            return form
    return None


def shared_form(files: Sequence[File]) -> KeyedForm | None:
    """The form in which the files agree on ids that might each be a word: U23, 0012, 7 or a."""
    for form in KEYED_FORMS:
        if all(_may_have_ids(file, form) for file in files) and _are_keys(files, form):
            return form
    return None


def check_ids(file: File, found: Transcripts) -> None:
    """A title, a header or the rest of a wrapped line would pass for a row."""
    words = list(filterfalse(is_id, filterfalse(_UNLIKE_WORD, found.ids)))
    if words and (2 * len(words) < len(found.ids) or "" in words):
        line = found.lines[found.ids.index(words[0])]
        raise UnclearFormError(
            f"{file.place(line)}: {words[0][:40]!r} is no id like the others;"
            " remove the line or, in a header, name the columns id and text"
        )


def check_sentences(file: File, known: KnownIds) -> None:
    """Refuses ids and columns that are laid out in none of the forms."""
    lines = [line[:_LONGEST_LOOK] for line in file.sample]
    tokens = set(_TOKEN.findall(" ".join(lines))) if any(map(is_id, known.given[:1])) else set()
    if most(map(_has_id_apart, lines)) or any(token in known and is_id(token) for token in tokens):
        raise UnclearFormError(f"{file.name} has ids, but not first on every line or under a header")
    delimiters = "\t,;" if file.suffix == ".csv" else "\t"
    if any(most(mark in line.strip() and line[0] != '"' for line in file.sample) for mark in delimiters):
        raise UnclearFormError(f"{file.name} has columns, but no header that names them, such as id and text")


def _has_id_apart(line: str) -> bool:
    """Whether a line names a clip, or has an id in a cell of its own."""
    cells = [cell.strip('"') for cell in _BETWEEN_CELLS.split(line)]
    return any(map(is_clip, _TOKEN.findall(line))) or (len(cells) > 1 and any(map(is_id, cells)))


def _may_have_ids(file: File, form: KeyedForm) -> bool:
    keys = form.keys(file.sample)
    if not any(keys) or not all(keys[1:]):
        return False
    repeated = len(words := list(filter(str.isalpha, keys))) - len(set(words))
    has_text = any(len(form.id_pattern.sub("", line, 1).strip()) for line in file.sample)
    return has_text and repeated < 2


def _are_keys(files: Sequence[File], form: KeyedForm) -> bool:
    open_with_cells = all(most(map(_OPENS_WITH_CELL.match, file.sample)) for file in files)  # 7|xin chào
    if open_with_cells and form.name != "kaldi":
        return all(most(" " not in key for key in form.keys(file.sample)) for file in files)
    open_with_decimals = any(most(map(_DECIMAL.match, file.sample)) for file in files)  # 1,5 triệu
    if open_with_decimals or any(len(file.sample) < 2 for file in files):
        return False
    keys = [form.keys([line for _, line in file.filled()]) for file in files]
    first, sets = keys[0], list(map(set, keys))
    look_like_ids = all(all(map(may_be_id, each[len(each) > 3 :])) for each in keys)  # U23, below any header
    if look_like_ids:
        return len(first) >= FEWEST_TO_DOUBT or (len(files) > 1 and bool(set.intersection(*sets)))
    are_once_in_each = all(len(it) == len(sets[0]) and set(it) == sets[0] for it in keys)  # a b, not a a
    are_plain = all(key.isascii() and " " not in key for key in first)  # a, not Vâng
    if not (are_once_in_each and are_plain):
        return False
    are_line_numbers = count_lines(first) or count_lines(first[1:])  # 1 2 3, below any header
    are_reordered = any(each != first for each in keys)  # a b and b a
    if are_line_numbers or are_reordered:
        return True
    if len(files) > 1 and len(first) >= FEWEST_TO_DOUBT:
        logger.warning(
            "a word of each line may be its id, but was scored; if so, give --format %s", form.name
        )
    return False
