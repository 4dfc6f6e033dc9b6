"""Filling in the pages in `templates/`, so that a user's text stays text."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from rich.filesize import decimal

from noiviet.schemas.manifest import NEAR_DUPLICATE, SPLITS, STOCK_PHRASE
from noiviet.schemas.noisy import PAPER_WER


def held_out_label(reason: str) -> str:
    """For a reason of `Counts.held_out`."""
    labels = {NEAR_DUPLICATE: "Nearly repeated a held-out row", STOCK_PHRASE: "Too common to hold out"}
    return labels.get(reason, f"Had a held-out {reason}")


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(SPLITS=SPLITS, PAPER_WER=PAPER_WER, **values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("noiviet.pipelines.release"),
        autoescape=select_autoescape(["html.jinja"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(commas="{:,}".format, percent=_percent, size=decimal, markdown=_as_markdown)
    environment.filters.update(held_out_label=held_out_label)
    return environment


def _percent(share: float, decimals: int = 1) -> str:
    smallest = 10 ** -(decimals + 2)
    return f"<{smallest:.{decimals}%}" if 0 < share < smallest / 2 else f"{share:.{decimals}%}"


def _as_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(text.split()))
