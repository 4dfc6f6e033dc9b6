"""The manual's examples run, and its links, options and paths are real.

A page's blocks run in order in a folder of their own. The word after a block's opening fence says how:

    python          runs; a line that ends in a comment holding a literal must have that value
    console         each `$ command` must print the lines below it
    sh              each command must succeed
    sh no-run       needs a network, a GPU or minutes, so only its commands and options are looked up
    text file=NAME  is saved for the examples of every page
"""

import ast
import pkgutil
import re
import runpy
import shlex
import shutil
import sys
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner

import noiviet
from noiviet.cli.main import COMMANDS
from noiviet.cli.main import noiviet as cli
from noiviet.model.recipes import Recipe, Shape

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)
OPTION = re.compile(r"(?<![\w-])--?[a-z][\w-]*")


class Block(NamedTuple):
    label: str
    code: str


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose_of(page):
    return FENCED.sub("", text_of(page))


def blocks_of(page, *labels):
    blocks = map(Block._make, FENCED.findall(text_of(page)))
    return [block for block in blocks if not labels or block.label in labels]


def commands_in(code):
    lines = code.replace("\\\n", " ").splitlines()
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def options_of(name):
    parameters = cli.get_command(None, name).params
    return {flag for each in parameters for flag in each.opts + each.secondary_opts if flag.startswith("-")}


def run_command(words):
    """Runs `noiviet ...`, `echo TEXT | noiviet ...` or `python SCRIPT ...` in this process, for speed."""
    typed = ""
    if words[0] == "echo":
        _, typed, _, *words = words
    if words[0] == "python":
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "argv", words[1:])
            return runpy.run_path(str(ROOT / words[1]), run_name="__main__")
    assert words[0] == "noiviet"
    Path("stdin").write_text(f"{typed}\n", encoding="utf-8")
    with Path("stdin").open("rb") as stdin:
        result = CliRunner().invoke(cli, words[1:], input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def run_sh(code):
    for words in commands_in(code):
        run_command(words)


def run_console(code):
    for exchange in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
        command, _, shown = exchange.partition("\n")
        assert run_command(shlex.split(command)).rstrip("\n") == shown.rstrip("\n"), command


def run_python(code):
    exec("\n".join(map(as_assertion, code.splitlines())), {})


def as_assertion(line):
    expression, _, comment = line.partition("  # ")
    try:
        ast.literal_eval(comment)
    except (SyntaxError, ValueError):
        return line
    return f"assert (got := ({expression})) == ({comment}), ({line!r}, got)"


RUNNERS = {"python": run_python, "console": run_console, "sh": run_sh}


def folders_named(page):
    code = "".join(block.code for block in blocks_of(page, *RUNNERS))
    return set(re.findall(r"\b(?:release|model)\b(?! rules)", code))


def needs(page):
    """The prepared folders that the page's examples read without making them."""
    return {name for name in folders_named(page) if f"--out {name}" not in str(blocks_of(page, "sh"))}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs") / "release"
    noiviet.build(out=folder, train=150, validation=2, test=8, workers=1)
    return folder


@pytest.fixture(scope="module")
def model(release):
    shape = Shape(700, width=32, hidden=64, encoder_layers=1, decoder_layers=1, bigrams=0)
    noiviet.train(release, release.parent / "model", recipe=Recipe(shape, batch_tokens=256), steps=2)
    return release.parent / "model"


def write_small_files(folder):
    (folder / "news.txt").write_bytes((files("noiviet.pipelines.building") / "sample.txt").read_bytes())
    for block in (block for page in PAGES for block in blocks_of(page)):
        if block.label.startswith("text file="):
            (folder / block.label.removeprefix("text file=")).write_text(block.code, encoding="utf-8")


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.slow] if folders_named(page) else [])
        for page in PAGES
        if blocks_of(page, *RUNNERS)
    ],
)
def test_examples_run(page, request, tmp_path, monkeypatch):
    for name in needs(page):
        shutil.copytree(request.getfixturevalue(name), tmp_path / name)
    write_small_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    if "import datasets" in text_of(page):
        monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
        monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", True)
    for block in blocks_of(page, *RUNNERS):
        RUNNERS[block.label](block.code)


def look_up(words):
    match words:
        case ["noiviet", name, *arguments] if name.isalpha() and name != "noiviet":
            assert name in COMMANDS, name
            if others := set(filter(OPTION.fullmatch, arguments)) - options_of(name):
                from noiviet.pipelines.runtime.options import separate

                assert "--runner" in others, f"{name} has no {others}"
                separate([word for word in arguments if word not in options_of(name)])
        case ["python", script, *arguments] if script.endswith(".py"):
            source = text_of(ROOT / script) + text_of(ROOT / "benchmarks/peers.py")
            assert [it for it in filter(OPTION.fullmatch, arguments) if f'"{it}"' not in source] == []
        case ["make", target]:
            assert f"\n{target}:" in text_of(ROOT / "Makefile")
        case ["pip", "install", wanted, *_] if wanted.startswith(".["):
            extras = tomllib.loads(text_of(ROOT / "pyproject.toml"))["project"]["optional-dependencies"]
            assert set(wanted.strip(".[]").split(",")) <= set(extras)
        case [_, *rest]:  # one of the above may follow `torchrun`, `docker run` or a pipe
            look_up(rest)


@pytest.mark.slow  # Beam is imported for its options
def test_commands_that_are_not_run_exist():
    for page in PAGES:
        quoted = re.findall(r"`((?:noiviet (?=[a-z])|python |pip |make )[^`]+)`", prose_of(page))
        for code in [*quoted, *(block.code for block in blocks_of(page, "sh no-run"))]:
            for words in commands_in(code):
                look_up(words)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_on_its_commands_page(name):
    pages = [name, "streaming"] if name in ("write", "evaluate") else [name]
    mentioned = {it for page in pages for it in OPTION.findall(prose_of(ROOT / "docs" / f"{page}.md"))}
    assert options_of(name) - mentioned == set()


def test_every_option_in_a_table_exists():
    rows = [row for page in PAGES for row in re.findall(r"^\| (`--[^|]+)", prose_of(page), re.MULTILINE)]
    assert set(OPTION.findall(" ".join(rows))) - set().union(*map(options_of, COMMANDS)) == set()


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_what_a_page_points_to_exists(page):
    prose = prose_of(page)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"
    for path in re.findall(r"`((?:noiviet|tests|benchmarks)/[\w./]+)`", prose):
        assert (ROOT / path).exists(), path
    for name in re.findall(r"`(noiviet(?:\.\w+)+)`", prose):
        pkgutil.resolve_name(name)


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []


def test_no_block_escapes_by_its_label():
    labels = {block.label.partition("=")[0] for page in PAGES for block in blocks_of(page)}
    assert labels <= {*RUNNERS, "sh no-run", "text file", "mermaid", ""}
