import pytest

from noiviet import NoivietError
from noiviet.io.locations import Location
from noiviet.tts_asr.transcripts import own_transcripts, tidy

EXPECTED = {"0a": "hòa bình năm nay", "12": "ba"}
PLAIN = "0a\tHoà Bình, năm nay.\n12\tba\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "heard").write_text(content, encoding="utf-8")
        return own_transcripts(Location.of(tmp_path / "heard"), ["0a", "12", "ff"], None)

    return read


def test_tidy_gives_the_spoken_sides_form():
    assert tidy(" Thuỷ <unk> [noise]\u200bđi\xa0Ðà-Nẵng… ") == "thủy đi đà nẵng"


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\t", " ").replace("\n", "\r"),
        PLAIN.replace("\t", ","),
        PLAIN + PLAIN,
        '{"id": "a/0a.wav", "text": "Hoà Bình năm nay"}\n{"id": "C:\\\\12.FLAC", "text": "ba"}',
        'score;ID;Text\n0,9;0A;"Hoà Bình;\nnăm nay"\n1;12;ba\n',
    ],
)
def test_known_ids_are_matched_though_they_look_like_words(read, content):
    assert read(content) == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLAIN + "99\tba", "line 3: '99' is not the id of a row in the test split"),
        (PLAIN + "12\tbốn", "line 3: 12 already has another transcript"),
        ("ba\nbốn\n", "no ids, and 2 lines for 3 rows"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, content, message):
    with pytest.raises(NoivietError, match=message):
        read(content)
