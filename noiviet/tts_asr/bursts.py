"""Putting bursts of errors into one sentence."""

from bisect import bisect
from dataclasses import dataclass
from itertools import accumulate, repeat
from operator import itemgetter
from random import Random

from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Pair, Tag
from noiviet.tts_asr.habits import Habits, count_numbers
from noiviet.tts_asr.profiles import Burst

# These are judgement, since transcripts do not say what kind a word is. Others have 1.
RISKS = {Kind.FOREIGN: 4.0, Kind.ABBREVIATION: 1.5, Kind.CODE: 1.5, Kind.ELECTRONIC: 3.0}
TRIES = 16  # to place a burst; each is less choosy than the last
TRIES_APART = 10  # after these, it may touch another


@dataclass(frozen=True, slots=True)
class Misheard:
    """A word that differs at its place was substituted. One at nobody's place was inserted."""

    words: list[str]
    places: list[int | None]  # of each spoken word in `words`, or None if it was dropped


def load(pair: Pair) -> float:
    """The sentence's length, with each word of a risky kind counted as several."""
    extra = ((RISKS.get(span.kind, 1) - 1) * (span.spoken_end - span.spoken_start) for span in pair.spans)
    return len(pair.tags) + sum(extra)


class Garbler:
    """One sentence while it takes errors. It never loses all its words, nor does a span."""

    def __init__(self, pair: Pair, spoken: list[str], habits: Habits, rng: Random) -> None:
        self.spoken, self.habits, self.rng = spoken, habits, rng
        risks = list(map(habits.risks.get, self.spoken, repeat(1.0)))
        for span in pair.spans:
            if span.kind in RISKS:
                words = span.spoken_end - span.spoken_start
                risks[span.spoken_start : span.spoken_end] = [RISKS[span.kind]] * words
        self.limits = list(accumulate(risks))
        self.tags, self.keeps_first = pair.tags, rng.random() < 0.5
        self.taken = 0  # a bit for each gap and each word, in turn
        self.shifts: list[tuple[int, str | None]] = []  # a word added before a position, or None to drop it
        self.heard = self.spoken.copy()

    def add(self, burst: Burst) -> None:
        """Does nothing if the sentence has no room for it."""
        random, limits = self.rng.random, self.limits
        length = burst.said if burst.said < len(limits) else len(limits)
        drops, last_start, bits = length - burst.heard, len(limits) - length, (2 << 2 * length) - 1
        for attempt in range(TRIES):
            start = bisect(limits, random() * limits[-1], 0, last_start)
            with_gaps = bits << 2 * start
            needed = with_gaps if attempt < TRIES_APART else with_gaps & with_gaps << 1 & with_gaps >> 1
            if self.taken & needed or random() > self._chance(start, length, drops) + (attempt / TRIES) ** 2:
                continue
            positions = range(start, start + length)
            spare = self._spare(positions) if drops > 0 else []
            if len(spare) >= drops:
                self.taken |= with_gaps
                self._garble(positions, drops, spare)
                return

    def result(self) -> Misheard:
        if not self.shifts:
            return Misheard(self.heard, list(range(len(self.heard))))
        words: list[str] = []
        places: list[int | None] = []
        for position, added in sorted(self.shifts, key=itemgetter(0)):
            unshifted = self.heard[len(places) : position]
            places += range(len(words), len(words) + len(unshifted))
            words += unshifted
            if added:
                words.append(added)
            else:
                places.append(None)
        rest = self.heard[len(places) :]
        return Misheard(words + rest, [*places, *range(len(words), len(words) + len(rest))])

    def _chance(self, start: int, length: int, drops: int) -> float:
        """A long burst seldom runs on into numbers, and a lone error suits its word."""
        habits = self.habits
        if length != 1:
            return habits.number_risk ** count_numbers(self.spoken[start + 1 : start + length])
        share = habits.drop_shares.get(self.spoken[start], habits.usual_drop_share)
        return share / habits.usual_drop_share if drops > 0 else (1 - share) / (1 - habits.usual_drop_share)

    def _spare(self, positions: range) -> list[int]:
        """Those of these words that may be dropped: all but one end of each span, or of a line with none."""
        tags = self.tags
        if not any(tags):
            return [at for at in positions if at != (0 if self.keeps_first else len(tags) - 1)]
        if self.keeps_first:
            return [at for at in positions if tags[at] != Tag.BEGIN]
        return [at for at in positions if not tags[at] or Tag.INSIDE in tags[at + 1 : at + 2]]

    def _garble(self, positions: range, drops: int, dropped: list[int]) -> None:
        habits, rng, spoken = self.habits, self.rng, self.spoken
        while len(dropped) > max(drops, 0):
            del dropped[int(rng.random() * len(dropped))]
        for at in positions:
            if at in dropped:
                self.shifts.append((at, None))
            else:
                self.heard[at] = habits.substitute(spoken[at], rng)
        if drops < 0:
            self.shifts += [
                (positions.start, habits.inserted(spoken[positions.start], rng)) for _ in range(-drops)
            ]
