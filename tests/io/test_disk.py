import os

import pytest

from noiviet.io.locations import Location


@pytest.mark.parametrize("is_copied", [False, True])
def test_a_file_is_on_the_disk_before_it_replaces_another(is_copied, tmp_path, monkeypatch):
    old, new, flushed = Location.of(tmp_path / "old"), Location.of(tmp_path / "new"), []
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append((os.pread(file, 9, 0), old.read_bytes())))
    old.write_text("old")
    new.write_text("new")
    if is_copied:
        new.copy_to(old)
    else:
        old.write_text("new")
    assert flushed == [(b"new", b"old")] and old.read_bytes() == b"new"
