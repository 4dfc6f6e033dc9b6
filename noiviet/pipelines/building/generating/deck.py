"""The templates in the order in which they take turns, each with its split."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from noiviet.normalizers.sentences.keys import letters_of
from noiviet.normalizers.templates.loading import Template
from noiviet.normalizers.templates.parsing import fixed_text
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Hashes, Ints
from noiviet.schemas.manifest import FILL_ORDER, GENERATED, BuildSettings, TemplateFile
from noiviet.schemas.pair import SOURCE

HELD_OUT_SHARE = 0.02  # of the templates, for test and again for validation
FEWEST_TO_HOLD_OUT = 7
_TRAIN = FILL_ORDER.index("train")


@dataclass(frozen=True, slots=True)
class Deck:
    """Draw number `n` is of template `n % len(deck)`, in round `n // len(deck)`."""

    templates: list[Template]
    splits: Ints  # as places in `FILL_ORDER`

    @classmethod
    def of(cls, templates: Sequence[Template], settings: BuildSettings) -> Self:
        turns = columns.hashes(columns.strings([it.text for it in templates]), settings.seed)
        ordered = [templates[at] for at in np.argsort(turns)]
        # By a template's own letters, so those that differ only within braces stay together.
        return cls(ordered, splits_of(_keys(ordered, settings.seed), HELD_OUT_SHARE, settings))

    def __len__(self) -> int:
        return len(self.templates)

    def sources(self, draws: Ints) -> pa.StructArray:
        sources = [{"file": GENERATED + it.file.name, "line": it.line} for it in self.templates]
        return pa.array(sources, SOURCE).take(draws % len(self))


def template_files(templates: Sequence[Template]) -> list[TemplateFile]:
    keys = defaultdict(list)
    for template, key in zip(templates, _keys(templates, 0).tolist(), strict=True):
        keys[GENERATED + template.file.name].append(f"{template.line}:{key >> 16:012x}")
    return [TemplateFile(name, " ".join(own)) for name, own in keys.items()]


def _keys(templates: Sequence[Template], seed: int) -> Hashes:
    letters = columns.strings([f"{{{letters_of(fixed_text(it.text))}}}" for it in templates])
    return columns.hashes(letters, seed)


def splits_of(keys: Hashes, held_out_share: float, settings: BuildSettings) -> Ints:
    """Each key's place in `FILL_ORDER`."""
    hashes, family = np.unique(keys, return_inverse=True)
    splits = np.full(len(hashes), _TRAIN, np.int8)
    if len(hashes) >= FEWEST_TO_HOLD_OUT:
        # One split from each end, so that either can take its nearest key if it has none.
        share = hashes / 2.0**64
        is_test, is_validation = share < held_out_share, share > 1 - held_out_share
        is_test[0] = is_validation[-1] = True
        for split, is_in in (("test", is_test), ("validation", is_validation)):
            if not settings.sizes or settings.sizes[split]:
                splits[is_in] = FILL_ORDER.index(split)
    return splits[family]
