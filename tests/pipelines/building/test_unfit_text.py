"""Text that can be read, but would make a bad corpus."""

import json
import textwrap
import unicodedata

import pytest

from noiviet import NoivietError, build
from noiviet.pipelines.building.build import SAMPLE

SENTENCES = [line for line in SAMPLE.read_text("utf-8").splitlines() if line.endswith(".")][:80]
PARAGRAPHS = [" ".join(SENTENCES[at : at + 8]) for at in range(0, len(SENTENCES), 8)]
HEARD = " ".join(word for word in " ".join(SENTENCES).lower().split() if word.isalpha())


def wrapped(width, between="\n\n"):
    return between.join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)


def each_line(pattern):
    return "\n".join(pattern.format(n=n, text=text) for n, text in enumerate(SENTENCES, 1))


CUE = "00:00:{n:02},000 --> 00:00:{n:02},900\n{text}\n"
UNFIT = {
    **{f"wrapped-{width}": (wrapped(width), "is wrapped at about") for width in (30, 72, 120, 250)},
    "wrapped-close": (wrapped(80, "\n"), "is wrapped at about 80 columns"),
    "wrapped-double-spaced": (wrapped(72).replace("\n", "\r\n\r\n"), "is wrapped"),
    "wrapped-field": (json.dumps({"text": wrapped(72)}), "is wrapped"),
    "srt": (each_line("{n}\n" + CUE), "is SRT"),
    "vtt": ("\ufeffWEBVTT\n\n" + each_line(CUE.replace(",", ".")), "is WebVTT"),
    "kaldi": (each_line("utt{n:04} {text}"), "an id or a label on each line, such as 'utt00"),
    "clips": (each_line("wavs/{n:04}.wav|{text}"), "an id or a label"),
    "trn": (each_line("{text} (spk_{n})"), "an id or a label"),
    "labels": (each_line("__label__thời_sự {text}"), "such as '__label__thời_sự'"),
    "numbered": (each_line("{n}. {text}"), "an id or a label"),
    "header": ("title,author\n" + each_line('"{text}",Lan'), "has named fields"),
    "tcvn3": ("Hµ Néi lµ thñ ®« cña n\xadíc ViÖt Nam.", "garbled letters.*TCVN3 or VNI"),
    "vni": ("Haø Noäi laø thuû ñoâ cuûa nöôùc Vieät Nam.", "garbled letters"),
    "decoded-wrongly": (PARAGRAPHS[0].encode().decode("cp1252", "ignore"), "garbled letters"),
    "no-accents": (
        "\n".join(
            [
                *SENTENCES[:3],
                unicodedata.normalize("NFD", " ".join(SENTENCES)).encode("ascii", "ignore").decode(),
            ]
        ),
        "most often as not_vietnamese",
    ),
}
FIT = {
    "titles": "\n".join(textwrap.shorten(line, 60, placeholder="").rstrip(".,") for line in SENTENCES),
    "even-transcripts": textwrap.fill(HEARD, 100),
    "lower-case": "\n".join(SENTENCES).lower(),
    "dates-first": each_line("{n}/5 là hạn cuối. {text}"),
    "wrapped-records": "\n".join(json.dumps({"text": line}) for line in wrapped(72).splitlines()),
}


@pytest.mark.parametrize("name", [name for name in UNFIT if name != "no-accents"])
def test_unfit_text_is_named_as_it_is_read(name, save, read):
    text, cause = UNFIT[name]
    with pytest.raises(NoivietError, match=f"news.txt.*{cause}.*--as-is"):
        read(save([text]))


@pytest.mark.parametrize("name", ["srt", "no-accents"])
def test_unfit_text_stops_the_build(name, save, tmp_path):
    text, cause = UNFIT[name]
    with pytest.raises(NoivietError, match=f"news.txt.*{cause}.*--as-is"):
        build(save([text]), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", FIT)
def test_text_that_only_looks_unfit_is_built(name, save, tmp_path):
    assert build(save([FIT[name]]), tmp_path / "out").manifest.counts.written > 30


@pytest.mark.parametrize("name", ["wrapped-72", "no-accents"])
def test_the_user_may_know_better(name, save, tmp_path):
    assert build(save([UNFIT[name][0]]), tmp_path / "out", as_is=True).manifest.counts.written >= 3


def test_a_record_among_text_publishes_no_field(save, contents, tmp_path):
    record = '{"text": "Trời hôm nay rất đẹp.", "note": "Đừng cho ai biết điều này."}'.encode()
    file = save(b"\n".join([*map(str.encode, SENTENCES), record, record + b"\xff"]))
    found = contents(build(file, tmp_path / "out"))

    assert "cho ai biết" not in repr(found)
    assert {"bad_record", "undecodable"} <= {row["reason"] for row in found.rejected}


def test_a_long_run_of_digits_does_not_stall_the_check(save, read):
    assert read(save(["xin chào " + "1" * 300_000 + " a"]))
