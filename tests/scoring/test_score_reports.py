import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from selectolax.lexbor import LexborHTMLParser

from noiviet import NoivietError
from noiviet.cli.score import command
from noiviet.scoring import html_report, rank, score
from noiviet.scoring.wer.reporting.worst_lines import MOST_LINES


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "ref": "The Acme van took 15 boxes.\n" * 20,
        "tidy": "the acme van took fifty boxes\n" * 9 + "the acme van took fifteen boxes\n" * 11,
        "verbatim": "um the akmi van took uh fifteen boxes\n" * 20,
        "terms": "Acme\t2.5\n",
        "ignore": "um\nuh\n",
        "synonyms": "acme | akmi\n",
    }
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    return lambda line: (
        CliRunner().invoke(command, f"{line} --lang en".split(), catch_exceptions=False).stdout
    )


def test_the_default_output_says_when_wer_hides_wrong_numbers(run):
    shown = " ".join(run("ref tidy verbatim").split())
    assert "all 20 9 0 0 45.00%" in shown
    assert (
        "tidy has the lowest WER, but verbatim has fewer number errors: 0 against 9. That gap is sig" in shown
    )
    assert "verbatim has fillers or tags in 40 of its 60 word errors" in shown
    assert "lowest WER" not in run("ref tidy verbatim --ignore ignore --synonyms synonyms")


def test_json_has_numbers_and_terms(run):
    report = json.loads(run("ref tidy verbatim --terms terms --rank-by numbers --align --json"))
    assert (report["numbers"]["count"], report["numbers"]["errors"]) == (20, 9)
    assert report["numbers"]["ci"][0] < 0.45 < report["numbers"]["by_kind"]["cardinal"]["ci"][1]
    assert report["numbers"]["mistakes"][0]["hypothesis"] == "50"
    verbatim, tidy = report["systems"]
    assert verbatim["terms"]["by_kind"]["Acme"]["wrong"] == 20
    assert tidy["gaps"]["verbatim"]["numbers"]["significant"]


def test_the_page_is_saved_but_never_over_an_input(run):
    run("ref tidy verbatim --terms terms --digits ref --html new/page.html")
    page = LexborHTMLParser(Path("new/page.html").read_text(encoding="utf-8"))
    assert [heading.text() for heading in page.css("h2")] == ["tidy", "verbatim"]
    assert len(page.css("article.numbers")) == 9
    with pytest.raises(NoivietError, match="would overwrite terms"):
        run("ref tidy --terms terms --html new/../terms")


def test_users_text_stays_text():
    marked = '"></style></title><script>x</script><img/src=y>'
    systems = {marked: {marked: f"a {marked}"}, "other": {marked: "b"}}
    page = LexborHTMLParser(html_report(rank({marked: marked}, systems, normalize="none", terms=[marked])))
    assert not page.css("script, img, link, [src]")
    assert marked in [heading.text() for heading in page.css("h2")]
    assert marked in [word.text() for word in page.css("del")]


def test_the_worst_lines_come_first_and_a_wrong_number_is_not_crowded_out():
    references = ["có 15 xe", *["a b c"] * (MOST_LINES + 5), "a b c"]
    hypotheses = ["có 50 xe", *["x y c"] * (MOST_LINES + 5), "x y z"]
    page = LexborHTMLParser(html_report(score(references, hypotheses)))
    ids = [heading.text(deep=False).strip() for heading in page.css("h4")]
    assert (ids[0], ids[-1], len(ids)) == (str(len(references)), "1", MOST_LINES + 1)
