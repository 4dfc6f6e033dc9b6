"""Fillers and stutters, which the written side keeps as words."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.lexicon import word_list
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Pair, Span, Tag

# Counted in television talk by benchmarks/spoken_forms.py.
_FILLERS = {"à": 182, "ờ": 130, "ừ": 101, "ơ": 30, "ờm": 3}
_OPENING_FILLER = 0.007  # of sentences
_FILLER, _STUTTER, _LONG_STUTTER = 0.0056, 0.0083, 0.0025  # of words
_HESITANT_SHARE = 0.19  # all are put at hesitant words, so that none parts the syllables of a word

_NUMBERS = {Kind.CARDINAL, Kind.DECIMAL, Kind.PERCENT, Kind.MONEY, Kind.MEASURE, Kind.DATE, Kind.DIGITS}


def add_disfluencies(pair: Pair, rng: Random) -> Pair:
    """The pair as someone might say it who is thinking aloud. Most come back as they were."""
    for slip in _slips(pair.spoken.split(), rng):
        pair = slip(pair)
    return pair


def stays_fluent(spoken: str, rng: Random) -> bool:
    """Whether these dice would surely add nothing, which the words alone tell."""
    return not any(_slips(spoken.split(), rng))


def _slips(words: list[str], rng: Random) -> Iterator[Callable[[Pair], Pair]]:
    hesitant = word_list("hesitant")
    for at in reversed(range(len(words) - 1)):  # from the end, so that earlier positions still hold
        if words[at] in hesitant:
            if (dice := rng.random() * _HESITANT_SHARE) < _FILLER + _STUTTER + _LONG_STUTTER:
                yield partial(_hesitate, at=at, dice=dice, rng=rng)
        elif words[at] in known.EVERY and (dice := rng.random()) < _FILLER + _STUTTER:
            yield (
                partial(_pause_in_number, at=at, rng=rng)
                if dice < _FILLER
                else partial(_stutter_number, at=at)
            )
    if words and words[0] in hesitant and rng.random() * _HESITANT_SHARE < _OPENING_FILLER:
        yield partial(_open_with_filler, rng=rng)


def _filler(rng: Random) -> str:
    return rng.choices(list(_FILLERS), list(_FILLERS.values()))[0]


def _hesitate(pair: Pair, at: int, dice: float, rng: Random) -> Pair:
    """là ờ, là là, or là hai là hai mươi"""
    if not _is_bare(pair, at):
        return pair
    word, following = pair.spoken.split()[at : at + 2]
    if dice < _FILLER:
        return _insert(pair, at + 1, _filler(rng))
    if dice < _FILLER + _STUTTER:
        return _insert(pair, at + 1, word)
    may_repeat = _is_bare(pair, at + 1) or _number_at(pair, at + 1)
    return _insert(pair, at + 1, following, word) if may_repeat else pair


def _open_with_filler(pair: Pair, rng: Random) -> Pair:
    """The filler takes the first word's place, and so its capital."""
    if not _is_bare(pair, 0):
        return pair
    first, filler = pair.spoken.partition(" ")[0], _filler(rng)
    pair = _insert(pair, 1, first)
    shown = filler.title() if pair.written[0].isupper() else filler
    return replace(
        pair, spoken=filler + pair.spoken[len(first) :], written=shown + pair.written[len(first) :]
    )


def _stutter_number(pair: Pair, at: int) -> Pair:
    """hai hai mươi. A place word must follow, or `hai hai lăm` could be 225, and `mười mười lăm` a range."""
    span = _number_at(pair, at)
    if not span or span.kind is Kind.DIGITS or span.spoken_start != at or span.spoken_end == at + 1:
        return pair
    before, word, following = pair.spoken.split()[at - 1 : at + 2]
    is_plain = following in known.MULTIPLIERS and word not in known.POWERS and before not in known.EVERY
    return _insert(pair, at, word) if is_plain else pair


def _pause_in_number(pair: Pair, at: int, rng: Random) -> Pair:
    """`hai triệu ờ năm trăm nghìn` is one span, written `ờ 2.500.000`."""
    span, words = _number_at(pair, at), pair.spoken.split()
    if not span or at + 1 == span.spoken_end or words[at + 1] not in known.DIGITS.keys() | known.TEN:
        return pair
    if span.kind is not Kind.DIGITS and not (words[at] in known.POWERS and _goes_on(words, at + 1, span)):
        return pair
    grown = replace(span, spoken_end=span.spoken_end + 1, written_end=span.written_end + 1)
    paused = _splice(pair, at + 1, span.written_start, [_filler(rng)], Tag.INSIDE)
    paused.spans[pair.spans.index(span)] = grown
    return paused


def _goes_on(words: list[str], at: int, span: Span) -> bool:
    """With a pause, a clipped `hai triệu ờ hai` would sound like a fresh start."""
    return at + 1 < span.spoken_end and (words[at] in known.TEN or words[at + 1] in known.EVERY)


def _span_at(pair: Pair, at: int) -> Span | None:
    return next((span for span in pair.spans if span.spoken_start <= at < span.spoken_end), None)


def _number_at(pair: Pair, at: int) -> Span | None:
    """The span of a word, if it starts with a figure. One that opens a sentence has no capital to pass on."""
    span = _span_at(pair, at)
    if not span or span.kind not in _NUMBERS or not span.spoken_start or not span.written_start:
        return None
    before, figure = pair.written.split()[span.written_start - 1 : span.written_start + 1]
    return span if figure[0].isdigit() and before[-1] not in ".?!" else None


def _is_bare(pair: Pair, at: int) -> bool:
    """Whether a word is written as it is said, but for the capital that opens the row."""
    if span := _span_at(pair, at):
        spoken, written = pair.sides(span)
        return not at and span.kind is Kind.PLAIN and written == spoken.title()
    return True


def _insert(pair: Pair, at: int, *words: str) -> Pair:
    """Ordinary words, on both sides, before the spoken word at `at`."""
    ahead = next((s.written_end - s.spoken_end for s in reversed(pair.spans) if s.spoken_end <= at), 0)
    return _splice(pair, at, at + ahead, list(words), Tag.OUTSIDE)


def _splice(pair: Pair, spoken_at: int, written_at: int, words: list[str], tag: Tag) -> Pair:
    spoken, written, tags = pair.spoken.split(), pair.written.split(), list(pair.tags)
    spoken[spoken_at:spoken_at] = written[written_at:written_at] = words
    tags[spoken_at:spoken_at] = [tag.value] * len(words)
    spans = [span if span.spoken_end <= spoken_at else _shifted(span, len(words)) for span in pair.spans]
    return Pair(" ".join(spoken), " ".join(written), tags, spans)


def _shifted(span: Span, by: int) -> Span:
    return Span(
        span.spoken_start + by,
        span.spoken_end + by,
        span.written_start + by,
        span.written_end + by,
        span.kind,
    )
