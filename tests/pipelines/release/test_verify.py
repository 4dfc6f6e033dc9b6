import hashlib
import json
import subprocess
import sys
from random import Random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from noiviet import NoivietError, noisy, verify
from noiviet.pipelines.verifying import DamagedReleaseError
from noiviet.schemas import release as release_module
from noiviet.schemas.ids import ids_of

TRAIN, TEST = "data/train-00000-of-00001.parquet", "data/test-00000-of-00001.parquet"


def problems(release, **options):
    with pytest.raises(DamagedReleaseError) as raised:
        verify(release, **options)
    return [str(problem) for problem in raised.value.problems]


def rows_of(release, path):
    return pq.read_table(release / path).to_pylist()


def edit_manifest(release, edit):
    manifest = json.loads((release / "manifest.json").read_bytes())
    edit(manifest)
    (release / "manifest.json").write_text(json.dumps(manifest))


def rewrite(release, path, rows):
    """Mends the checksum too, so that only the rows can give the damage away."""
    file = release / path
    pq.write_table(pa.Table.from_pylist(rows, pq.read_schema(file)), file)

    def mend(manifest):
        lists = [*manifest["splits"].values(), *(it["shards"] for it in manifest["noisy"].values())]
        shard = next(
            shard for shards in [*lists, manifest["rejected"]] for shard in shards if shard["path"] == path
        )
        shard.update(bytes=file.stat().st_size, sha256=hashlib.sha256(file.read_bytes()).hexdigest())

    edit_manifest(release, mend)


def damage_row(release, opening, damage):
    """Damages the last train row that opens so, and returns its number."""
    rows = rows_of(release, TRAIN)
    number = max(n for n, row in enumerate(rows) if row["written"].startswith(opening))
    damage(rows[number])
    rewrite(release, TRAIN, rows)
    return number


def swap(column, old, new):
    def damage(row):
        assert old in row[column]
        row[column] = row[column].replace(old, new, 1)
        row["id"] = ids_of(pa.array([row["written"]]))[0].as_py()

    return damage


def span_of(row, kind):
    return next(span for span in row["spans"] if span["kind"] == kind)


def say(kind, word):
    """Replaces the first spoken word of a span."""

    def damage(row):
        words = row["spoken"].split()
        words[span_of(row, kind)["spoken_start"]] = word
        row["spoken"] = " ".join(words)

    return damage


def shift(kind, **changes):
    return lambda row: span_of(row, kind).update({k: span_of(row, kind)[k] + by for k, by in changes.items()})


def test_a_sound_release_passes(pristine):
    verified = verify(pristine)
    assert (verified.rows, verified.noisy) == (30, {})


ROW_DAMAGE = {
    "tag": ("Ngày", lambda row: row["tags"].__setitem__(2, 0), "wrong tag: word 2"),
    "tag out of range": ("Trời", lambda row: row["tags"].__setitem__(0, 7), "wrong tag: word 0"),
    "tag too few": ("Ngày", lambda row: row["tags"].pop(), "tags for"),
    "offset past the end": (
        "Ngày",
        lambda row: row["spans"][-1].update(written_end=99),
        "not within written",
    ),
    "negative offset": ("Ngày", lambda row: row["spans"][0].update(spoken_start=-1), "not within spoken"),
    "overlap": ("Ngày", shift("date", spoken_start=-1), "starts before the span before it ends"),
    "spans out of order": ("Ngày", lambda row: row["spans"].reverse(), "starts before the span before"),
    "empty span": ("Ngày", shift("date", written_end=-1), "has no written words"),
    "span slid along": ("Người", shift("cardinal", written_start=1, written_end=1), "bad offset"),
    "word added at the end": ("Trời", swap("written", "mù.", "mù. nữa"), "after the last span"),
    "unknown kind": ("Ngày", lambda row: row["spans"][1].update(kind="when"), "kind is unknown"),
    "changed word": ("Trời", swap("spoken", "sớm", "mai"), "'sớm' is spoken as 'mai'"),
    "plain span that differs": ("Trời", swap("spoken", "trời", "đất"), "is not one word that differs"),
    "plain span of another kind": (
        "Trời",
        lambda row: row["spans"][0].update(kind="foreign"),
        "so it is plain",
    ),
    "needless span": ("Trời", swap("written", "Trời", "trời"), "same on both sides"),
    "capital": ("Trời", swap("spoken", "sớm", "Sớm"), "not lower-case letters"),
    "digit": ("Người", say("cardinal", "2"), "not lower-case letters"),
    "two spaces": ("Trời", swap("written", " ", "  "), "single spaces"),
    "no-break space": ("Trời", swap("written", " ", "\xa0"), "single spaces"),
    "decomposed": ("Trời", swap("written", "ờ", "ơ\u0300"), "NFC"),
    "tone style": ("Người", say("foreign", "hoà"), "tone mark"),
    "quote": ("Người", swap("written", "Facebook", '"Facebook"'), "has a mark"),
    "colon": ("Ngày", swap("written", "2/9,", "2/9:"), "has a mark"),
    "two marks": ("Trời", swap("written", "mù.", "mù?."), "has a mark"),
    "wrong number": ("Người", say("cardinal", "ba"), "does not parse back"),
    "wrong digit": ("Ngày", swap("written", "1,5", "1,05"), "does not parse back"),
    "wrong Roman numeral": ("Đại", swap("written", "XII", "XIII"), "does not parse back"),
    "illegal syllable": ("Người", say("foreign", "face"), "not a Vietnamese syllable"),
    "id": ("Trời", lambda row: row.update(id="0" * 16), "the id is not"),
    "null": ("Trời", lambda row: row.update(spoken=None), "spoken has a null"),
    "null offset": ("Trời", lambda row: row["spans"][1].update(spoken_end=None), "spans has a null"),
    "null source": ("Trời", lambda row: row.update(source=None), "source has a null"),
}


@pytest.mark.parametrize(("opening", "damage", "message"), ROW_DAMAGE.values(), ids=ROW_DAMAGE)
def test_damage_to_a_row_is_named_with_its_shard_and_row(release, opening, damage, message):
    number = damage_row(release, opening, damage)
    first, *others = problems(release)
    assert first.startswith(f"{TRAIN}, row {number}: ")
    assert message in first
    assert all("hash order" in other or "two splits" in other for other in others)  # if its letters changed


def test_any_change_to_a_tag_or_an_offset_is_found_in_its_row(pristine, release):
    rng = Random(0)
    for _ in range(40):
        rows = rows_of(pristine, TRAIN)
        damaged = sorted(rng.sample(range(len(rows)), 3))
        for row in (rows[number] for number in damaged):
            if rng.random() < 0.3:
                at = rng.randrange(len(row["tags"]))
                row["tags"][at] = (row["tags"][at] + rng.choice([1, 2])) % 3
            else:
                field = rng.choice(["spoken_start", "spoken_end", "written_start", "written_end"])
                rng.choice(row["spans"])[field] += rng.choice([-40, -2, -1, 1, 2, 40])
        rewrite(release, TRAIN, rows)
        assert sorted(int(problem.split("row ")[1].split(":")[0]) for problem in problems(release)) == damaged


def test_rows_are_numbered_across_batches(release, monkeypatch):
    monkeypatch.setattr(release_module, "BATCH_ROWS", 2)
    monkeypatch.setattr("noiviet.pipelines.verifying.damaged_shards.BATCHES_AT_ONCE", 2)
    number = damage_row(release, "", lambda row: row["tags"].pop())
    assert [problem.partition(":")[0] for problem in problems(release)] == [f"{TRAIN}, row {number}"]


def test_the_users_own_words_need_not_be_syllables(release):
    damage_row(release, "Người", say("foreign", "face"))
    edit_manifest(release, lambda manifest: manifest["settings"].update(user_words="abc"))
    assert verify(release).rows == 30


@pytest.mark.parametrize("place", [4, 15])
def test_a_duplicate_names_both_rows(release, place):
    rows = rows_of(release, TRAIN)
    rows[place] = rows[3]
    rewrite(release, TRAIN, rows)
    assert problems(release)[0] == f"{TRAIN}, row {place}: a duplicate of {TRAIN}, row 3"


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.slow
def test_a_sentence_in_two_splits_names_both_rows(release, workers):
    rows = rows_of(release, TRAIN)
    rows[0] = rows_of(release, TEST)[2]
    rewrite(release, TRAIN, rows)
    expected = f"{TRAIN}, row 0: a sentence in two splits: it is also in {TEST}, row 2"
    assert expected in problems(release, workers=workers)


def with_last_mark(row, mark):
    written = row["written"][:-1] + mark
    return row | {"written": written, "id": ids_of(pa.array([written]))[0].as_py()}


def test_a_group_in_two_splits(release):
    rows = rows_of(release, TRAIN)
    rows[0] = with_last_mark(rows_of(release, TEST)[2], "!")
    rewrite(release, TRAIN, rows)
    assert f"{TRAIN}, row 0: a sentence in two splits: it has the same key as {TEST}, row 2" in problems(
        release
    )


def test_a_group_over_the_limit(release):
    rows = rows_of(release, TRAIN)
    rows[5:8] = [with_last_mark(rows[4], mark) for mark in "!?,"]
    rewrite(release, TRAIN, rows)
    assert problems(release) == [f"{TRAIN}, row 7: more than 3 rows have the same letters as {TRAIN}, row 4"]


def test_rows_out_of_hash_order(release):
    rows = rows_of(release, TRAIN)
    rows[5], rows[6] = rows[6], rows[5]
    rewrite(release, TRAIN, rows)
    assert problems(release) == [f"{TRAIN}, row 6: out of hash order: it belongs before row 5"]


def test_a_changed_shard_is_still_searched_for_the_row(release):
    table = pq.read_table(release / TRAIN)
    rows = table.to_pylist()
    rows[9]["tags"][0] = 0
    pq.write_table(pa.Table.from_pylist(rows), release / TRAIN)  # with the types that a casual script gives
    changed, retyped, tag = problems(release)
    assert changed.startswith(f"{TRAIN}: the shard was changed")
    assert "the column tags is not of type" in retyped
    assert tag.startswith(f"{TRAIN}, row 9: wrong tag")


FILE_DAMAGE = {
    "missing shard": (TEST, lambda file: file.unlink(), "is missing"),
    "truncated shard": (TEST, lambda file: file.write_bytes(file.read_bytes()[:-20]), "was changed"),
    "empty shard": (TEST, lambda file: file.write_bytes(b""), "was changed"),
    "unlisted shard": ("data/train-extra.parquet", lambda file: file.write_bytes(b""), "does not list"),
    "missing report": ("report.html", lambda file: file.unlink(), "is missing"),
    "missing card": ("README.md", lambda file: file.unlink(), "is missing"),
    "card without configs": ("README.md", lambda file: file.write_text("# Pairs\n"), "does not declare"),
    "card that mixes splits": (
        "README.md",
        lambda file: file.write_bytes(file.read_bytes().replace(b"data/test-*", b"data/t*")),
        "does not give test its own shards",
    ),
}


@pytest.mark.parametrize(("path", "damage", "message"), FILE_DAMAGE.values(), ids=FILE_DAMAGE)
def test_damage_to_a_file_is_named(release, path, damage, message):
    damage(release / path)
    first = problems(release)[0]
    assert first.startswith(f"{path}: ")
    assert message in first


def test_no_flipped_byte_gives_a_traceback(release):
    data, rng = (release / TEST).read_bytes(), Random(0)
    for at in rng.sample(range(len(data)), 60):
        (release / TEST).write_bytes(data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :])
        assert problems(release)[0].startswith(f"{TEST}: the shard was changed")


def test_a_card_saved_on_windows_with_more_text_passes(release):
    text = (release / "README.md").read_text(encoding="utf-8") + "\n---\n\nOur notes: [\n"
    (release / "README.md").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert verify(release).rows == 30


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda manifest: manifest["counts"].update(duplicate=9), "the counts add up to"),
        (lambda manifest: manifest["counts"]["rejected"].update(too_long=1), "refused as 'too_long'"),
        (lambda manifest: manifest["settings"]["sizes"].update(test=7), "test has 6 rows, and 7 were asked"),
        (lambda manifest: manifest["splits"]["test"][0].update(rows=5), "the manifest says 5"),
        (lambda manifest: manifest["splits"].pop("validation"), "the splits should be"),
        (lambda manifest: manifest.update(inputs=[]), "the inputs"),
    ],
)
def test_a_manifest_that_is_untrue(release, edit, message):
    edit_manifest(release, edit)
    assert any(message in problem for problem in problems(release))


@pytest.mark.parametrize("name", ["manifest.json", "README.md"])
@pytest.mark.parametrize(
    "text", ["[" * 100_000, '{"format_version": %s}' % ("9" * 5000)], ids=["deep", "long"]
)
@pytest.mark.slow
def test_a_page_that_cannot_be_parsed_is_named(release, name, text):
    (release / name).write_text(text)
    with pytest.raises(NoivietError, match=name):
        verify(release)


def test_without_a_manifest_there_is_no_release(release):
    (release / "manifest.json").unlink()
    with pytest.raises(NoivietError, match="is not a release"):
        verify(release)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda row: row["tags"].__setitem__(0, 2), "wrong tag"),
        (lambda row: row.update(transcript=row["transcript"].title()), "not lower-case"),
        (lambda row: row.update(id="0" * 16), "the id is not"),
        (lambda row: row.update(written=row["written"][:-1] + "!"), "written is not the test row's"),
        (lambda row: row["spans"][0].update(kind="money"), "the spans are not the test row's"),
        (lambda row: row.update(simulated=False), "simulated"),
    ],
)
def test_damage_to_a_noisy_row_is_named(release, damage, message):
    path = noisy(release, simulate=True).summary.shards[0].path
    assert verify(release).noisy == {"simulated": 6}
    rows = rows_of(release, path)
    damage(rows[3])
    rewrite(release, path, rows)
    [problem] = problems(release)
    assert problem.startswith(f"{path}, row 3: ")
    assert message in problem


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"wer": 0.01}, "at a WER of"), ({"failures": {"no_audio": ["ab"]}, "rows": 5}, "failures")],
)
def test_a_noisy_sets_figures_are_checked(release, changes, message):
    noisy(release, simulate=True)
    edit_manifest(release, lambda manifest: manifest["noisy"]["simulated"].update(changes))
    assert message in problems(release)[0]


@pytest.mark.slow
def test_the_command_prints_problems_and_fails(release):
    command = [sys.executable, "-m", "noiviet", "verify", release]
    assert "is sound: 30 rows" in subprocess.run(command, capture_output=True, text=True, check=True).stdout
    number = damage_row(release, "Ngày", lambda row: row["tags"].__setitem__(0, 0))
    failed = subprocess.run(command, capture_output=True, text=True)
    assert failed.returncode == 1
    assert failed.stdout.startswith(f"{TRAIN}, row {number}: wrong tag")
    assert failed.stderr.count("\n") == 1
