import errno
import json
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
import soundfile

from noiviet import NoivietError, evaluate, noisy, verify
from noiviet.io.locations import Location
from noiviet.pipelines.noising.noisy import export_speech
from noiviet.schemas.release import Release
from noiviet.tts_asr.by_chunkformer import ChunkFormer
from noiviet.tts_asr.recognizing import Recognizer


@pytest.fixture(scope="module")
def rows(pristine):
    return next(pristine.batches("test")).to_pylist()


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def heard_rows(release, name):
    return pq.read_table(release / "noisy" / name).to_pylist()


@pytest.mark.slow
def test_edge_tts_into_chunkformer(server, release, rows, chunkformer, tmp_path):
    server.unspeakable = {rows[2]["spoken"]}
    added = noisy(
        release, limit=10, service=server.service(), recognizer=chunkformer, export_audio=tmp_path / "wav"
    )
    assert (added.name, added.summary.failures) == ("chunkformer", {"no_audio": [rows[2]["id"]]})
    assert Release.open(release).manifest.noisy == {"chunkformer": added.summary}
    assert verify(release).noisy == {"chunkformer": 9}
    for row, clean in zip(heard_rows(release, "chunkformer"), rows[:2] + rows[3:10], strict=True):
        assert (clean["spoken"], row["voice"], row["rate"]) in server.spoken
        assert (row["id"], row["written"], row["simulated"]) == (clean["id"], clean["written"], False)
        assert set(row["transcript"].split()) <= {"một", "hai", "ba", "mươi", "hòa", "và", "của"}
    for page in ("README.md", "report.html"):
        text = (release / page).read_text(encoding="utf-8")
        assert f"{added.summary.wer:.2%}" in text
        assert chunkformer.model not in text
    assert len(list((tmp_path / "wav").glob("*.wav"))) == 9


def test_the_card_will_give_the_terms_of_chunkformers_weights():
    assert "CC BY-NC 4.0" in Recognizer().terms
    assert not Recognizer("openai/whisper-tiny").terms


def test_exported_audio_has_nemo_and_lhotse_manifests(server, release, rows, tmp_path):
    before = snapshot(release)
    assert export_speech(release, tmp_path / "wav", limit=3, service=server.service()).clips == 3
    nemo, cuts = (
        map(json.loads, (tmp_path / "wav" / name).read_bytes().splitlines())
        for name in ("nemo.jsonl", "lhotse_cuts.jsonl")
    )
    for row, entry, cut in zip(rows[:3], nemo, cuts, strict=True):
        sound = soundfile.info(entry["audio_filepath"])
        assert (sound.samplerate, sound.duration) == (16_000, entry["duration"])
        assert entry["text"] == cut["supervisions"][0]["text"] == row["spoken"]
        assert (cut["id"], cut["recording"]["num_samples"]) == (row["id"], sound.frames)
    assert snapshot(release) == before


@pytest.mark.slow
def test_a_run_killed_half_way_repeats_no_finished_clip(server, release, rows, tmp_path):
    before = snapshot(release)
    server.script, server.always = ["speak"] * 10, "stall"
    options = ["--limit", "20", "--endpoint", server.url, "--cache", tmp_path / "cache", "--audio-only"]
    command = [
        sys.executable,
        "-m",
        "noiviet",
        "noisy",
        release,
        *options,
        "--export-audio",
        tmp_path / "wav",
    ]
    with subprocess.Popen(command) as process:
        while len(server.arrivals) < 12 and process.poll() is None:
            time.sleep(0.02)
        process.kill()
    assert (len(server.spoken), snapshot(release)) == (10, before)
    server.always = "speak"
    assert export_speech(release, tmp_path / "wav", limit=20, service=server.service(), workers=2).clips == 20
    assert sorted(request.text for request in server.spoken) == sorted(row["spoken"] for row in rows[:20])


@pytest.mark.slow
def test_an_interrupted_run_repeats_no_finished_recognition(server, release, chunkformer, monkeypatch):
    real, calls = ChunkFormer.__call__, []

    def interrupted_once(self, clips):
        calls.append(len(clips))
        if len(calls) == 3:
            raise KeyboardInterrupt
        return real(self, clips)

    chunkformer = replace(chunkformer, checkpoint_clips=2)
    monkeypatch.setattr(ChunkFormer, "__call__", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        noisy(release, limit=8, service=server.service(), recognizer=chunkformer)
    assert noisy(release, limit=8, service=server.service(), recognizer=chunkformer).summary.rows == 8
    assert (calls, len(server.spoken)) == ([2] * 5, 8)


@pytest.mark.slow
def test_a_refusing_service_leaves_the_release_as_it_was(server, release, chunkformer):
    before, server.always = snapshot(release), 403
    with pytest.raises(NoivietError, match="pip install -U edge-tts"):
        noisy(release, service=server.service(), recognizer=chunkformer)
    assert snapshot(release) == before


@pytest.mark.slow
def test_a_wrong_model_is_found_before_any_text_is_sent(server, release, tmp_path):
    (tmp_path / "chunkformer").mkdir()
    with pytest.raises(NoivietError, match="cannot load the recognizer"):
        noisy(release, service=server.service(), recognizer=Recognizer(str(tmp_path / "chunkformer")))
    assert not server.arrivals


@pytest.mark.parametrize("name", ["simulated", "second"])
@pytest.mark.parametrize("file", ["README.md", "report.html", "manifest.json"])
def test_a_full_disk_leaves_the_release_as_it_was(release, monkeypatch, name, file):
    noisy(release, simulate=True, limit=5)
    before, real = snapshot(release), Location.write_text

    def write_text(self, text):
        if self.name == file:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(self, text)

    monkeypatch.setattr(Location, "write_text", write_text)
    with pytest.raises(OSError, match="No space"):
        noisy(release, simulate=True, limit=6, name=name, overwrite=True)
    assert snapshot(release) == before


def test_a_release_holds_several_sets_and_none_is_replaced_unasked(release):
    noisy(release, simulate=True, limit=5)
    noisy(release, simulate=True, limit=6, name="more")
    with pytest.raises(NoivietError, match="already has a noisy set 'simulated'"):
        noisy(release, simulate=True)
    noisy(release, simulate=True, limit=7, overwrite=True)
    assert verify(release).noisy == {"simulated": 7, "more": 6}
    assert not list(release.glob("README-*"))


def test_an_edited_card_is_kept(release):
    edited = (release / "README.md").read_bytes() + b"\nCite us.\n"
    (release / "README.md").write_bytes(edited)
    noisy(release, simulate=True, limit=5)
    assert [file.read_bytes() for file in release.glob("README-*.md")] == [edited]


def test_own_transcripts_are_aligned_listed_and_scored(release, rows, tmp_path):
    texts = [rows[0]["spoken"].title() + ".", rows[1]["spoken"].split(" ", 1)[1], "<unk>"]
    lines = [f"{row['id']}\t{text}\n" for row, text in zip(rows, texts, strict=False)]
    (tmp_path / "heard.tsv").write_text("".join(lines), encoding="utf-8")
    summary = noisy(release, transcripts=tmp_path / "heard.tsv", limit=4).summary
    assert summary.failures == {"empty_transcript": [rows[2]["id"]], "no_transcript": [rows[3]["id"]]}
    assert summary.wer == 1 / len(rows[0]["tags"] + rows[1]["tags"])
    perfect, clipped = heard_rows(release, "transcripts")
    assert (perfect["tags"], perfect["spans"]) == (rows[0]["tags"], rows[0]["spans"])
    assert len(clipped["spans"]) == len(rows[1]["spans"])
    assert verify(release).noisy == {"transcripts": 2}
    assert evaluate(release, model="rules", noisy="transcripts").sentences == 2


def test_noise_makes_the_scores_worse(release):
    noisy(release, simulate=True, limit=50)
    clean, heard = (evaluate(release, model="rules", limit=50, noisy=name) for name in (None, "simulated"))
    assert heard.without_pnc.wer > clean.without_pnc.wer + 0.08


@pytest.mark.slow
def test_own_recordings_are_found_by_id_and_bad_ones_are_listed(release, rows, chunkformer, tmp_path):
    ids, sound = [row["id"] for row in rows], np.random.default_rng(0).uniform(-0.5, 0.5, (44_100, 2))
    (folder := tmp_path / "audio" / "day one").mkdir(parents=True)
    soundfile.write(folder / f"{ids[0]}.flac", sound, 44_100)
    soundfile.write(folder / f"{ids[1]}.wav", sound[:0], 16_000)
    (folder / f"{ids[2]}.mp3").write_text("not audio")
    summary = noisy(release, audio=folder.parent, recognizer=chunkformer, limit=4).summary
    assert summary.failures == {
        "empty_audio": [ids[1]],
        "unreadable_audio": [ids[2]],
        "no_recording": [ids[3]],
    }
    assert [(row["id"], row["voice"]) for row in heard_rows(release, "chunkformer")] == [(ids[0], None)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"wer": 0.1}, "wer option does not apply to synthesized speech"),
        ({"seed": 0}, "seed option does not apply"),
        ({"simulate": True, "audio": "a"}, "audio option does not apply to --simulate"),
        ({"simulate": True, "wer": 14.21}, "as in 0.1421 or 14.21%"),
        ({"simulate": True, "name": "../up"}, "cannot name a set"),
        ({"simulate": True, "limit": 0}, "at least 1"),
        ({"audio": "release", "workers": -3}, "workers must be at least 1"),
        ({"audio": "release"}, "no audio named after a test row"),
        ({"cache": "release/cache"}, "must be outside the release"),
        ({"export_audio": "."}, "has other files in it"),
    ],
)
def test_mistakes_are_refused_before_any_work(release, monkeypatch, options, message):
    monkeypatch.chdir(release.parent)
    before = snapshot(release)
    with pytest.raises(NoivietError, match=message):
        noisy(Path("release"), **options)
    assert snapshot(release) == before


def test_two_recordings_of_one_row_are_refused(release, rows, tmp_path):
    for path in ("a/other.wav", "b/other.wav", f"c/{rows[0]['id']}.wav", f"d/{rows[0]['id']}.wav"):
        Location.of(tmp_path / "audio" / path).write_bytes(b"")
    with pytest.raises(NoivietError, match=r"audio/c/\w+\.wav and .*audio/d/\w+\.wav"):
        noisy(
            release, audio=tmp_path / "audio", recognizer=Recognizer(str(tmp_path)), cache=tmp_path / "cache"
        )
