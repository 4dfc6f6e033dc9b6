"""Tells one version of the grammars and lexicons from another."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from noiviet.normalizers.foreign.english import dictionary_file


def grammar_files() -> list[Path]:
    """The code and data that decide how a sentence is cleaned, read and restyled."""
    patterns = (
        "*.py",
        "text/*.py",
        "text/lexicons/**/*.tsv",
        "sentences/*.py",
        "foreign/*.py",
        "speaking/**/*.py",
        "numerals/*.py",
        "style/*.py",
        "writing/**/*.py",
        "restyling/*.py",
    )
    return [path for pattern in patterns for path in sorted(Path(__file__).parents[1].glob(pattern))]


@cache
def grammar_fingerprint() -> str:
    digest = sha256(dictionary_file().read_bytes())
    for path in grammar_files():
        digest.update(f"{path.name}\n{path.read_text(encoding='utf-8')}".encode())
    return digest.hexdigest()[:16]
