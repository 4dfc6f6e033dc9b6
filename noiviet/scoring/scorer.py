"""Word and character error rates that do not depend on how numbers are written."""

import re
from collections.abc import Sequence

from noiviet.errors import NoivietError
from noiviet.scoring.inputs import Layout, Source, paired
from noiviet.scoring.rates import Score

LEVELS = ("numbers", "basic", "none")

_SPACES = re.compile(r"\s\s+| ")


def score(
    reference: Source,
    hypothesis: Source,
    *,
    lang: str = "vi",
    normalize: str = "numbers",
    layout: Layout | None = None,
) -> Score:
    """Score a system's transcripts against the reference.

    Each side is one sentence, a list of them, a dictionary by id, or the `Path` of a file.
    `normalize` is "numbers" (digits against words cost nothing), "basic" (only case, punctuation
    and Unicode forms are ignored) or "none". `layout` says how to read files, where that needs saying.
    """
    ids, references, (hypotheses,) = paired(reference, [hypothesis], layout or Layout())
    return score_lines(ids, references, hypotheses, lang, normalize)


def score_lines(
    ids: Sequence[str], references: Sequence[str], hypotheses: Sequence[str], lang: str, normalize: str
) -> Score:
    if normalize not in LEVELS:
        raise NoivietError(f"normalize is {normalize!r}; choose from {', '.join(LEVELS)}")
    pairs = zip(references, hypotheses, strict=True)
    if normalize == "none":
        literal = Score(ids, split=_literal_words)
        for reference, hypothesis in pairs:
            literal.add(reference.strip(), hypothesis.strip())
        return literal

    # Imported here, because comparing literal words needs no language.
    from noiviet.normalizers.multilingual.transcript import normalizer
    from noiviet.scoring.reconciling import reconcile

    reader = normalizer(lang)
    basic = Score(ids)
    if normalize == "basic":
        for reference, hypothesis in pairs:
            basic.add(reader.basic(reference), reader.basic(hypothesis))
        return basic
    fair = Score(ids, basic=basic)
    for reference, hypothesis in pairs:
        ours = reader.transcript(reference)
        theirs = ours if hypothesis == reference else reader.transcript(hypothesis)
        basic.add(ours.basic, theirs.basic)
        if closer := reconcile(ours, theirs, reader):
            fair.add(*closer, usual=ours.normalized)
        else:
            fair.add(ours.normalized, theirs.normalized)
    return fair


def _literal_words(line: str) -> list[str]:
    """As in jiwer, a lone tab or no-break space does not part words."""
    return line.split() if line.isprintable() else _SPACES.split(line)
