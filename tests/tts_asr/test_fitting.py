import json
import unicodedata
from random import Random

import pytest

from noiviet import NoivietError, noisy, profile, verify
from noiviet.schemas.pair import Pair
from noiviet.schemas.release import Release
from noiviet.tts_asr.fitting import fit
from noiviet.tts_asr.heard_lines import HeardLine
from noiviet.tts_asr.profiles import Fates, Profile
from noiviet.tts_asr.simulating import simulate, simulate_set
from noiviet.tts_asr.tallying import error_shares

WORDS = "tôi đi chợ mua cá về nhà nấu cơm cho mẹ ăn trưa nay trời mưa to lắm bạn ơi".split()  # noqa: SIM905
NUMBERS = ["hai", "ba", "trăm", "nghìn"]
ROWS = [("tôi mua hai con cá", "tôi mưa hai con"), ("hòa về nhà", "hòa về nhà")] * 60


def made_up_line(rng):
    """By a recognizer unlike the simulator: a Markov chain that never fails on half of the lines."""
    said = [rng.choice(NUMBERS if rng.random() < 0.15 else WORDS) for _ in range(rng.randint(8, 24))]
    heard, is_easy, is_wrong = [], rng.random() < 0.5, False
    for word in said:
        is_wrong = not is_easy and rng.random() < (0.4 if is_wrong else 0.12) * (
            0.3 if word in NUMBERS else 1
        )
        wrong = "chớ" if word == "chợ" else rng.choice(["thì", "là", "của"])
        heard += rng.choices([[wrong], [], ["ờ", word]], [5, 4, 1])[0] if is_wrong else [word]
    return HeardLine(said, heard)


def save(folder, text, name="heard.tsv"):
    (folder / name).write_bytes(text.encode())
    return folder / name


def table(rows, delimiter="\t"):
    return "".join(delimiter.join(row) + "\n" for row in rows)


def test_the_shares_are_counted_as_named():
    lines = [("tôi mua hai con cá", "tôi múa ba con"), ("về nhà", "về ờ nhà"), ("vâng", "vâng")]
    assert error_shares(HeardLine(said.split(), heard.split()) for said, heard in lines) == {
        "Substituted": 2 / 4,
        "Deleted": 1 / 4,
        "Inserted": 1 / 4,
        "Substitutions that are only a tone": 1 / 2,
        "Errors on number words": 1,
        "Errors on other words": 2 / 7,
        "An error right after an error": 1 / 3,
        "Lines with no error": 1 / 3,
    }


@pytest.mark.slow
def test_a_fitted_simulator_is_within_five_points_on_other_lines():
    rng = Random(0)
    seen, unseen = ([made_up_line(rng) for _ in range(2000)] for _ in range(2))
    fitted = fit(seen, "made-up", "a test")
    pairs = [Pair(" ".join(line.said), "", [0] * len(line.said), []) for line in unseen]
    for heard in (
        [simulate(it, rng, profile=fitted) for it in pairs],
        simulate_set(pairs, rng, None, fitted),
    ):
        lines = [HeardLine(line.said, it.spoken.split()) for line, it in zip(unseen, heard, strict=True)]
        assert error_shares(lines) == pytest.approx(error_shares(unseen), abs=0.05)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", table(ROWS)),
        ("a.tsv", "\ufeff" + unicodedata.normalize("NFD", table(ROWS).replace("\n", "\r\n\t\r\n\r\n"))),
        ("a.tsv", table([("Hypothesis", "Reference"), *(row[::-1] for row in ROWS)])),
        (
            "a.csv",
            table([("ref", "hyp"), *((f'"{a.title()}, ."', b.replace("òa", "oà")) for a, b in ROWS)], ","),
        ),
        ("a.jsonl", "".join(json.dumps({"text": a, "pred_text": b}) + "\n" for a, b in ROWS)),
    ],
    ids=["plain", "windows", "header", "punctuated", "nemo"],
)
def test_every_form_gives_the_same_counts(tmp_path, name, text):
    fitted = profile(save(tmp_path, text, name))
    assert (fitted.lines, fitted.left_out, fitted.wer) == (120, {}, 0.25)
    assert (fitted.all_words, fitted.number_words) == (Fates(480, 60, 60), Fates(60, 0, 0))
    assert fitted.confusions == {"mua": {"mưa": 60}}


def test_digits_and_empty_sides_are_left_out_and_rare_words_are_not_listed(tmp_path):
    others = [
        ("hai con", "2 con"),
        ("3 con", "ba con"),
        ("vâng", ""),
        ("vâng",),
        ("", "ờ"),
        ("bí mật", "bị mất"),
    ]
    fitted = profile(save(tmp_path, table([*ROWS, *others])), tmp_path / "mine.json")
    assert fitted.left_out == {"digits": 2, "no hypothesis": 2, "no reference": 1}
    assert Profile.open(tmp_path / "mine.json").to_json() == fitted.to_json()
    assert "mật" not in fitted.to_json()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs 100 lines of words; there are 0"),
        (table(ROWS[:9] + [("hai", "2")] * 200), "there are 9, and 200 with digits"),
        (table([("vâng", "vâng")] * 200), "errors in 30 places"),
        (table([("về nhà", "đi chợ")] * 200), "WER is 100%"),
        (table(ROWS, ","), "a header that names"),
        (table(("a", *row) for row in ROWS), "line 1: more than two columns"),
        (table([("id", "text"), *ROWS]), "no text in 'pred_text'"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_fitted_is_refused(tmp_path, text, message):
    with pytest.raises(NoivietError, match=message):
        profile(save(tmp_path, text))


def test_only_a_sound_profile_is_opened_or_replaced(tmp_path):
    pairs = save(tmp_path, table(ROWS))
    with pytest.raises(NoivietError, match="exists and is not a profile"):
        profile(pairs, pairs)
    edited = save(tmp_path, profile(pairs).to_json().replace('"mưa"', '"mưa to"'), "edited.json")
    for place, message in ((pairs, "is not a profile"), ("whisper", "conformer"), (edited, "impossible")):
        with pytest.raises(NoivietError, match=message):
            Profile.open(place)


@pytest.mark.slow
def test_a_noisy_set_follows_and_records_its_profile(release, tmp_path):
    profile(save(tmp_path, table(ROWS)), tmp_path / "mine.json", source="our calls")
    noisy(release, simulate=True, profile=tmp_path / "mine.json", limit=50)
    added = Release.open(release).manifest.noisy["simulated"]
    assert (added.profile.name, added.profile.source) == ("mine", "our calls")
    assert added.wer == pytest.approx(0.25, abs=0.002)
    assert "profile mine, which was fitted on our calls" in (release / "README.md").read_text("utf-8")
    assert verify(release).noisy == {"simulated": 50}
