"""`write` on subtitles and recognizers' files."""

import io
import json
import random
import unicodedata

import pysubs2
import pytest
from click.testing import CliRunner

from noiviet import NoivietError, write
from noiviet.cli.main import noiviet as cli
from noiviet.io.transcripts import Fields, File
from noiviet.io.transcripts.timed import read_segments, timed_form
from noiviet.model import load
from noiviet.pipelines.rewriting.job import rewritten, write_file
from noiviet.pipelines.rewriting.request import Request
from noiviet.pipelines.rewriting.source import Source


def srt(*texts, gap=0):
    times = (
        f"00:00:{at * (2 + gap):02},000 --> 00:00:{at * (2 + gap) + 2:02},000" for at in range(len(texts))
    )
    return "".join(
        f"{at}\n{time}\n{text}\n\n" for at, (time, text) in enumerate(zip(times, texts, strict=True), 7)
    )


def vtt(*texts):
    return "WEBVTT\n\n" + srt(*texts).replace(",000", ".000")


def ctm(text, start=0.0, channel="1", step=0.25):
    return "".join(
        f"talk {channel} {start + at * step:.2f} {step} {it}\n" for at, it in enumerate(text.split())
    )


def timed_words(text, start=0):
    return [
        {"word": f" {word}", "start": start + at, "end": start + at + 1, "probability": 0.9 - at / 10}
        for at, word in enumerate(text.split())
    ]


def segment(text, start, **others):
    return {"start": start, "end": start + len(text.split()), "text": f" {text}", **others}


@pytest.fixture
def written(tmp_path):
    def written(content, name="talk", **options):
        (tmp_path / name).write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
        return write_file(tmp_path / name, **options)

    return written


VTT = """WEBVTT - hai mươi
Kind: captions

STYLE
::cue(.big) { color: red }

NOTE hai mươi lăm
stays

ba mươi
00:01.000 --> 00:02.5 line:0 align:left
<v Lan>R&amp;D có <c.big>%s</c> &lt;unk&gt;
"""

# Each file as it was heard, and as it is written.
FILES = {
    "a number over two cues": (srt("vé hai mươi", "lăm nghìn đồng nhé"), srt("vé 25.000 đồng", "nhé")),
    "over two lines": (srt("vé hai mươi\nlăm nghìn đồng nhé"), srt("vé 25.000 đồng\nnhé")),
    "a cue that would be blank": (srt("vé hai mươi", "lăm nghìn đồng"), srt("vé", "25.000 đồng")),
    "a cue that must be blank": (srt("hai mươi", "lăm nghìn đồng"), srt("25.000 đồng", "<i></i>")),
    "a line that is left blank": (srt("<i>vé hai mươi\nlăm nghìn đồng</i>"), srt("<i>vé 25.000 đồng</i>")),
    "a last line of digits": (srt("cả lớp có\nba mươi lăm"), srt("cả lớp có 35")),
    "an empty cue": (srt("", "hai mươi người"), srt("", "20 người")),
    "a pause": (srt("có hai mươi", "ba con mèo", gap=3), srt("có 20", "ba con mèo", gap=3)),
    "dashes": (srt("-hai mươi\n- ba con mèo"), srt("- 20\n- ba con mèo")),
    "labels": (srt("Lan: có hai mươi", "Mai: ba con mèo"), srt("Lan: có 20", "Mai: ba con mèo")),
    "one label": (srt("[A1]: có hai mươi", "[A1]: ba con mèo"), srt("[A1]: có 23", "[A1]: con mèo")),
    "voices": (vtt("<v Lan>có hai mươi <v Mai>ba con mèo"), vtt("<v Lan>có 20 <v Mai>ba con mèo")),
    "one voice": (vtt("<v Lan>có hai mươi", "<v Lan>ba con mèo"), vtt("<v Lan>có 23", "<v Lan>con mèo")),
    "colours": (
        srt('<font color="#ff0">có hai mươi</font>', '<font color="#0ff">ba con</font>'),
        srt('<font color="#ff0">có 20</font>', '<font color="#0ff">ba con</font>'),
    ),
    "a colour after none": (
        vtt("có hai mươi\n<c.lime>ba con</c>"),
        vtt("có 20\n<c.lime>ba con</c>"),
    ),
    "one colour over two lines": (
        srt("<font color=red>có hai mươi\nba con</font>"),
        srt("<font color=red>có 23\ncon</font>"),
    ),
    "a colour for emphasis": (
        srt("có hai mươi", "<font color=red>ba con</font> mèo"),
        srt("có 23", "<font color=red>con</font> mèo"),
    ),
    "highlighted words": (
        srt("<u>ba</u> con ba mươi", "ba <u>con</u> ba mươi", "ba con ba mươi", "<u>lăm</u> tuổi rồi"),
        srt("<u>ba</u> con 35", "ba <u>con</u> 35", "ba con 35", "<u></u>tuổi rồi"),
    ),
    "an event": (srt("có hai mươi <unk> ba con mèo"), srt("có 20 <unk> ba con mèo")),
    "an event stuck to a word": (srt("có hai mươi lăm[cười]"), srt("có 25[cười]")),
    "tags": (
        srt('{\\an8}<font color="red">có hai</font> mươi <b>người</b>, R&D'),
        srt('{\\an8}<font color="red">có 20</font> <b>người</b>, R&D'),
    ),
    "all of WebVTT": (VTT % "hai mươi người", VTT % "20 người"),
    "rolling captions": (
        vtt(" \nba mươi con có hai mươi", "ba mươi con có hai mươi\nlăm con đực", "lăm con đực\n "),
        vtt("30 con có 25", "30 con có 25\ncon đực", "con đực") + "\n",
    ),
    "ctm": (
        ";; hai mươi\ntalk\tA\t0.5\t0.25\tcó\t1.00\ntalk A 1 0.25 hai 0.9\ntalk A 1.25 0.1 <sil> 1\n"
        "talk A 1.35 0.125 mươi 0.4\n",
        ";; hai mươi\ntalk\tA\t0.5\t0.25\tcó\t1.00\ntalk A 1.00 0.475 20 0.4\ntalk A 1.25 0.1 <sil> 1\n",
    ),
    "ctm with a span of two words": (ctm("hai triệu rưỡi"), "talk 1 0.00 0.30 2,5\ntalk 1 0.30 0.45 triệu\n"),
    "ctm's channels": (
        ctm("hai mươi") + ctm("ba con", 0.5, "2"),
        "talk 1 0.00 0.50 20\n" + ctm("ba con", 0.5, "2"),
    ),
    "ctm with talk over a number": (
        ctm("hai") + ctm("dạ", 0.1, "2") + ctm("mươi", 0.25),
        "talk 1 0.00 0.50 20\n" + ctm("dạ", 0.1, "2"),
    ),
    "ctm with an answer between numbers": (
        ctm("hai mươi") + ctm("ba con", 1.25) + ctm("mấy", 0.75, "2"),
        "talk 1 0.00 0.50 20\n" + ctm("ba con", 1.25) + ctm("mấy", 0.75, "2"),
    ),
    "stm": (
        "talk 1 lan 0.0 2.0 <o,f0,female> có hai mươi\ntalk 1 mai 2.0 3.0 ba con mèo\n",
        "talk 1 lan 0.0 2.0 <o,f0,female> có 20\ntalk 1 mai 2.0 3.0 ba con mèo\n",
    ),
    "kaldi": ("utt1 có hai mươi\nutt2\n\nutt3  ba con mèo\n", "utt1 có 20\nutt2\n\nutt3  ba con mèo\n"),
    "ids that might be codes": (
        "".join(f"00{at} có hai mươi\n" if at else "000 hai mươi\n" for at in range(5)),
        "".join(f"00{at} có 20\n" if at else "000 20\n" for at in range(5)),
    ),
    "tabs": ("a.wav\tcó hai mươi\n", "a.wav\tcó 20\n"),
    "trn": ("có hai mươi (spk_1)\n", "có 20 (spk_1)\n"),
    "csv": ("utt1,tăng ba phẩy năm\n", 'utt1,"tăng 3,5"\n'),
    "table": ("id,text,note\n1,tăng ba phẩy năm,hai mươi\n", 'id,text,note\n1,"tăng 3,5",hai mươi\n'),
    "manifest": (
        '{"audio_filepath": "a.wav", "text": "có hai mươi", "pred_text": "có ba mươi", "x": [1.5, null]}\n',
        '{"audio_filepath": "a.wav", "text": "có hai mươi", "pred_text": "có 30", "x": [1.5, null]}\n',
    ),
    "sentences": ("1\n25 con,  hai mươi\n\nba con mèo", "1\n25 con, 20\n\nba con mèo\n"),
}


@pytest.mark.parametrize("case", FILES)
def test_only_the_words_change(written, case):
    heard, expected = FILES[case]
    assert written(heard).rstrip() == expected.rstrip()
    as_windows_saves_it = "\ufeff" + unicodedata.normalize("NFD", heard).replace("\n", "\r\n")
    assert unicodedata.normalize("NFC", written(as_windows_saves_it)) == written(heard)


def test_whisper_keeps_its_other_keys_and_merges_its_words(written):
    segments = [
        segment("vé hai mươi", 0, id=0, words=timed_words("vé hai mươi")),
        segment("lăm nghìn nhé.", 3, id=1, words=timed_words("lăm nghìn nhé.", 3)),
    ]
    found = json.loads(
        written({"text": " vé hai mươi lăm nghìn nhé.", "segments": segments, "language": "vi"})
    )
    number = {"word": " 25.000", "start": 1, "end": 5, "probability": 0.7}
    segments[0] |= {"text": " vé 25.000", "words": [segments[0]["words"][0], number]}
    segments[1] |= {"text": " nhé.", "words": segments[1]["words"][2:]}
    assert found == {"text": " vé 25.000 nhé.", "segments": segments, "language": "vi"}


def test_words_that_lack_the_texts_marks_or_are_cut_elsewhere(written):
    words = timed_words("có hai mươi ba con TP HCM")
    found = json.loads(written({"segments": [segment("Có hai mươi. Ba con TP.HCM", 0)], "words": words}))
    assert [word["word"] for word in found["words"]] == [" có", " 20.", " ba", " con", " TP", " HCM"]


@pytest.mark.parametrize(
    "shape",
    [
        lambda text: {"segments": [{"start": 1, "end": 3.5, "text": text}]},
        lambda text: [{"start": 1, "end": 3.5, "text": text}],
        lambda text: {"text": text, "chunks": [{"timestamp": [1, 3.5], "text": text}]},
        lambda text: {"transcription": [{"offsets": {"from": 1000, "to": 3500}, "text": text}]},
    ],
)
def test_whispers_kin_without_word_times(written, shape):
    assert json.loads(written(shape("có hai mươi"))) == shape("có 20")
    assert written(shape("có hai mươi"), to="srt") == "1\n00:00:01,000 --> 00:00:03,500\ncó 20\n\n"


def test_transformers_chunks_of_one_word_are_merged(written):
    words = ["có", "hai", "mươi", "con"]
    chunks = [{"text": f" {word}", "timestamp": [at, at + 1]} for at, word in enumerate(words)]
    found = json.loads(written({"text": " có hai mươi con", "chunks": chunks}))
    assert found["chunks"] == [chunks[0], {"text": " 20", "timestamp": [1, 3]}, chunks[3]]


def test_whisper_cpp_marks_a_turn_on_the_segment_before(written):
    segments = [segment("có hai mươi", 0, speaker_turn_next=True), segment("ba con", 3)]
    assert written({"transcription": segments}, to="text") == "có 20\nba con\n"


def test_stamps_in_a_cue_reveal_a_silence(written):
    first = "00:00.000 --> 00:09.000\ncó<00:00:00.300><c> hai</c><00:00:%s><c> mươi</c>"
    heard = f"WEBVTT\n\n{first}\n\n00:09.000 --> 00:11.000\nba<00:00:09.400><c> con</c>\n"
    assert written(heard % "00.600", to="text") == "có 20\nba con\n"
    number = json.loads(written(heard % "00.600", to="json").splitlines()[0])["words"][1]
    assert (number["start_time"], number["end_time"]) == (0.3, 1.6)
    assert written(heard.replace("00:09.", "00:01.") % "00.600", to="text") == "có 23 con\n"


def test_a_model_puts_no_mark_in_a_time_stamp(written):
    stamp = "[00:03.000 --> 00:03.900]"
    names = ["bộ khoa học và công nghệ", "chủ tịch quốc hội", "cơ quan chức năng", "tuy nhiên ông ấy"]
    lines = written("".join(f"{stamp}  {name} cho biết\n" for name in names), model="builtin").splitlines()
    assert all(line.startswith(f"{stamp} ") for line in lines)


def test_json_has_each_utterance_with_its_id(written):
    (found,) = map(json.loads, written(ctm("có hai mươi [cười]"), to="json").splitlines())
    assert (found["id"], found["channel"], found["text"]) == ("talk", "1", "có 20 [cười]")
    number = {"text": "20", "kind": "cardinal", "start": 1, "end": 3, "start_time": 0.25, "end_time": 0.75}
    assert found["words"][1] == number
    assert json.loads(written("utt1 hai mươi\n", to="json"))["id"] == "utt1"
    assert [json.loads(it)["text"] for it in written("hai mươi\n\n", to="json").splitlines()] == ["20", ""]


def test_subtitles_turn_into_each_other(written):
    heard = vtt("<v Lan><i.x>R&amp;D có</i>", "hai mươi", "lăm")
    assert [it.plaintext for it in pysubs2.SSAFile.from_string(written(heard, to="srt"))] == [
        "R&D có",
        "25",
        "",
    ]
    assert written(srt("{\\an8}A & <unk>"), to="vtt").endswith("00:00:02.000\nA &amp; &lt;unk&gt;\n\n")


SENTENCES = [
    "vé vào cổng là hai trăm năm mươi nghìn đồng cho mỗi người",
    "chuyến xe rời bến lúc tám giờ mười lăm phút sáng mai",
    "trời hôm nay rất đẹp nên cả nhà cùng ra công viên",
    "lãi suất tăng thêm ba phẩy năm phần trăm so với trước",
]


@pytest.mark.parametrize("seed", range(5))
def test_however_cues_are_cut_a_second_library_finds_their_times_and_the_same_words(written, seed):
    rng = random.Random(seed)
    words = " ".join(rng.choices(SENTENCES, k=30)).split()
    heard, at = pysubs2.SSAFile(), 0
    while at < len(words):
        shown = words[at : at + rng.randint(1, 6)]
        text = "".join(word + rng.choice([" ", " ", "\\N"]) for word in shown[:-1]) + shown[-1]
        heard.append(pysubs2.SSAEvent(300 * at, 300 * (at := at + len(shown)), text=text))
    for form in ("srt", "vtt"):
        found = pysubs2.SSAFile.from_string(written(heard.to_string(form)))
        assert [(cue.start, cue.end) for cue in found] == [(cue.start, cue.end) for cue in heard]
        assert " ".join(cue.plaintext for cue in found).split() == write(" ".join(words)).split()


def test_cues_made_from_words_are_short_and_in_order(written):
    text = " ".join(SENTENCES * 20)
    cues = pysubs2.SSAFile.from_string(written(ctm(text), to="vtt"))
    assert " ".join(cue.plaintext for cue in cues).split() == write(text).split()
    assert all(1000 <= cue.duration <= 7000 and cue.plaintext.count("\n") < 2 for cue in cues)
    assert max(len(line) for cue in cues for line in cue.plaintext.splitlines()) <= 42
    assert [cue.start for cue in cues[1:]] == [cue.end for cue in cues[:-1]]


def test_a_model_writes_a_sentence_over_cues_and_leaves_events_alone(written):
    heard = srt("[nhạc]", "hôm nay chúng tôi <unk> sẽ", "đi [tiếng vỗ tay] hà nội")
    expected = srt("[nhạc]", "Hôm nay chúng tôi <unk> sẽ", "đi [tiếng vỗ tay] Hà Nội.")
    assert written(heard, model=load("builtin")).replace("nay,", "nay") == expected


def test_fillers_are_dropped_with_their_rows(written):
    assert written(ctm("ờ xin chào"), fillers="drop") == ctm("xin chào", 0.25)


TWO_CUES = srt("xin chào", "các bạn")
DAMAGED = [
    ("line 6: expected a cue", TWO_CUES.replace("02,000 -->", "02,000 ->")),
    ("line 2: expected a cue", TWO_CUES.replace("00,000 -->", "00,000 ->")),
    ("line 6: expected a cue", TWO_CUES.replace("04,000", "04,0x0")),
    ("line 6: expected a cue", TWO_CUES.replace("00:04,000", "61:04,000")),
    ("line 5: expected a cue", TWO_CUES.replace("00:00:02,000 --> 00:00:04,000\n", "")),
    ("line 6: expected a cue", TWO_CUES[:55]),
    ("line 1: expected a cue", f"Tập một\n\n{TWO_CUES}"),
    ("line 5: no blank line", TWO_CUES.replace("\n\n", "\n")),
    ("line 6: the cue ends before", TWO_CUES.replace("04,000", "01,000")),
    ("line 8: expected a cue", vtt("xin", "chào").replace("04.000", "04,000")),
    ("line 3: the start is 'x'", ctm("xin chào") + "talk 1 x 0.25 bạn\n"),
    ("line 1: the start is '0,00'", ctm("xin chào").replace(".", ",")),
    ("line 3: the duration is -1", ctm("xin chào") + "talk 1 2 -1 bạn\n"),
    ("line 3: the confidence is 'bạn'", ctm("xin chào") + "talk 1 2 1 các bạn\n"),
    ("line 3: expected a recording", ctm("xin chào") + "talk 1 2\n"),
    ("line 3: 'hai' is no id", "utt1 xin\nutt2 chào\nhai trăm nghìn\nutt3 bạn\n"),
    ("line 2: not one JSON object", '{"text": "xin"}\n{"text": \n'),
    ("not one JSON document .*in line 2", '{\n "segments": [{'),
    ("segment 2: its end is missing", {"segments": [segment("xin", 0), {"start": 1, "text": "chào"}]}),
    ("segment 1: no text", {"segments": [{"start": 1, "end": 2}]}),
    ("segment 1, word 1: its start is '0'", [segment("a", 0, words=[{"word": "a", "start": "0", "end": 1}])]),
    ("segment 1: its list of words does not spell", [segment("xin", 0, words=timed_words("chào"))]),
    ("is ASS subtitles", "[Script Info]\nPlayResX: 640\n"),
]


@pytest.mark.parametrize(("problem", "content"), DAMAGED, ids=[problem for problem, _ in DAMAGED])
def test_a_damaged_file_is_refused_at_its_place(written, tmp_path, problem, content):
    with pytest.raises(NoivietError, match=problem):
        written(content, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_what_cannot_be_done_is_refused(written, tmp_path):
    with pytest.raises(NoivietError, match="is kaldi, which can be written as kaldi or text, not as srt"):
        written("utt1 xin chào\n", out=tmp_path / "out.srt")
    with pytest.raises(NoivietError, match="subtitles are of one recording"):
        written(ctm("xin") + ctm("chào").replace("talk", "other"), to="srt")
    with pytest.raises(NoivietError, match="is the input"):
        written(TWO_CUES, out=tmp_path / "talk")


class Pipe(io.BufferedIOBase):
    def __init__(self, *pieces):
        self.pieces = list(pieces)

    def read1(self, size):
        return self.pieces.pop(0).encode() if self.pieces else b""


def through(pipe):
    return rewritten(Source("<stdin>", pipe), Request("auto", None, None, 1.5, None, None, {}))


@pytest.mark.parametrize("line", ["%s\n", "25 và %s\n", "utt1 %s\n", '{"text": "%s"}\n'])
def test_a_live_line_comes_back_before_the_next_is_read(line):
    pipe = Pipe(line % "hai mươi", line % "ba mươi")
    assert (next(through(pipe)), len(pipe.pieces)) == (line % "20", 1)


def test_slow_pipes_are_told_and_their_lines_counted():
    assert "".join(through(Pipe(*srt("hai mươi").replace("7", "1")))) == srt("20").replace("7", "1")
    with pytest.raises(NoivietError, match="line 3: a cue's times among sentences"):
        list(through(Pipe("Tập một\n", TWO_CUES)))
    with pytest.raises(NoivietError, match="line 3: not one JSON"):
        list(through(Pipe('{"text": ""}\n' * 2, "{\n")))


def test_the_command_converts_by_the_outputs_name(tmp_path):
    (tmp_path / "talk").write_text(ctm("có hai mươi", step=0.5), encoding="utf-8")
    result = CliRunner().invoke(cli, ["write", str(tmp_path / "talk"), "--out", str(tmp_path / "talk.srt")])
    assert (result.exit_code, result.output) == (0, "")
    assert (tmp_path / "talk.srt").read_text("utf-8") == "1\n00:00:00,000 --> 00:00:01,500\ncó 20\n\n"


def test_the_reader_gives_plain_texts_with_their_speakers():
    file = File("talk", vtt("<v Lan><i>xin</i> chào", "các bạn\n- dạ").encode(), Fields(["text"]))
    found = [(it.text, it.start, it.speaker) for it in read_segments(file, timed_form(file))]
    assert found == [("xin chào", 0, "Lan"), ("các bạn", 2, "Lan"), ("dạ", 2, "")]


def test_an_arrow_in_the_text_of_an_srt_cue_is_text(written):
    assert written(srt("giá --> hai mươi lăm đô la", "rồi")) == srt("giá --> 25 USD", "rồi")
