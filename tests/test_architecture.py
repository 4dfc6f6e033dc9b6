import ast
from functools import cache
from pathlib import Path

import noiviet
from noiviet.normalizers import lexicon
from noiviet.normalizers.fingerprint import grammar_files
from noiviet.pipelines.corpus.job import job_files

PACKAGE = Path(noiviet.__file__).parent
FILES = sorted(PACKAGE.rglob("*.py"))


def file_of(module):
    path = PACKAGE.parent.joinpath(*module.split("."))
    return next((file for file in (path / "__init__.py", path.with_suffix(".py")) if file in FILES), None)


@cache
def imports_of(file):
    """The package's files that this one imports, at its top or anywhere else."""
    nodes = [
        node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)
    ]
    names = [(node.module, alias.name) for node in nodes for alias in node.names]
    return {file_of(f"{module}.{name}") or file_of(module) for module, name in names} - {None}


def reached_from(*modules):
    reached, pending = set(), [file_of(module) for module in modules]
    while pending:
        reached.add(file := pending.pop())
        pending += imports_of(file) - reached
    return reached


def names(files):
    return {file.relative_to(PACKAGE).as_posix() for file in files}


def test_the_grammar_fingerprint_covers_all_that_cleans_and_reads_a_sentence():
    used = reached_from("noiviet.normalizers.verbalizer", "noiviet.normalizers.sentences")
    uncovered = names({*used, *lexicon.FOLDER.glob("*.tsv")} - {*grammar_files()})
    # These give names and shapes, and read users' files, whose words have a fingerprint of their own.
    assert uncovered == {"errors.py", "io/word_tables.py", "schemas/kinds.py", "schemas/pair.py"}


def test_the_jobs_fingerprint_covers_all_that_makes_its_work_files():
    used = reached_from("noiviet.pipelines.corpus.scanning", "noiviet.pipelines.corpus.writing")
    uncovered = names(used - {*grammar_files(), *job_files()})
    assert uncovered == {"errors.py", "pipelines/jobs/checkpoints.py", "pipelines/jobs/stages.py"}
