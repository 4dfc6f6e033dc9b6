import ast
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import noiviet
from noiviet.normalizers.speaking.fingerprint import grammar_files
from noiviet.normalizers.text import lexicon
from noiviet.pipelines.building.job import job_files

PACKAGE = Path(noiviet.__file__).parent
LAYERS = ["io", "schemas", "normalizers", "combining", "scoring", "tts_asr", "model", "pipelines", "cli"]
FILES = set(PACKAGE.rglob("*.py"))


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
    used = reached_from("noiviet.normalizers.speaking.verbalizer", "noiviet.normalizers.sentences.splitting")
    uncovered = names({*used, *lexicon.FOLDER.glob("*.tsv")} - {*grammar_files()})
    # These give names and shapes, and read users' files, whose words have a fingerprint of their own.
    assert uncovered == {
        "errors.py",
        "io/texts.py",
        "io/word_tables.py",
        "schemas/kinds.py",
        "schemas/pair.py",
    }


def test_the_jobs_fingerprint_covers_all_that_makes_its_work_files():
    used = reached_from("noiviet.pipelines.building.scanning", "noiviet.pipelines.building.shards")
    uncovered = names(used - {*grammar_files(), *job_files()})
    assert uncovered == {"errors.py", "machine.py", "pipelines/runtime/checkpoints.py", "workers/worker.py"}


def test_imports_point_one_way():
    def layer(file):
        part = file.relative_to(PACKAGE).parts[0]
        return LAYERS.index(part) if part in LAYERS else -1

    # The package's own `__init__` offers every command, and loads each when it is used.
    files = [file for file in FILES if file.name not in ("__init__.py", "__main__.py") or layer(file) >= 0]
    assert not [(file, used) for file in files for used in imports_of(file) if layer(used) > layer(file)]


def test_no_file_imports_itself_by_way_of_others():
    TopologicalSorter({file: imports_of(file) for file in FILES}).prepare()  # raises for a cycle


def test_no_folder_imports_itself_by_way_of_its_siblings():
    folders = {}
    for file in FILES:
        for used in imports_of(file):
            parts = zip(file.parent.parts, used.parent.parts, strict=False)
            if siblings := next(((ours, theirs) for ours, theirs in parts if ours != theirs), None):
                folders.setdefault(siblings[0], set()).add(siblings[1])
    assert folders["speaking"] >= {"text", "sentences"}
    TopologicalSorter(folders).prepare()
