"""Vietnamese recognizer errors, made up without sound. Needs neither Beam nor torch."""

from collections.abc import Container, Sequence
from random import Random

from noiviet.schemas.kinds import Kind
from noiviet.schemas.noisy import PAPER_WER
from noiviet.schemas.pair import Pair
from noiviet.scoring.alignment import distance
from noiviet.tts_asr.carrying import moved
from noiviet.tts_asr.confusions import confusions

HIGHEST_WER = 0.6  # past this, errors run together
# These are judgement, not measurements of any recognizer.
DROPPED, ADDED = 0.15, 0.1  # shares of the errors; the rest are wrong syllables
RISKS = {Kind.FOREIGN: 4.0, Kind.ABBREVIATION: 1.5, Kind.CODE: 1.5, Kind.ELECTRONIC: 3.0}  # others have 1
EVENNESS = 3.0  # the shape of the gamma distribution that makes some sentences harder than others
FILLERS = ("à", "ờ", "thì", "là", "và", "có", "của", "cái", "ở", "đã", "các", "một")
LAST_ATTEMPTS = 10_000
DRAWS = 4  # in search of a confusion that is a real word


def simulate(pair: Pair, rng: Random, wer: float = PAPER_WER) -> Pair:
    """The pair as a recognizer might hear it, with about `wer` errors a word on average.

    Tags and spans follow by construction and no span is lost whole, so the result can be trained on.
    """
    expected = wer * len(pair.tags) * _hardness(rng)
    return _mishear(pair, _risks(pair), int(expected + rng.random()), rng, ())


def simulate_set(pairs: Sequence[Pair], rng: Random, wer: float = PAPER_WER) -> list[Pair]:
    """Like `simulate`, but the set as a whole meets `wer`, and errors favour words that the set has."""
    spoken = [pair.spoken.split() for pair in pairs]
    vocabulary = set().union(*spoken)
    risks = [_risks(pair) for pair in pairs]
    loads = [sum(risk) * _hardness(rng) for risk in risks]
    owed, load_left = round(wer * sum(map(len, spoken))), sum(loads)

    def attempt(row: int, errors: int) -> tuple[Pair, int]:
        """The errors are measured, because a dropped word beside an added one counts once."""
        pair = _mishear(pairs[row], risks[row], errors, rng, vocabulary)
        return pair, distance(spoken[row], pair.spoken.split())

    heard, made = list(pairs), [0] * len(pairs)
    for row, load in enumerate(loads):
        heard[row], made[row] = attempt(row, round(owed * load / load_left))
        owed, load_left = owed - made[row], load_left - load
    for _ in range(LAST_ATTEMPTS):  # the last rows could not take all that was owed
        if not owed:
            break
        row = rng.randrange(len(pairs))
        pair, remade = attempt(row, made[row] + max(-2, min(owed, 2)))
        if abs(still_owed := owed + made[row] - remade) < abs(owed):
            heard[row], made[row], owed = pair, remade, still_owed
    return heard


def _hardness(rng: Random) -> float:
    return rng.gammavariate(EVENNESS, 1 / EVENNESS)


def _risks(pair: Pair) -> list[float]:
    risks = [1.0] * len(pair.tags)
    for span in pair.spans:
        if span.kind in RISKS:
            words = span.spoken_end - span.spoken_start
            risks[span.spoken_start : span.spoken_end] = [RISKS[span.kind]] * words
    return risks


def _mishear(pair: Pair, risks: list[float], errors: int, rng: Random, vocabulary: Container[str]) -> Pair:
    if errors <= 0:
        return pair
    wrong: set[int] = set()
    while wanted := min(errors, len(risks)) - len(wrong):
        wrong.update(rng.choices(range(len(risks)), risks, k=wanted))
    # One word of each span is never dropped.
    kept = {s.spoken_end - 1 if s.spoken_start in wrong else s.spoken_start for s in pair.spans} or {0}
    heard: list[str] = []
    places: list[int | None] = []
    for position, word in enumerate(pair.spoken.split()):
        if position in wrong:
            chance = rng.random()
            if chance < DROPPED and position not in kept:
                places.append(None)
                continue
            if chance > 1 - ADDED:
                heard.append(rng.choice(FILLERS) if rng.random() < 0.5 else _confused(word, rng, vocabulary))
            else:
                word = _confused(word, rng, vocabulary)
        places.append(len(heard))
        heard.append(word)
    return moved(pair, heard, places)


def _confused(word: str, rng: Random, vocabulary: Container[str]) -> str:
    near = confusions(word)
    if not near.syllables:
        return rng.choice(FILLERS)
    drawn = rng.choices(near.syllables, cum_weights=near.cumulative_weights, k=DRAWS)
    return next((syllable for syllable in drawn if syllable in vocabulary), drawn[0])
