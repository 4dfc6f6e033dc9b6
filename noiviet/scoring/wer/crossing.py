"""WER across verbatim and digit references, with and without number normalization."""

from collections.abc import Mapping
from dataclasses import dataclass

from noiviet.scoring.wer.inputs import Layout, Source, paired
from noiviet.scoring.wer.scorer import score_lines
from noiviet.scoring.wer.settings import ScoreSettings


def cross(
    verbatim: Source,
    digits: Source,
    systems: Mapping[str, Source] | None = None,
    *,
    lang: str = "vi",
    layout: Layout | None = None,
    workers: int | None = None,
) -> dict[str, dict[str, float]]:
    """WER by reference, then by hypothesis, for each text X and for N(X), which has its numbers normalized.

    V is the verbatim reference and D the one with digits. Both are also scored as hypotheses.
    """
    from noiviet.scoring.wer.lattices.transcript import normalizer

    systems = systems or {}
    reader = normalizer(lang)
    fair, literal = ScoreSettings(lang, "numbers", workers), ScoreSettings(lang, "none")
    ids, texts, _ = paired([verbatim, digits], list(systems.values()), layout or Layout(), fair)
    spoken, written, *outputs = texts
    references = [
        _Text(name, lines, is_normalized)
        for is_normalized in (False, True)
        for name, lines in (("V", spoken), ("D", written))
    ]
    hypotheses = [
        _Text(name, lines, is_normalized)
        for name, lines in zip(systems, outputs, strict=True)
        for is_normalized in (False, True)
    ]
    words = {
        text: [
            reader.transcript(line).normalized if text.is_normalized else reader.basic(line)
            for line in text.lines
        ]
        for text in references + hypotheses
    }

    def wer(reference: _Text, hypothesis: _Text) -> float:
        if reference.is_normalized and hypothesis.is_normalized:
            return score_lines(ids, reference.lines, hypothesis.lines, fair).wer
        return score_lines(ids, words[reference], words[hypothesis], literal).wer

    return {
        row.label: {column.label: wer(row, column) for column in references + hypotheses}
        for row in references
    }


@dataclass(frozen=True, eq=False)
class _Text:
    name: str
    lines: list[str]
    is_normalized: bool

    @property
    def label(self) -> str:
        return f"N({self.name})" if self.is_normalized else self.name
