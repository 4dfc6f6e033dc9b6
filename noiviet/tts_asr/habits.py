"""A profile's counts as chances: which words go wrong, and what is heard in their place."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

from noiviet.normalizers.text import lexicon, number_words
from noiviet.tts_asr.confusions import Likeness, confusions, likeness, rhyme
from noiviet.tts_asr.profiles import Fates, Profile

PRIOR_ERRORS = 3  # a word is taken to be like its class until it has had more errors than this

Item = TypeVar("Item")


class Lottery(Generic[Item]):
    """`Random.choices` for one item, at a fifth of its cost."""

    def __init__(self, weights: Mapping[Item, float]) -> None:
        self.items, self.limits = list(weights), list(accumulate(weights.values()))

    def draw(self, rng: Random) -> Item:
        return self.items[bisect(self.limits, rng.random() * self.limits[-1])]


class Habits:
    """Where a profile does not list the wrong word, those in `vocabulary` are favoured, or else its own."""

    def __init__(self, profile: Profile, vocabulary: Container[str] | None = None) -> None:
        self.profile, self.vocabulary = profile, vocabulary or profile.words
        self.bursts = Lottery({burst: burst.count for burst in profile.bursts})
        self.number_risk = _risk(profile, profile.number_words, 1)
        load = profile.all_words.said - (1 - self.number_risk) * profile.number_words.said
        self._bursts_per_error = sum(burst.count for burst in profile.bursts) / (profile.wer * load)
        fates = dict.fromkeys(number_words.EVERY, Fates()) | profile.words
        self.risks = {  # other words have 1
            word: _risk(profile, it, self.number_risk if word in number_words.EVERY else 1)
            for word, it in fates.items()
        }
        self.usual_drop_share = (profile.all_words.deleted + 1) / (profile.all_words.wrong + 2)
        self.drop_shares = {  # of a word's errors
            word: (it.deleted + PRIOR_ERRORS * self.usual_drop_share) / (it.wrong + PRIOR_ERRORS)
            for word, it in fates.items()
        }
        self._insertions = Lottery({**profile.insertions, "": profile.rare_insertions + 1})
        self._substitutes: dict[str, Lottery[str]] = {}
        self._by_rhyme: dict[str, dict[str, int]] = defaultdict(dict)
        for word, it in profile.words.items():
            self._by_rhyme[rhyme(word)][word] = it.said

    def expected_bursts(self, words: Sequence[str], wer: float) -> float:
        return wer * self._bursts_per_error * (len(words) - (1 - self.number_risk) * count_numbers(words))

    def inserted(self, neighbour: str, rng: Random) -> str:
        """A word that is often added, or else a false start."""
        return self._insertions.draw(rng) or self.substitute(neighbour, rng)

    def substitute(self, word: str, rng: Random) -> str:
        if word not in self._substitutes:
            self._substitutes[word] = Lottery(self._weights(word))
        return self._substitutes[word].draw(rng)

    def _weights(self, word: str) -> Mapping[str, float]:
        """Its listed confusions by their counts, and sound-alikes for the rest of its substitutions."""
        weights: dict[str, float] = defaultdict(float, self.profile.confusions.get(word, {}))
        rest = max(self.profile.words.get(word, Fates()).substituted - sum(weights.values()), 0.1)
        shares = Counter(self.profile.rare_confusions or [Likeness.ONE_SOUND])
        families = self._sound_alikes(word)
        for kind, count in shares.items():
            family = families.get(kind) or families.get(Likeness.MORE) or families.get(Likeness.ONE_SOUND)
            family = family or {it: 1 for it in sorted(lexicon.word_list("fillers")) if it != word}
            scale = rest * count / shares.total() / sum(family.values())
            for other, weight in family.items():
                weights[other] += scale * weight
        return weights

    def _sound_alikes(self, word: str) -> dict[str, dict[str, float]]:
        """By likeness. The least alike are the profile's words that rhyme."""
        families: dict[str, dict[str, float]] = defaultdict(dict)
        near = confusions(word)
        for other, weight in near.items():
            families[likeness(word, other)][other] = weight * (1 if other in self.vocabulary else 0.05)
        for other, count in self._by_rhyme[rhyme(word)].items():
            if likeness(word, other) == Likeness.MORE:
                families[Likeness.MORE][other] = count
        return families


def count_numbers(words: Sequence[str]) -> int:
    return len([*filter(number_words.EVERY.__contains__, words)])


def _risk(profile: Profile, word: Fates, prior: float) -> float:
    """How many times as often as the average word it goes wrong."""
    expected = word.said * profile.all_words.wrong / profile.all_words.said
    return (word.wrong + PRIOR_ERRORS) / (expected + PRIOR_ERRORS / prior)
