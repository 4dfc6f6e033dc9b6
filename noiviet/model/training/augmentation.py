"""Pairs as a recognizer gives them: hesitant, misheard, partly spelled, cut short and run together."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from noiviet.model.choosing.names import NAME_KINDS
from noiviet.model.recipes import Recipe
from noiviet.normalizers.speaking.disfluencies import add_disfluencies
from noiviet.schemas.kinds import MARKS, SENTENCE_ENDS, Kind
from noiviet.schemas.pair import Pair, Span, Tag
from noiviet.tts_asr.profiles import Profile
from noiviet.tts_asr.simulating import mishear

MAX_JOINED_WORDS = 120
FIGURE_SPELLING = 0.25  # recognizers that spell names mostly leave numbers in words
PLACES_TO_CUT = ("start", "end", "both")


class _Item(NamedTuple):
    """A span, or one word that no span holds."""

    spoken: list[str]
    written: str
    kind: Kind


def as_recognized(pair: Pair, recipe: Recipe, noise: float, profile: Profile | None, random: Random) -> Pair:
    if random.random() < recipe.disfluency:
        pair = add_disfluencies(pair, random)
    if random.random() < recipe.spelling:
        pair = partly_spelled(pair, random)
    if random.random() < noise:
        pair = misheard(pair, random, profile)
    return fragment(pair, random) if random.random() < recipe.fragments else pair


def partly_spelled(pair: Pair, random: Random) -> Pair:
    """`phây búc` as `facebook`, and perhaps `hai mươi` as `20`."""
    has_figures, items = random.random() < FIGURE_SPELLING, []
    for item in _items(pair):
        if item.kind in NAME_KINDS or (has_figures and item.kind is not Kind.PLAIN):
            items += [
                _Item([word.lower().rstrip(MARKS) or word], word, item.kind) for word in item.written.split()
            ]
        else:
            items.append(item)
    return _pair(items)


def misheard(pair: Pair, random: Random, profile: Profile | None = None) -> Pair:
    """With a recognizer's errors. A wrong word outside a span stays as heard, with its case and mark."""
    heard = mishear(pair, random, profile=profile)
    items: list[_Item] = []
    said = done = 0
    for item in _items(pair):
        places = [place for place in heard.places[said : said + len(item.spoken)] if place is not None]
        said += len(item.spoken)
        if places:
            items += map(_ordinary, heard.words[done : places[0]])
            words, done = heard.words[places[0] : places[-1] + 1], places[-1] + 1
            items.append(item._replace(spoken=words) if item.kind is not Kind.PLAIN else _like(item, words))
    return _pair([*items, *map(_ordinary, heard.words[done:])]) if items else pair


def fragment(pair: Pair, random: Random) -> Pair:
    """A recognizer cuts its utterances at pauses, which may fall anywhere in a sentence."""
    items, place = _items(pair), random.choice(PLACES_TO_CUT)
    start, end = sorted(random.sample(range(len(items) + 1), 2))
    first, *others = items[0 if place == "end" else start : None if place == "start" else end]
    opens_in_lower_case = first.kind is Kind.PLAIN and first.written.islower()
    return _pair(
        [first._replace(written=first.written.capitalize()) if opens_in_lower_case else first, *others]
    )


def run_together(pairs: list[Pair], chance: float, random: Random) -> Iterator[Pair]:
    """Joins some sentences to the next, because a stream does not say where one ends."""
    run: list[Pair] = []
    for pair in pairs:
        if run and not (
            run[-1].written.endswith(SENTENCE_ENDS)
            and random.random() < chance
            and sum(len(each.tags) for each in (*run, pair)) <= MAX_JOINED_WORDS
        ):
            yield join(run) if len(run) > 1 else run[0]
            run = []
        run.append(pair)
    yield join(run)


def join(pairs: Sequence[Pair]) -> Pair:
    """Sentences that follow one another in a stream."""
    return _pair([item for pair in pairs for item in _items(pair)])


def _ordinary(word: str) -> _Item:
    return _Item([word], word, Kind.PLAIN)


def _like(item: _Item, words: list[str]) -> _Item:
    """Other words, with this item's capital and mark."""
    text, mark = " ".join(words), item.written[len(item.written.rstrip(MARKS)) :]
    return _Item(words, (text.capitalize() if item.written[0].isupper() else text) + mark, Kind.PLAIN)


def _items(pair: Pair) -> list[_Item]:
    spoken, written = pair.spoken.split(), pair.written.split()
    items: list[_Item] = []
    done = 0
    for span in pair.spans:
        items += map(_ordinary, spoken[done : span.spoken_start])
        text, done = " ".join(written[span.written_start : span.written_end]), span.spoken_end
        items.append(_Item(spoken[span.spoken_start : done], text, span.kind))
    return [*items, *map(_ordinary, spoken[done:])]


def _pair(items: Sequence[_Item]) -> Pair:
    spoken: list[str] = []
    tags: list[int] = []
    spans, wrote = [], 0
    for words, written, kind in items:
        length = written.count(" ") + 1
        if words == [written]:
            tags.append(Tag.OUTSIDE)
        else:
            spans.append(Span(len(spoken), len(spoken) + len(words), wrote, wrote + length, kind))
            tags += [Tag.BEGIN, *[Tag.INSIDE] * len(words)][: len(words)]
        spoken += words
        wrote += length
    return Pair(" ".join(spoken), " ".join([item.written for item in items]), tags, spans)
