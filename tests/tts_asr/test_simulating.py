import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from noiviet.normalizers.text.syllables import is_syllable
from noiviet.schemas.kinds import Kind
from noiviet.scoring.alignment import distance, edits
from noiviet.tts_asr.carrying import moved
from noiviet.tts_asr.confusions import confusions
from noiviet.tts_asr.profiles import BUNDLED, Profile
from noiviet.tts_asr.simulating import HIGHEST_WER, mishear, simulate, simulate_set


def wer(pairs, heard):
    errors = sum(distance(a.spoken.split(), b.spoken.split()) for a, b in zip(pairs, heard, strict=True))
    return errors / sum(len(pair.tags) for pair in pairs)


@pytest.mark.parametrize(
    ("word", "heard"),
    [
        ("dành", "giành"), ("giá", "rá"), ("sâu", "xâu"), ("trong", "chong"), ("làm", "nàm"),
        ("bàn", "bàng"), ("mắt", "mắc"), ("nghỉ", "nghĩ"), ("hòa", "hoa"), ("hoàn", "hoàng"),
    ],
)  # fmt: skip
def test_tones_and_regional_mergers_are_confused_both_ways(word, heard):
    assert heard in confusions(word)
    assert word in confusions(heard)


@pytest.mark.parametrize("rate", [0, 0.03, 0.1421, 0.35, HIGHEST_WER])
@pytest.mark.parametrize("rows", [8, 300])
def test_a_set_lands_within_half_a_point(pairs, rate, rows):
    for seed in range(5):
        heard = simulate_set(pairs[:rows], Random(seed), rate)
        assert wer(pairs[:rows], heard) == pytest.approx(rate, abs=0.005)


def test_single_pairs_average_the_rate_and_stay_fit_to_train_on(pairs):
    rng, many = Random(0), pairs * 10
    heard = [simulate(pair, rng) for pair in many]
    assert wer(many, heard) == pytest.approx(0.1421, abs=0.01)
    for pair, noisy in zip(many, heard, strict=True):
        words, tags = noisy.spoken.split(), [0] * len(noisy.tags)
        assert all(map(is_syllable, set(words) - set(pair.spoken.split())))
        for old, span in zip(pair.spans, noisy.spans, strict=True):
            assert pair.sides(old)[1] == noisy.sides(span)[1]
            tags[span.spoken_start : span.spoken_end] = [1] + [2] * (span.spoken_end - span.spoken_start - 1)
        assert noisy.tags == tags
        assert len(tags) == len(words)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_profile_keeps_its_own_rate_or_is_scaled(pairs, name):
    profile = Profile.open(name)
    for asked, met in ((None, profile.wer), (0.01, 0.01), (HIGHEST_WER, HIGHEST_WER)):
        heard = simulate_set(pairs[:40], Random(0), asked, profile)
        assert wer(pairs[:40], heard) == pytest.approx(met, abs=0.002)
        assert all(span.spoken_start < span.spoken_end for pair in heard for span in pair.spans)


def test_the_places_tell_what_became_of_each_word(pairs):
    for seed, pair in enumerate(pairs):
        heard = mishear(pair, Random(seed), 0.3)
        assert moved(pair, heard.words, heard.places) == simulate(pair, Random(seed), 0.3)
        left = [place for place in heard.places if place is not None]
        assert left == sorted(set(left))
        said = dict(zip(heard.places, pair.spoken.split(), strict=True))
        wrong = sum(said.get(place) != word for place, word in enumerate(heard.words))
        errors = distance(pair.spoken.split(), heard.words)
        assert errors <= wrong + heard.places.count(None) <= 2 * errors


def test_errors_are_of_every_type_and_commoner_in_foreign_words(pairs):
    operations, wrong, seen = Counter(), Counter(), Counter()
    for pair, noisy in zip(pairs * 3, simulate_set(pairs * 3, Random(0)), strict=True):
        foreign = {
            at for s in pair.spans if s.kind == Kind.FOREIGN for at in range(s.spoken_start, s.spoken_end)
        }
        seen.update(at in foreign for at in range(len(pair.tags)))
        for edit in edits(pair.spoken.split(), noisy.spoken.split()):
            operations[edit.operation] += 1
            wrong[edit.reference in foreign] += 1
    assert operations["replace"] > operations["delete"] > 50 < operations["insert"]
    assert wrong[True] / seen[True] > 2 * wrong[False] / seen[False]


@pytest.mark.slow
def test_the_command_is_reproducible_and_needs_no_beam_torch_or_speech_library(release):
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['apache_beam', 'torch', 'edge_tts', 'soundfile']));"
        "from noiviet.cli.main import main; main()"
    )
    for name in ("a", "b"):
        command = [
            sys.executable,
            "-c",
            script,
            "noisy",
            release,
            "--simulate",
            "--wer",
            "20%",
            "--name",
            name,
        ]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert "(SIMULATED): 300 rows, WER 20.0" in printed or "WER 19.9" in printed
    assert len({file.read_bytes() for file in release.glob("noisy/*/*.parquet")}) == 1
