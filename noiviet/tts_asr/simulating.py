"""A recognizer's errors, drawn from its profile without sound. Needs neither Beam nor torch."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from noiviet.schemas.noisy import PAPER_WER
from noiviet.schemas.pair import Pair
from noiviet.scoring.alignment import distance
from noiviet.tts_asr.bursts import Garbler, Misheard, load
from noiviet.tts_asr.carrying import moved
from noiviet.tts_asr.habits import Habits
from noiviet.tts_asr.profiles import Profile, default_profile

HIGHEST_WER = 0.6  # past this, errors run together
LEAST_REDRAWS = 10_000

_habits = lru_cache(maxsize=8)(Habits)


def simulate(pair: Pair, rng: Random, wer: float | None = None, profile: Profile | None = None) -> Pair:
    """The pair as a recognizer might hear it, with about `wer` errors a word on average.

    That is by default the profile's own rate, and the paper's if no profile is given. Tags and spans follow
    by construction and no span is lost whole, so the result can be trained on.
    """
    heard = _mishear(pair, rng, rate(wer, profile), _habits(profile or default_profile()))
    return moved(pair, heard.words, heard.places) if heard else pair


def mishear(pair: Pair, rng: Random, wer: float | None = None, profile: Profile | None = None) -> Misheard:
    """The errors that `simulate` draws, with what became of each word. `carrying.moved` makes the pair."""
    heard = _mishear(pair, rng, rate(wer, profile), _habits(profile or default_profile()))
    return heard or Misheard(pair.spoken.split(), list(range(len(pair.tags))))


def simulate_set(
    pairs: Sequence[Pair], rng: Random, wer: float | None = None, profile: Profile | None = None
) -> list[Pair]:
    """Like `simulate`, but the set as a whole meets `wer`, and errors favour words that the set has."""
    spoken = [pair.spoken.split() for pair in pairs]
    wer, habits = rate(wer, profile), Habits(profile or default_profile(), set().union(*spoken))
    words, loads = sum(map(len, spoken)), list(map(load, pairs))
    per_load = wer * words / (sum(loads) or 1)

    def draw(row: int) -> Misheard | None:
        """Sentences with foreign words take more than their share."""
        return _mishear(pairs[row], rng, per_load * loads[row] / (len(spoken[row]) or 1), habits)

    def errors(row: int, heard: Misheard | None) -> int:
        """They are measured, because a dropped word near an added one may count once."""
        return distance(spoken[row], heard.words) if heard else 0

    drawn = list(map(draw, range(len(pairs))))
    owed = round(wer * words) - sum(map(errors, range(len(pairs)), drawn))
    for _ in range(LEAST_REDRAWS + 10 * len(pairs)):
        if not owed:
            break
        row = rng.randrange(len(pairs))
        again = draw(row)
        if abs(still_owed := owed + errors(row, drawn[row]) - errors(row, again)) < abs(owed):
            drawn[row], owed = again, still_owed
    return [moved(pair, it.words, it.places) if it else pair for pair, it in zip(pairs, drawn, strict=True)]


def rate(wer: float | None, profile: Profile | None) -> float:
    """The WER to aim at."""
    return wer if wer is not None else profile.wer if profile else PAPER_WER


def _mishear(pair: Pair, rng: Random, wer: float, habits: Habits) -> Misheard | None:
    """None if the sentence is heard rightly. Bursts come as a Poisson process, faster in a hard sentence."""
    spoken, evenness = pair.spoken.split(), habits.profile.evenness
    expected = habits.expected_bursts(spoken, wer) * rng.gammavariate(evenness, 1 / evenness)
    if (left := min(expected, len(spoken)) - rng.expovariate(1)) <= 0:
        return None
    garbler = Garbler(pair, spoken, habits, rng)
    while left > 0:
        garbler.add(habits.bursts.draw(rng))
        left -= rng.expovariate(1)
    return garbler.result()
