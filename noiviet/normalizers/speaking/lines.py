"""Written Vietnamese to spoken, line for line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import overload

from noiviet.normalizers.reading import every_reading
from noiviet.normalizers.sentences.splitting import Cut
from noiviet.normalizers.speaking.refusals import EXPLANATIONS, Refused
from noiviet.normalizers.speaking.verbalizer import NO_USER_WORDS, Classified, choose_wordings, classify
from noiviet.normalizers.text import columns
from noiviet.normalizers.user_words import UserWords
from noiviet.schemas.kinds import Kind

BATCH_CHARACTERS = 3_000_000


@dataclass(frozen=True, slots=True)
class SpanReadings:
    written: str
    kind: Kind
    readings: list[str]  # the commonest first


@dataclass(slots=True)
class Spoken:
    """A line as it is said. A refused line has no text, and says why."""

    text: str = ""
    refusal: str | None = None
    spans: tuple[SpanReadings, ...] = ()


@overload
def speak(text: str, seed: int | None = None, *, user_words: UserWords | None = None) -> str: ...  # type: ignore[overload-overlap]
@overload
def speak(
    text: Iterable[str], seed: int | None = None, *, user_words: UserWords | None = None
) -> list[str]: ...
def speak(
    text: str | Iterable[str], seed: int | None = None, *, user_words: UserWords | None = None
) -> str | list[str]:
    """Say a text, or each of many: the commonest reading, or with `seed` a sampled one.

    A line that cannot be read with confidence comes back empty; `speak_lines` gives the reason.

    >>> speak("Giá tăng 3,5%.")
    'giá tăng ba phẩy năm phần trăm'
    """
    if isinstance(text, str):
        return "\n".join(speak(text.splitlines(), seed, user_words=user_words))
    return [line.text for line in speak_lines(text, seed, user_words=user_words)]


def speak_lines(
    lines: Iterable[str],
    seed: int | None = None,
    *,
    user_words: UserWords | None = None,
    list_readings: bool = False,
) -> Iterator[Spoken]:
    """Say each line, in bounded memory. With `list_readings`, give every reading of each span too."""
    for batch in _batches(lines):
        yield from _speak_batch(batch, seed, user_words or NO_USER_WORDS, list_readings)


def _batches(lines: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        size += len(line) + 1
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _speak_batch(
    lines: list[str], seed: int | None, user_words: UserWords, list_readings: bool
) -> list[Spoken]:
    cut = Cut(columns.strings(lines))
    batch = classify(sentences := cut.text(), user_words, for_release=False)
    said = _said_words(batch, choose_wordings(batch.spans, sentences, seed))
    edges = batch.words.offsets.take(cut.firsts).tolist()
    results = [Spoken(" ".join(filter(None, said[start:stop]))) for start, stop in pairwise(edges)]
    owners = cut.line.tolist() if list_readings or batch.refused else []
    if list_readings:
        for line, found in groupby(_spans(batch), lambda span: owners[span[0]]):
            results[line].spans = tuple(span for _, span in found)
    for sentence in sorted(batch.refused, reverse=True):
        results[owners[sentence]] = Spoken(refusal=_explain(batch.refused[sentence]))
    return results


def _said_words(batch: Classified, wordings: list[str]) -> list[str]:
    """What is said for each written word. All of a span is said for its first."""
    said: list[str] = columns.objects([it.piece.spoken for it in batch.tokens]).take(batch.words.ids).tolist()
    for start, length, wording in zip(batch.spans.starts, batch.spans.lengths, wordings, strict=True):
        said[start : start + length] = [wording] + [""] * (length - 1)
    return said


def _spans(batch: Classified) -> Iterator[tuple[int, SpanReadings]]:
    spans = batch.spans
    for sentence, start, length, said in zip(
        spans.sentences, spans.starts, spans.lengths, spans.said, strict=True
    ):
        written = " ".join(batch.tokens[word].word for word in batch.words.ids[start : start + length])
        if said.kind is not Kind.PLAIN:
            yield sentence, SpanReadings(written, said.kind, every_reading(said.reading))


def _explain(refused: Refused) -> str:
    culprit = f" ({refused.word})" if refused.word else ""
    return f"{refused.reason}{culprit}: {EXPLANATIONS[refused.reason]}"
