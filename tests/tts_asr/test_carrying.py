import pytest

from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Pair, Span
from noiviet.tts_asr.carrying import carry_over

PAIR = Pair(
    "chi một phẩy năm tỷ đồng",
    "Chi 1,5 tỷ đồng.",
    [1, 1, 2, 2, 0, 1],
    [Span(0, 1, 0, 1, Kind.PLAIN), Span(1, 4, 1, 2, Kind.DECIMAL), Span(5, 6, 3, 4, Kind.PLAIN)],
)


@pytest.mark.parametrize(
    ("transcript", "tags", "number"),
    [
        ("chi một phẩy năm tỷ đồng", [1, 1, 2, 2, 0, 1], (1, 4)),
        ("tri mộc phẩy năm tỉ đồng", [1, 1, 2, 2, 0, 1], (1, 4)),
        ("chi phẩy năm tỷ đồng", [1, 1, 2, 0, 1], (1, 3)),
        ("chi một ờ phẩy năm tỷ đồng", [1, 1, 2, 2, 2, 0, 1], (1, 5)),
        ("chi à một phẩy năm thì tỷ đồng", [1, 0, 1, 2, 2, 0, 0, 1], (2, 5)),
        ("chi tỷ đồng", [1, 0, 1], (1, 1)),
        ("tỷ đồng", [0, 1], (0, 0)),
    ],
)
def test_tags_and_spans_follow_the_words(transcript, tags, number):
    heard = carry_over(PAIR, transcript)
    assert (heard.spoken, heard.written, heard.tags) == (transcript, PAIR.written, tags)
    assert heard.spans[1] == Span(*number, 1, 2, Kind.DECIMAL)
