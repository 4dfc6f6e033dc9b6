"""Written Vietnamese to spoken. `grammars/` has the classes; the rest finds where they apply."""

from typing import TYPE_CHECKING

from noiviet import lazy

if TYPE_CHECKING:
    from noiviet.normalizers.speaking.lines import Spoken, speak, speak_lines

__all__ = ["Spoken", "speak", "speak_lines"]

if not TYPE_CHECKING:  # loaded on first use, so that a report can name the refusals without the grammars
    __getattr__ = lazy.loader(__name__, dict.fromkeys(__all__, "lines"))
