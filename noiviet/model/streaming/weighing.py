"""Weighs every way to cut some words into spans and write them, by the tagger's chances.

The tagger judges each word alone, so its likeliest tags may make a span that nothing can write. Here such a
span keeps only a little of its chance, and the cuts that can be written share the rest.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import exp

from noiviet.model.choosing.candidates import Candidates, Writing
from noiviet.model.streaming.heard_words import Word
from noiviet.normalizers.writing.phrases import Match
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Tag

AS_HEARD = 0.03  # the weight of leaving a span's words alone, beside writing them
LEAST_SPAN_CHANCE, LEAST_KIND_CHANCE = 1e-3, 0.02  # worth asking for candidates
LEAST_CHANCE = 1e-6  # of an O word, so that some cut always has a chance


def weigh(words: Sequence[Word], candidates: Candidates, kinds: Sequence[Kind]) -> list[Writing]:
    """Each writing, with its share of all the chance. Two that hold over half of it cannot overlap."""
    tags = [word.chances.tags[word.chances_row] for word in words if word.chances]
    steps = [(at, at + 1, max(chances[Tag.OUTSIDE], LEAST_CHANCE)) for at, chances in enumerate(tags)]
    found = []
    for start, end, chance in _spans(tags):
        offered = list(_if_a_span(words, start, end, candidates, kinds))
        found += [it._replace(chance=chance * it.chance) for it in offered]
        steps.append((start, end, chance * (AS_HEARD + sum(it.chance for it in offered))))
    steps.sort()
    up_to, on_from = [1.0] + [0.0] * len(words), [0.0] * len(words) + [1.0]
    for start, end, chance in steps:
        up_to[end] += up_to[start] * chance
    for start, end, chance in reversed(steps):
        on_from[start] += chance * on_from[end]
    return [
        it._replace(chance=up_to[it.match.start] * it.chance * on_from[it.match.end] / on_from[0])
        for it in found
    ]


def _spans(tags: Sequence[Sequence[float]]) -> Iterator[tuple[int, int, float]]:
    for start in range(len(tags)):
        chance = tags[start][Tag.BEGIN]
        for end in range(start + 1, len(tags) + 1):
            if chance < LEAST_SPAN_CHANCE:
                break
            goes_on = tags[end][Tag.INSIDE] if end < len(tags) else 0
            if chance * (1 - goes_on) >= LEAST_SPAN_CHANCE:
                yield start, end, chance
            chance *= goes_on


def _if_a_span(
    words: Sequence[Word], start: int, end: int, candidates: Candidates, kinds: Sequence[Kind]
) -> Iterator[Writing]:
    """Each text, with its likeliest kind. The span's last word judges, as it has heard them all."""
    last, keys = words[end - 1], tuple([word.key for word in words[start:end]])
    assert last.chances
    kind_chances = last.chances.kinds[last.chances_row]
    form_scores = last.chances.form_scores[last.chances_row]
    by_text: dict[str, list[tuple[float, Kind, float]]] = defaultdict(list)
    for label in (kind_chances >= LEAST_KIND_CHANCE).nonzero()[0].tolist():
        offered = candidates.of(keys, kinds[label])
        weights = [it.weight * exp(form_scores[it.form]) for it in offered]
        for candidate, weight in zip(offered, weights, strict=True):
            chance = float(kind_chances[label]) * weight / sum(weights)
            by_text[candidate.text].append((chance, kinds[label], candidate.weight))
    for text, ways in by_text.items():
        _, kind, mentions = max(ways)
        yield Writing(Match(start, end, text, kind), sum(chance for chance, *_ in ways), mentions)
