from noiviet.normalizers.foreign.english import dictionary_file, phones_of
from noiviet.normalizers.speaking import fingerprint


def test_the_english_dictionarys_content_is_in_the_fingerprint(tmp_path, monkeypatch):
    original, copy = fingerprint.grammar_fingerprint(), tmp_path / "copy.dict"
    monkeypatch.setattr(fingerprint, "dictionary_file", lambda: copy)
    copy.write_bytes(dictionary_file().read_bytes())
    assert fingerprint.grammar_fingerprint.__wrapped__() == original
    copy.write_bytes(copy.read_bytes().replace(b"\nhobbit HH AA1", b"\nhobbit HH OW1"))
    assert fingerprint.grammar_fingerprint.__wrapped__() != original


def test_the_dictionarys_stress_marks_and_comments_are_not_phones():
    assert phones_of("hobbit") == "HH AA B IH T"
    assert phones_of("aalborg") == "AO L B AO R G"  # its line ends in "# place, danish"
