"""Runs a system over a release's split or noisy set, and scores it. Only a trained one needs torch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from noiviet.combining import common_style
from noiviet.errors import NoivietError, check_counts
from noiviet.io.locations import Location, Place
from noiviet.model import BUILTIN, load
from noiviet.model.evaluation.output_files import check_can_save, read_outputs, save_outputs
from noiviet.model.evaluation.replay import CONCURRENT_STREAMS, Replay, StreamingFigures
from noiviet.model.streaming.settings import paper_mix
from noiviet.normalizers.style import DEFAULT, Style
from noiviet.normalizers.writing import write
from noiviet.schemas.pair import Pair
from noiviet.schemas.release import Release
from noiviet.scoring.itn.metrics import ErrorRates, NumberRates, number_rates, tally

# From spoken sentences to written ones, one for one.
Normalizer: TypeAlias = Callable[[Sequence[str]], Sequence[str]]

BASELINES = RULES, COPY = "rules", "copy"


@dataclass(frozen=True, slots=True)
class Evaluation:
    system: str
    data: str  # the split, or `noisy/NAME`
    sentences: int
    with_pnc: ErrorRates
    without_pnc: ErrorRates
    numbers: NumberRates
    streaming: StreamingFigures | None = None  # of a trained model


@dataclass(frozen=True, slots=True)
class Rows:
    name: str
    ids: list[str]
    pairs: list[Pair]


def evaluate(
    release: Place,
    model: str | Path | Normalizer | None = None,
    *,
    outputs: str | Path | None = None,
    split: str = "test",
    noisy: str | None = None,
    limit: int | None = None,
    save: str | Path | None = None,
    streams: int = CONCURRENT_STREAMS,
    style: Style | None = None,
    **settings: Any,
) -> Evaluation:
    """Score `model` (a folder, "builtin", "rules", "copy" or a function), or another system's `outputs`.

    The rows are the first `limit` of `split`, or of the noisy set named `noisy`. `save` names a JSON Lines
    file that gets each row's id, spoken input, reference and output. The rules, and a model that can, write
    in `style`, which by default is the release's.

    A trained model gets `streams` rows at once. `settings` are `device` and those of `Model.engine`; where
    `chunk` or `look_ahead` is not among them, the rows take the paper's values in turn.
    """
    if (model is None) == (outputs is None):
        raise NoivietError("give either a model (rules, copy or a folder) or a file of outputs")
    check_counts(limit=limit, streams=streams)
    rows = read_rows(opened := Release.open(release), split, noisy, limit)
    if save:
        check_can_save(save, outputs, [release, *([model] if isinstance(model, str | Path) else [])])
    name, figures = getattr(model, "__name__", str(model or outputs)), None
    if model is not None and not callable(model) and model not in BASELINES:
        written, figures = _stream(model, rows.pairs, streams, style, common_style([opened]), **settings)
    elif settings:
        raise NoivietError(f"{' and '.join(settings)}: only for a trained model")
    elif style and model != RULES:
        raise NoivietError("style: only for the rules or a trained model")
    elif model is None:
        written = read_outputs(Path(name), rows.ids)
    else:
        rules = partial(write, style=style or common_style([opened]) or DEFAULT)
        system: Normalizer = model if callable(model) else rules if model == RULES else list
        written = list(system([pair.spoken for pair in rows.pairs]))
        if len(written) != len(rows.pairs):
            raise NoivietError(f"{name} gave {len(written):,} lines for {len(rows.pairs):,} rows")
    if save:
        save_outputs(save, rows.ids, rows.pairs, written)
    return Evaluation(
        system=name,
        data=rows.name,
        sentences=len(written),
        with_pnc=tally(rows.pairs, written, with_pnc=True).rates(),
        without_pnc=tally(rows.pairs, written, with_pnc=False).rates(),
        numbers=number_rates(rows.pairs, written),
        streaming=figures,
    )


def read_rows(release: Release, split: str, noisy: str | None, limit: int | None) -> Rows:
    if noisy and split != "test":
        raise NoivietError(f"a noisy set is made from the test split, not from {split}")
    name = f"noisy/{noisy}" if noisy else split
    pairs = list(release.noisy_pairs(noisy, limit) if noisy else release.pairs(split, limit))
    if not pairs:
        raise NoivietError(f"{release.location} has no rows in {name}")
    batches = release.noisy_batches(noisy, ["id"]) if noisy else release.batches(split, ["id"])
    ids = (row_id for batch in batches for row_id in batch["id"].to_pylist())
    return Rows(name, list(islice(ids, len(pairs))), pairs)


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
    model, replay, mix = load(folder, device), Replay(streams), paper_mix(settings)
    style = style or (release_style if model.system.heads else None)  # the others have only one
    written = [""] * len(pairs)
    for turn, each in enumerate(mix):
        written[turn :: len(mix)] = replay.play(model.engine(style=style, **each), pairs[turn :: len(mix)])
    return written, replay.figures()
