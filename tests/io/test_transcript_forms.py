"""One table of forms, through every command that reads transcripts."""

import csv
import io
import json
import shutil
import unicodedata
from collections import namedtuple

import pytest

from noiviet import NoivietError, build, evaluate, noisy, score
from noiviet.schemas.release import Release
from noiviet.scoring import Layout

Row = namedtuple("Row", "number id text")
ROWS = 6


def each(template, header="", order=reversed):
    return lambda rows: header + "".join(template.format_map(row._asdict()) + "\n" for row in order(rows))


def written_by_csv(header, **dialect):
    def write(rows):
        csv.writer(text := io.StringIO(), **dialect).writerows(
            [header, *((r.id, r.text) for r in rows[::-1])]
        )
        return text.getvalue()

    return write


def as_json(id_field, text_field, name="{}"):
    return lambda rows: "".join(
        json.dumps({id_field: name.format(row.id), text_field: row.text}) + "\n" for row in rows[::-1]
    )


READ = {
    "text.txt": each("{text}", order=list),
    "kaldi": each("{id} {text}"),
    "tabs.tsv": each("{id}\t{text}"),
    "commas.txt": each("{id},{text}"),
    "spaced.txt": each("{id}, {text}"),
    "quoted.csv": each('"{id}";"{text}"'),
    "paths.txt": each("my clips/{id}.wav|{text}"),
    "ljspeech.csv": each("{id}|as it was printed|{text}"),
    "padded.txt": each("{id}|{text}|\n||"),
    "speakers.txt": each("wavs/{id}.flac|7|{text}"),
    "sclite.trn": each("{text} ({id})"),
    "sphinx.txt": each("<s> {text} </s> ({id} -4021)"),
    "header.csv": written_by_csv(["id", "text"]),
    "header.txt": written_by_csv(["ID", "Transcript"], delimiter=";", quoting=csv.QUOTE_ALL),
    "header.tsv": written_by_csv(["utt_id", "output"], delimiter="\t"),
    "unquoted.csv": each("{id},{text}", "id,text\n"),
    "titled.csv": each('{number},"{text}",{id}', "Monday's run,,\n,,\n,text,id\n"),
    "voices.tsv": each("anna\t{id}.mp3\t{text}\t2", "client_id\tpath\tsentence\tup_votes\n"),
    "own-names.csv": each('{number},{id},"{text}"', "id,clip,text\n"),
    "column.csv": each('"{text}"', "text\n", list),
    "cells.csv": each('"{text}"', order=list),
    "rows.jsonl": as_json("id", "output"),
    "nemo.txt": as_json("audio_filepath", "pred_text", "C:\\clips\\{}.WAV"),
}

TIMED = [
    ("SRT", each("{number}\n00:00:0{number},000 --> 00:00:09,500\n{text}\n")),
    ("WebVTT", each("00:0{number}.000 --> 00:09.500\n{text}\n", "WEBVTT\n\n")),
    ("CTM", each("{id} 1 0.{number}0 0.25 xin 0.98")),
    ("STM", each("{id} A anna 0.00 {number}.50 <o,f0,female> {text}", ";; a comment\n")),
]

REFUSED = [
    ("time stamps", each("[00:0{number}.000 --> 00:09.000] {text}")),
    ("time stamps", each("0.000\t{number}.500\t{text}")),
    ("JSON document", lambda rows: json.dumps([row._asdict() for row in rows])),
    ("JSON document", lambda rows: json.dumps({row.id: row.text for row in rows}, indent=1)),
    ("JSON document", lambda rows: json.dumps([row.text for row in rows])),
    ("JSON document", lambda rows: json.dumps({row.id: row.text for row in rows})),
    ("XML", each("<u>{text}</u>", '<?xml version="1.0"?>\n')),
    ("Markdown", each("| {id} | {text} |", "| id | text |\n|---|---|\n")),
    ("spreadsheet", lambda rows: "PK\x03\x04\x14\x00"),
    ("list of audio files", each("{id} clips/{id}.wav")),
    ("has ids, but", each("{text} [{id}]")),
    ("line 1: expected an id and a text", each("{id}\t{text}\t0.9")),
    ("more columns", each("{id},{text},0.9")),
    ("more columns", each("{id}, {text}, 0.9")),
    ("more columns", each("{id}; spk{number}; {text}")),
    ("line 2: no text in", each("{id},ba bốn", "id,speaker,text\n")),
    ("line 2: no text in", each("{id}\tba bốn", "id\tspeaker\ttext\n")),
    ("line 1: expected id.text.text", each("{id}.wav|anna|{text}", "utt1.wav|anna\n")),
    ("more columns", each("{id}.wav|{text}|anna")),
    ("line 1: 'Mã' is no id", each("{id},{text}", "Mã,Nội dung\n")),
    ("line 2: no text in", each("{id},ba", "id,words\n")),
    ("line 2: 4 cells under 3", each("{id},ba, bốn,0.9", "id,text,score\n")),
    ("line 2: a quote opens", each('{id},{text}"', 'id,text\nutt1,"ba\n')),
    ("line 2: a quote opens", lambda rows: 'id,text\nutt1,"' + "ba bốn\n" * 30_000),
    ("line 1: a quoted cell is too long", lambda rows: 'utt1,"' + "ba " * 50_000 + '"'),
    ("line 1: not one JSON object .it is nested too deeply", lambda rows: '{"text": ' + "[" * 200_000),
    ("line 1: not one JSON object .a number has too many digits", lambda rows: '{"id": ' + "7" * 5000 + "}"),
    ("line 1: the text has half of a character", lambda rows: '{"text": "\\ud83d"}'),
]


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    return build(out=tmp_path_factory.mktemp("forms"), train=5, validation=5, test=ROWS, workers=1).location


@pytest.fixture(params=["score", "evaluate", "noisy"])
def wer(request, pristine, tmp_path):
    """Saves the right texts in some form, and gives the command's WER for that file."""
    release = shutil.copytree(pristine.address, tmp_path / "release")
    side = "spoken" if request.param == "noisy" else "written"
    (batch,) = Release.open(release).batches("test", ["id", side])
    rows = [Row(number, row["id"], row[side]) for number, row in enumerate(batch.to_pylist(), 1)]

    def wer(name, write):
        (file := tmp_path / name).write_bytes(write(rows).encode())
        if request.param == "score":
            return score({row.id: row.text for row in rows}, file, normalize="none").wer
        if request.param == "evaluate":
            return evaluate(release, outputs=file).with_pnc.wer
        return noisy(release, transcripts=file, overwrite=True).summary.wer

    return wer


def test_every_form_gives_its_texts_and_nothing_else(wer):
    assert {name: wer(name, write) for name, write in READ.items()} == dict.fromkeys(READ, 0)


def test_every_form_as_windows_saves_it(wer):
    for name, write in READ.items():
        saved = lambda rows, write=write: "\ufeff" + "\r\n".join(write(rows).splitlines())  # noqa: E731
        assert wer(name, saved) == 0, name


def test_other_forms_are_refused_by_name_in_one_line(wer):
    for message, write in REFUSED:
        with pytest.raises(NoivietError, match=message) as refusal:
            wer("file.txt", write)
        assert "\n" not in str(refusal.value)


@pytest.fixture
def saved(tmp_path):
    def saved(*texts):
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
        return [tmp_path / f"{number}.txt" for number in range(len(texts))]

    return saved


@pytest.mark.parametrize(
    "text",
    [
        "Vâng, tôi đến\nKhông, cảm ơn\nĐược, mai nhé\n",
        "2019, giá tăng\n2020, giá giảm\n",
        "1,5 triệu người\n2,5 triệu xe\n3,5 triệu nhà\n",
        '"Chào anh", cô nói\n"Đi thôi\nnào"\n',
        "Tin tức | Thể thao\nThời sự|Trong nước\n",
        "Ủy ban nhân dân (UBND)\nThành phố (TP)\n",
        "phim ra mắt (2019)\nsách ra mắt (2021)\n",
        "[tiếng cười] xin chào\n[nhạc]\n{cười} vâng\n",
        "Text, image and sound\nKey, lock and door\n",
        "covid-19 lây lan\n",
        'mã là "abc123", nhớ nhé\n',
        "8:30 họp giao ban\n9:15 nghỉ\n",
    ],
)
def test_sentences_with_marks_stay_sentences(saved, text):
    assert score(*saved(text, text), normalize="none").words == len(text.split())


@pytest.mark.parametrize(
    "line", ["{},{}", "{}, {}", "{}|{}", "{}\t{}", "{} {}", "clips/{}.wav|{}", "{1} ({0})", "{0}|{1}|{1}"]
)
@pytest.mark.parametrize("ids", [("utt1", "utt2"), ("0001", "0002"), ("LJ001-0001", "LJ001-0002")])
def test_ids_that_only_the_files_show_are_not_scored(saved, line, ids):
    texts = ("\n".join(line.format(name, text) for name in ids) for text in ("xin chào", "tạm biệt"))
    found = score(*saved(*texts))
    assert (found.errors, found.words) == (4, 4)


@pytest.mark.parametrize(
    "texts",
    [
        ("0001|xin chào", "0001|xin cháo"),
        ("1, xin\n2, chào\n3,", "1, xin\n2, cháo\n3,"),
        ("a,xin\nb,chào", "b,cháo\na,xin"),
    ],
)
def test_short_ids_in_short_files(saved, texts):
    found = score(*saved(*texts))
    assert (found.errors, found.words) == (1, 2)


@pytest.mark.parametrize("line", ["xin chào|utt{}", "xin chào,utt{}", "xin chào {}.wav", "xin chào\t{}"])
def test_ids_that_do_not_come_first_are_refused(saved, line):
    text = "\n".join(map(line.format, range(3)))
    with pytest.raises(NoivietError, match="header"):
        score(*saved(text, text))


@pytest.mark.parametrize("header", ["", "id\ttext\n"])
def test_a_stray_quote_between_tabs_is_text(saved, header):
    reference = {"utt1": '"một', "utt2": "hai", "utt3": 'ba"', "utt4": '"bốn" năm'}
    (file,) = saved(header + "".join(f"{name}\t{text}\n" for name, text in reference.items()))
    assert score(reference, file, normalize="none").errors == 0


@pytest.mark.parametrize(
    "text",
    [
        "utt1|spk1|xin chào\nutt2|spk1|\n",
        "id,speaker,text\nutt1,spk1,xin chào\nutt2,spk1,\n",
        "id\tspeaker\ttext\nutt1\tspk1\txin chào\nutt2\tspk1\n",
        "id,text\nutt1,xin chào\nutt2\n",
    ],
)
def test_a_transcript_may_be_empty(saved, text):
    assert score({"utt1": "xin chào", "utt2": ""}, *saved(text), normalize="none").errors == 0


def test_a_quoted_cell_may_have_several_lines(saved):
    (file,) = saved('id,text\nutt1,"một, ""hai""\nba bốn, năm"\nutt2,sáu\n')
    assert score({"utt1": 'một, "hai" ba bốn, năm', "utt2": "sáu"}, file, normalize="none").errors == 0


def test_clips_of_one_name_in_two_folders_stay_apart(saved):
    assert score(*saved("a/1.wav|một\nb/1.wav|hai\n", "b/1.wav|hai\na/1.wav|một\n")).errors == 0


def test_named_columns_and_a_named_form(saved):
    (table,) = saved(unicodedata.normalize("NFD", "Mã,Đúng,Nghe\n1,xin chào,xin cháo\n"))
    assert score(table, table, layout=Layout("auto", "Đúng", "Nghe")).wer == 0.5
    assert score(*saved("xin chào (a)\n", "xin cháo (a)\n"), layout=Layout("trn")).wer == 0.5
    assert score(*saved("WEBVTT is new\n", "WEBVTT is old\n"), layout=Layout("text")).words == 3


@pytest.mark.parametrize("wer", ["evaluate", "noisy"], indirect=True)
@pytest.mark.parametrize(("form", "write"), TIMED)
def test_only_score_reads_files_with_times(wer, form, write):
    with pytest.raises(NoivietError, match=form):
        wer("timed.txt", write)
