import unicodedata

import pytest

from noiviet import NoivietError
from noiviet.schemas.storage import Location
from noiviet.tts_asr.transcripts import read_transcripts, tidy

EXPECTED = {"0a": "hòa bình năm nay", "12": "ba"}
PLAIN = "0a\tHoà Bình, năm nay.\n12\tba\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "heard").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_transcripts(Location.of(tmp_path / "heard"), {"0a", "12", "ff"})

    return read


def test_tidy_gives_the_spoken_sides_form():
    assert tidy(" Thuỷ <unk> [noise]\u200bđi\xa0Ðà-Nẵng… ") == "thủy đi đà nẵng"


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "\ufeff\r\n" + unicodedata.normalize("NFD", PLAIN).replace("\n", "\r\n\r\n"),
        PLAIN.replace("\t", " ").replace("\n", "\r"),
        PLAIN.replace("\t", ","),
        PLAIN + PLAIN,
        PLAIN.replace("\t", ".wav\t"),
        '{"audio_filepath": "a/0a.wav", "text": "Hoà Bình năm nay"}\n{"id": "C:\\\\12.FLAC", "text": "ba"}',
        '"0a"\t"Hoà Bình, năm nay."\n"12"\t"ba"',
        "id\ttranscript\n" + PLAIN,
        "id,transcript\n0a,Hoà Bình, năm nay.\n,\n12,ba",
        'score;ID;Text\n0,9;0A;"Hoà Bình;\nnăm nay"\n1;12;ba\n',
        '{"id": "0a", "text": "x", "pred_text": "Hoà Bình năm nay"}\n\n{"id": 12, "transcript": "ba"}',
    ],
)
def test_files_as_people_save_them(read, content):
    assert read(content) == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLAIN + "99\tba", "line 3: '99' is not the id of a row in the test split"),
        (PLAIN + "12\tbốn", "line 3: 12 already has another transcript"),
        ("0a\tba\t0.9", "line 1: expected an id and a transcript"),
        ("id,words\n0a,ba", "line 2: expected"),
        ("id,text,score\n0a,ba, bốn,0.9", "line 2: expected"),
        ('{"id": "0a", "text": "ba"}\n{"id"', "line 2"),
        (PLAIN.encode("utf-16"), "is not UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, content, message):
    with pytest.raises(NoivietError, match=message):
        read(content)
