import json
import unicodedata

import pytest

from noiviet import NoivietError
from noiviet.normalizers.user_words import UserWords


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        (tmp_path / name).write_bytes(
            unicodedata.normalize("NFD", text).replace("\n", "\r\n").encode("utf-8-sig")
        )
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "# brands\n\nZalo\tda lô|gia lô\t\n"),
        ("a.tsv", '"Zalo"\t"da lô | gia lô"\n'),
        ("a.csv", "Zalo,da lô|gia lô\n,\n"),
        ("a.CSV", "STT;Từ;Ghi chú;Cách đọc\n1;Zalo;ứng dụng;da lô|gia lô\n"),
        ("a.csv", "reading,word\nda lô,Zalo\ngia lô,Zalo\n"),
        ("a.json", {"Zalo": ["da lô", "gia lô"]}),
        ("a.txt", {"Zalo": "da lô|gia lô"}),
    ],
)
def test_a_lexicon_in_any_form(saved, name, content):
    assert UserWords.load(saved(name, content)).lexicon == {("Zalo", "da lô|gia lô")}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("vocab.txt", "zalo 0\nhoà 1\n"),
        ("sentencepiece.vocab", "▁zalo\t-1.5\n▁hòa\t-2\n"),
        ("vocab.csv", "id,token\n0,zalo\n1,hòa\n"),
        ("vocab.json", {"zalo": 0, "hòa": 1}),
        ("vocab.json", ["Zalo", "hòa"]),
        ("tokenizer.json", {"version": "1.0", "model": {"vocab": {"Ġzalo": 0, "hòa": 1}}}),
        ("tokenizer.json", {"model": {"vocab": [["▁zalo", -1.5], ["▁hòa", -2.0]]}}),
        ("vocab.json", {"words": ["zalo", "hòa"]}),
    ],
)
def test_a_vocabulary_in_any_form(saved, name, content):
    assert UserWords.load(vocabulary=saved(name, content)).vocabulary == {"zalo", "hòa"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("vocab.txt", "zalo,0\nhòa,1\n", "must end in .csv"),
        ("vocab.json", {"a": 0, "b": 1, "[UNK]": 2}, "single letters"),
        ("vocab.json", {"tokens": ["zalo", "tiki"]}, "beside the first column"),
        ("vocab.json", {"0": "zalo", "1": "tiki"}, "beside the first column"),
        ("vocab.csv", "no,entry\n1,zalo\n2,tiki\n", "beside the first column"),
        ("vocab.csv", "zalo,tiki,momo\n", "beside the first column"),
        ("vocab.csv", "id,token\n1,\n2,\n", "does not start its lines with whole words"),
        ("vocab.json", {"vie": {"zalo": 0}}, "expected a JSON list"),
        ("vocab.json", '{"zalo": 0}\n{"hòa": 1}', "not one JSON value"),
        ("vocab.json", "[" * 100_000, "not one JSON value"),
        ("vocab.csv", "My words\ntoken,id\nzalo,0\n", "line 1: this stands above the header"),
        ("vocab.csv", 'zalo,0\n"hòa,1\ntiki,2\n', "line 2: not CSV"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_table_that_cannot_be_used_is_named(saved, name, content, message):
    with pytest.raises(NoivietError, match=f"{name}.*{message}"):
        UserWords.load(vocabulary=saved(name, content))


def test_a_second_column_of_readings_is_not_dropped(saved):
    assert UserWords.load(saved("a.csv", "word,reading,reading\nZalo,,da lô\n")).lexicon == {
        ("Zalo", "da lô")
    }
    with pytest.raises(NoivietError, match="line 2: expected a word and one column of readings"):
        UserWords.load(saved("a.csv", "word,reading,reading\nZalo,da lô,gia lô\n"))
