"""Kaldi's `id text` lines, and telling them from sentences."""

import logging
import re
from collections.abc import Mapping, Sequence

from noiviet.errors import NoivietError

# No sentence begins with utt7, spk_a, 1272-128104-0000 or a release's id. One may with U23 or 0012.
_SURE_ID = re.compile(
    r"[a-z]{3}[a-z.-]*\d\S*|\S+_\S+|\d+-\d{3,}-\d{4,}|[\da-f]{16}|\S+\.(?:wav|flac|mp3)", re.ASCII
)
_LIKELY_ID = re.compile(r"[A-Za-z][A-Za-z.-]*\d[\w.-]*|0\d+|\d{3,}(?:-\d+){2,}", re.ASCII)
FEWEST_TO_DOUBT = 5
LINES_TO_SAMPLE = 200

logger = logging.getLogger(__name__)


def split_ids(lines: list[str]) -> tuple[list[str], list[str]]:
    """The ids and the texts. A line with only an id has an empty text, and a blank line is nothing."""
    rows = [line.split(maxsplit=1) for line in lines if line.strip()]
    return [row[0] for row in rows], ["".join(row[1:]) for row in rows]


def have_ids(files: Mapping[str, list[str]], other_ids: Sequence[list[str]]) -> bool:
    """Whether each line of these files starts with an id. `other_ids` are those of manifests."""
    starts = {name: split_ids(lines[:LINES_TO_SAMPLE])[0] for name, lines in files.items()}
    sure = [
        name
        for name, words in starts.items()
        if 2 * sum(map(bool, map(_SURE_ID.fullmatch, words))) > len(words)
    ]
    if sure and all(name in sure or not words for name, words in starts.items()):
        return True
    if sure and len(starts[sure[0]]) > 1:
        raise NoivietError(f"lines of {sure[0]} start with ids, but not those of every file; give --format")
    if not files or any(map(_is_prose, starts.values())):
        return False
    firsts, texts = zip(*map(split_ids, files.values()), strict=True)
    if len(firsts[0]) < 2 or len(firsts) + len(other_ids) < 2 or not any(map(any, texts)):
        return False
    sets = [set(ids) for ids in (*firsts, *other_ids)]
    if all(_LIKELY_ID.fullmatch(name) for ids in firsts for name in ids) and set.intersection(*sets):
        return True
    return all(len(ids) == len(sets[0]) for ids in firsts) and _are_keys(firsts, sets)


def _is_prose(first_words: list[str]) -> bool:
    words = list(filter(str.isalpha, first_words))
    return len(words) - len(set(words)) > 1


def _are_keys(firsts: Sequence[list[str]], sets: list[set[str]]) -> bool:
    """Any words are ids if they number the lines, or if the files list them in different orders."""
    names = sets[0]
    if any(other != names for other in sets) or not all(map(str.isascii, names)):
        return False
    counted = names - {"0"}
    is_numbered = len(names) > 2 and counted == {str(number + 1) for number in range(len(counted))}
    if is_numbered or len(sets) > len(firsts) or any(ids != firsts[0] for ids in firsts):
        return True
    if len(names) >= FEWEST_TO_DOUBT:
        logger.warning("each line's first word was scored as text; if these are ids, give --format kaldi")
    return False
