import asyncio
from collections import Counter
from itertools import pairwise

import pytest

from noiviet import NoivietError
from noiviet.io.locations import Location
from noiviet.tts_asr import audio, synthesizing
from noiviet.tts_asr.synthesizing import Synthesizer
from noiviet.tts_asr.voices import RATES, VOICES, Utterance, Voice

pytestmark = pytest.mark.slow

UTTERANCES = [Utterance(f"{n:016x}", "câu " + "dài " * n + "này") for n in range(30)]
FAULTS = [403, 429, 503, "silence", "hang up", "short", "noise", "garbage", "stall", "stop between words"]
REASONS = ["http_403", "http_429", "http_503", "no_audio", "truncated_audio", "truncated_audio"]
REASONS += ["unreadable_audio", "unexpected_response", "timeout", "truncated_audio"]


@pytest.fixture
def speak(server, tmp_path):
    def speak(utterances, **settings):
        speak.synthesizer = Synthesizer(server.service(**settings), Location.of(tmp_path / "clips"))
        return speak.synthesizer.speak(utterances, lambda share: None)

    return speak


def test_voices_and_rates_are_spread_evenly_by_id():
    counts = Counter(Voice.of(f"{n:016x}") for n in range(2000))
    assert set(counts) == {Voice(name, rate) for name in VOICES for rate in RATES}
    assert min(counts.values()) > 160


def test_each_sentence_is_spoken_once_in_its_own_voice_and_then_comes_from_the_cache(server, speak):
    assert speak(UTTERANCES[:20]) == speak(UTTERANCES) == speak(UTTERANCES) == {}
    assert sorted(server.spoken) == sorted((u.text, u.voice.name, u.voice.rate) for u in UTTERANCES)
    clip = speak.synthesizer.clip(UTTERANCES[0]).read_bytes()
    assert audio.seconds(audio.decode(clip)) == pytest.approx(0.54, abs=0.06)


def test_the_cache_tells_texts_voices_and_servers_apart(server, tmp_path):
    here, there = (
        Synthesizer(server.service(endpoint=url), Location.of(tmp_path)) for url in (server.url, None)
    )
    clips = {here.clip(Utterance(u.id, "chào")) for u in UTTERANCES}
    assert len(clips) == len({u.voice for u in UTTERANCES})
    assert not clips & {here.clip(UTTERANCES[0]), there.clip(Utterance(UTTERANCES[0].id, "chào"))}


@pytest.mark.parametrize("connections", [1, 3])
def test_the_limit_on_connections_holds(server, speak, connections):
    speak(UTTERANCES, connections=connections)
    assert server.most_open == connections


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_is_retried_and_only_the_whole_clip_is_kept(server, speak, fault):
    server.script = [fault, fault]
    assert speak(UTTERANCES[:1], timeout=0.5 if fault == "stall" else 30) == {}
    assert len(server.arrivals) == 3
    assert speak.synthesizer.clip(UTTERANCES[0]).read_bytes() == server.voice(server.spoken[0])


@pytest.mark.parametrize(("fault", "reason"), list(zip(FAULTS, REASONS, strict=True)))
def test_a_service_that_keeps_failing_stops_the_job_early_with_advice(server, speak, tmp_path, fault, reason):
    server.always = fault
    with pytest.raises(NoivietError, match=rf"keeps failing \({reason}\): \w+.* 0 of 30 clips"):
        speak(UTTERANCES, connections=1, attempts=2, timeout=0.05 if fault == "stall" else 30)
    assert len(server.arrivals) <= 8  # the client itself repeats a request that got 403
    assert not list(tmp_path.rglob("*.mp3"))


def test_waits_grow(server, speak):
    server.script = [503] * 3
    speak(UTTERANCES[:1], attempts=4, first_wait=0.03)
    waits = [later - earlier for earlier, later in pairwise(server.arrivals)]
    assert all(wait >= least for wait, least in zip(waits, [0.03, 0.06, 0.12], strict=True))


def test_a_sentence_that_cannot_be_spoken_is_listed_and_never_blocks_a_later_run(server, speak):
    server.unspeakable = {u.text for u in UTTERANCES[:6]}
    for _ in range(2):
        assert speak(UTTERANCES, attempts=1) == {u.id: "no_audio" for u in UTTERANCES[:6]}


def test_an_outage_that_ends_fails_no_sentence(server, speak):
    server.script = [503] * 4
    assert speak(UTTERANCES[:2], connections=1) == {}


def test_a_service_that_fails_most_sentences_stops_the_job(server, speak, monkeypatch):
    monkeypatch.setattr(synthesizing, "TOLERATED_FAILURES", 3)
    server.unspeakable = {u.text for u in UTTERANCES}
    with pytest.raises(NoivietError, match="no_audio"):
        speak(UTTERANCES, attempts=1)


def test_it_works_inside_a_notebooks_event_loop(speak):
    async def cell():
        return speak(UTTERANCES[:2])

    assert asyncio.run(cell()) == {}
    assert speak.synthesizer.clip(UTTERANCES[1]).exists()
