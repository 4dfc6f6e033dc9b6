import json
import subprocess
import sys

import pytest

import noiviet
from noiviet.normalizers.user_words import UserWords


def run(*arguments, stdin=b""):
    done = subprocess.run(
        [sys.executable, "-m", "noiviet", "speak", *arguments], input=stdin, capture_output=True
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def user_words(tmp_path, lexicon="", vocabulary=""):
    (tmp_path / "lexicon.tsv").write_text(lexicon, encoding="utf-8")
    (tmp_path / "vocabulary.txt").write_text(vocabulary, encoding="utf-8")
    return UserWords.load(tmp_path / "lexicon.tsv", tmp_path / "vocabulary.txt")


def test_lines_keep_their_place_and_a_refusal_is_explained():
    status, out, err = run(stdin="\ufeffTăng 5%.\r\n\r\nChữ 漢 khó.\r\nHết. Có 2 câu".encode())
    assert (status, out) == (0, "tăng năm phần trăm\n\n\nhết có hai câu\n")
    assert err == "line 3: other_script (漢): It has letters of another script.\n"


def test_all_lists_each_spans_readings():
    _, out, _ = run("--all", stdin="Lúc 8h30.".encode())
    readings = ["tám giờ ba mươi phút", "tám giờ ba mươi", "tám rưỡi", "tám giờ rưỡi"]
    spans = [{"written": "8h30", "kind": "time", "readings": readings}]
    assert json.loads(out) == {"text": "lúc tám giờ ba mươi phút", "refusal": None, "spans": spans}


def test_another_encoding_gets_one_line():
    status, out, err = run(stdin="Tăng 5%.".encode("utf-16"))
    assert (status, out, err) == (1, "", "noiviet: <stdin> is not UTF-8 text; save it as UTF-8\n")


def test_speak_loads_neither_beam_nor_torch_nor_pandas():
    code = "import noiviet, sys; noiviet.speak('Có 5 xe Honda.', 1)"
    code += "; print({'apache_beam', 'torch', 'pandas'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_nothing_in_nothing_out():
    assert noiviet.speak([]) == []
    assert noiviet.speak(["", " ", "..."]) == ["", "", ""]
    assert noiviet.speak("Có 1.\n\nCó 2.") == "có một\n\ncó hai"


def test_a_users_lexicon_comes_first(tmp_path):
    words = user_words(tmp_path, lexicon="\ufeffFacebook\tphết búc\r\n\r\nxq7\tích quy|ích\r\n")
    assert noiviet.speak("Dùng Facebook và XQ7.", user_words=words) == "dùng phết búc và ích quy"
    assert noiviet.speak("Dùng Facebook.") == "dùng phây búc"


def test_a_recognizers_own_words_are_left_alone(tmp_path):
    words = user_words(tmp_path, vocabulary="facebook 17\nai 18\nkm 19\n")
    assert (
        noiviet.speak("Facebook dùng AI cách 2 km.", user_words=words)
        == "facebook dùng ây ai cách hai ki lô mét"
    )


@pytest.mark.parametrize(
    ("lexicon", "message"),
    [
        ("Zalo da lô", "line 1: expected one word, a tab"),
        ("\nZalo\tza lô", "line 2: 'za' is not a Vietnamese"),
    ],
)
def test_a_faulty_lexicon_names_its_line(tmp_path, lexicon, message):
    with pytest.raises(noiviet.NoivietError, match=message):
        user_words(tmp_path, lexicon=lexicon)
