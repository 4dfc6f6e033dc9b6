"""Runs a system over a release's rows or a user's pairs, and scores it. Only a trained one needs torch."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from noiviet.combining import common_style
from noiviet.errors import NoivietError, check_counts
from noiviet.io.locations import Location, Place
from noiviet.model import BUILTIN, RULES, load_network
from noiviet.model.evaluation.output_files import check_can_save, read_outputs, save_outputs
from noiviet.model.evaluation.replay import CONCURRENT_STREAMS, Replay, StreamingFigures
from noiviet.model.evaluation.rows import PairFigures, aligned_rows, read_rows
from noiviet.model.streaming.settings import paper_mix
from noiviet.normalizers.style import DEFAULT, Style
from noiviet.normalizers.writing import write
from noiviet.schemas.pair import Pair
from noiviet.schemas.release import Release
from noiviet.scoring.itn.metrics import ErrorRates, NumberRates, number_rates, tally

if TYPE_CHECKING:
    from noiviet.normalizers.aligning.aligner import Spans

# From spoken sentences to written ones, one for one.
Normalizer: TypeAlias = Callable[[Sequence[str]], Sequence[str]]

COPY = "copy"
BASELINES = RULES, COPY
PAIR_SUFFIXES = (".tsv", ".csv", ".jsonl")


@dataclass(frozen=True, slots=True)
class Evaluation:
    system: str
    data: str  # the split, `noisy/NAME`, or the file of pairs
    sentences: int
    with_pnc: ErrorRates
    without_pnc: ErrorRates
    numbers: NumberRates
    streaming: StreamingFigures | None = None  # of a trained model
    pairs: PairFigures | None = None  # of a user's own


def evaluate(
    release: Place | Sequence[tuple[str, str]],
    model: str | Path | Normalizer | None = None,
    *,
    outputs: str | Path | None = None,
    split: str = "test",
    noisy: str | None = None,
    limit: int | None = None,
    save: str | Path | None = None,
    streams: int = CONCURRENT_STREAMS,
    style: Style | None = None,
    spans: "Spans" = "auto",
    **settings: Any,
) -> Evaluation:
    """Score `model` (a folder, "builtin", "rules", "copy" or a function), or another system's `outputs`.

    The rows are the first `limit` of `split`, or of the noisy set named `noisy`. `save` names a JSON Lines
    file that gets each row's id, spoken input, reference and output. The rules, and a model that can, write
    in `style`, which by default is the release's.

    In place of a release, give a file of pairs or a list of (spoken, written) ones. Their spans are found by
    alignment, and `spans` chooses between those of a release in the style and those of one as written.

    A trained model gets `streams` rows at once. `settings` are `device` and those of `Model.engine`; where
    `chunk` or `look_ahead` is not among them, the rows take the paper's values in turn.
    """
    if (model is None) == (outputs is None):
        raise NoivietError("give either a model (rules, copy or a folder) or a file of outputs")
    check_counts(limit=limit, streams=streams)
    given = Location.of(release) if isinstance(release, Location | str | os.PathLike) else release
    folders: list[Place] = [model] if isinstance(model, str | Path) else []
    files: dict[str, Place | None] = {"outputs": outputs}
    if isinstance(given, Location) and not _is_a_file(given):
        if spans != "auto":
            raise NoivietError("spans: only for pairs, since a release has its own")
        opened, folders = Release.open(given), [given, *folders]
        rows, own_style = read_rows(opened, split, noisy, limit), common_style([opened]) if model else None
    elif noisy or split != "test":
        raise NoivietError(f"{'noisy' if noisy else 'split'}: only for a release, since pairs have none")
    else:
        rows, own_style = aligned_rows(given, limit, style or DEFAULT, spans), None
        files["pairs"] = given if isinstance(given, Location) else None
    if save:
        check_can_save(save, files, folders)
    name, figures = getattr(model, "__name__", str(model or outputs)), None
    if model is not None and not callable(model) and model not in BASELINES:
        written, figures = _stream(model, rows.pairs, streams, style, own_style, **settings)
    elif settings:
        raise NoivietError(f"{' and '.join(settings)}: only for a trained model")
    elif style and model != RULES and not rows.found:
        raise NoivietError("style: only for the rules or a trained model, or for pairs")
    elif model is None:
        written = read_outputs(Path(name), rows.ids)
    else:
        rules = partial(write, style=style or own_style or DEFAULT)
        system: Normalizer = model if callable(model) else rules if model == RULES else list
        written = list(system([pair.spoken for pair in rows.pairs]))
        if len(written) != len(rows.pairs):
            raise NoivietError(f"{name} gave {len(written):,} lines for {len(rows.pairs):,} rows")
    if save:
        save_outputs(save, rows.ids, rows.pairs, written)
    written = rows.as_references_are(written)
    return Evaluation(
        system=name,
        data=rows.name,
        sentences=len(written),
        with_pnc=tally(rows.pairs, written, with_pnc=True).rates(),
        without_pnc=tally(rows.pairs, written, with_pnc=False).rates(),
        numbers=number_rates(rows.pairs, written),
        streaming=figures,
        pairs=rows.found,
    )


def _is_a_file(place: Location) -> bool:
    if not place.exists() and place.name.lower().endswith(PAIR_SUFFIXES):
        raise NoivietError(f"there is no file {place}")
    return place.exists() and not place.is_folder()


def _stream(
    folder: str | Path,
    pairs: Sequence[Pair],
    streams: int,
    style: Style | None,
    release_style: Style | None,
    device: str | None = None,
    **settings: Any,
) -> tuple[list[str], StreamingFigures]:
    if folder != BUILTIN and not Location.of(folder).exists():
        raise NoivietError(f"there is no model {folder}; the built-in ones are {BUILTIN}, {RULES} and {COPY}")
    model, replay, mix = load_network(folder, device), Replay(streams), paper_mix(settings)
    style = style or (release_style if model.system.heads else None)  # the others have only one
    written = [""] * len(pairs)
    for turn, each in enumerate(mix):
        written[turn :: len(mix)] = replay.play(model.engine(style=style, **each), pairs[turn :: len(mix)])
    return written, replay.figures()
