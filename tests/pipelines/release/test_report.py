from dataclasses import replace

import pyarrow as pa
import pytest
from selectolax.lexbor import LexborHTMLParser

from noiviet import build, noisy
from noiviet.normalizers.speaking.refusals import EXPLANATIONS
from noiviet.pipelines.release import sampling
from noiviet.pipelines.release.report import report
from noiviet.schemas.kinds import Kind
from noiviet.schemas.manifest import InputFile
from noiviet.schemas.pair import REJECTED_SCHEMA, ROW_SCHEMA
from noiviet.schemas.release import Release
from noiviet.schemas.shard import Shard


@pytest.fixture(scope="module")
def whole(pristine, tmp_path_factory):
    return build(pristine.parent / "news.txt", tmp_path_factory.mktemp("whole"))


def texts(page, selector):
    return [node.text(separator=" ", strip=True).strip() for node in page.css(selector)]


def test_the_funnel_goes_from_lines_to_rows(whole):
    page = LexborHTMLParser((whole.location / "report.html").read_bytes().decode())
    rows = [" ".join(text.split()) for text in texts(page, "#funnel + p + div tr")]
    assert rows == [
        "Lines read 33",
        "Sentences found 33",
        "Duplicates −1 3.0%",
        "Refused −2 6.1%",
        "Repeats of one wording 0 0.0%",
        "Not selected 0 0.0%",
        "Rows written 30 90.9%",
    ]


def test_each_kind_has_examples_with_its_spans_highlighted(whole):
    page = LexborHTMLParser(report(whole))
    pairs = [pair for split in whole.manifest.splits for pair in whole.pairs(split)]
    for kind in {span.kind for pair in pairs for span in pair.spans}:
        spans = {
            " ".join(pair.sides(span)[::-1]) for pair in pairs for span in pair.spans if span.kind == kind
        }
        assert len(page.css(f"#kind-{kind} .pair")) == sampling.EXAMPLES
        assert set() < set(texts(page, f"#kind-{kind} mark.focus")) <= spans


def test_each_refusal_has_its_explanation_and_an_example(whole):
    page = LexborHTMLParser(report(whole))
    assert sorted(texts(page, ".refused li")) == [
        "Minh Quân.",
        "The quick brown fox jumps over the lazy dog.",
    ]
    assert EXPLANATIONS["too_short"] in texts(page, "section p")


def test_it_says_when_it_shows_a_sample(whole, monkeypatch):
    assert "all 30 rows" in report(whole)
    monkeypatch.setattr(sampling, "SAMPLE_ROWS", 10)
    assert "a random sample of 10 rows" in report(whole)


def test_a_simulated_set_is_marked(release):
    noisy(release, simulate=True, name="quick")
    assert texts(LexborHTMLParser((release / "report.html").read_bytes()), "h3 .badge") == ["simulated"]


def test_corpus_text_stays_text_and_nothing_is_fetched(release):
    markup, opened = '<img/src="x"><script>alert(1)</script>', Release.open(release)
    span = {"spoken_start": 0, "spoken_end": 1, "written_start": 0, "written_end": 1, "kind": Kind.CODE}
    row = pa.Table.from_pylist([{"spoken": "a", "written": markup, "tags": [1], "spans": [span]}], ROW_SCHEMA)
    refused = pa.Table.from_pylist([{"text": markup, "reason": "odd"}], REJECTED_SCHEMA)
    manifest = replace(
        opened.manifest,
        splits=opened.manifest.splits | {"test": [Shard.write(row, opened.location, "row.parquet")]},
        rejected=[Shard.write(refused, opened.location, "refused.parquet")],
        counts=replace(opened.manifest.counts, rejected={"odd": 1}),
        inputs=[InputFile(markup, 1, "0")],
    )
    page = LexborHTMLParser(report(Release(opened.location, manifest)))
    assert page.body.text().count(markup) == 3
    assert not page.css("script, [src], link")
    assert all(link.attributes["href"].startswith("#") for link in page.css("[href]"))
