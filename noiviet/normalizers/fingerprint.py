"""Tells one version of the grammars and lexicons from another."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from noiviet.normalizers.foreign.english import dictionary_file


@cache
def grammar_fingerprint() -> str:
    """A hash of the code and data that decide how a sentence is cleaned and read."""
    here = Path(__file__).parent
    digest = sha256(dictionary_file().read_bytes())
    for pattern in ("*.py", "grammars/*.py", "foreign/*.py", "lexicons/*.tsv"):
        for path in sorted(here.glob(pattern)):
            digest.update(f"{path.name}\n{path.read_text(encoding='utf-8')}".encode())
    return digest.hexdigest()[:16]
