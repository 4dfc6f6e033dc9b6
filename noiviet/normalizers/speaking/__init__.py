"""Written Vietnamese to spoken. `grammars/` has the classes; the rest finds where they apply."""

from noiviet.normalizers.speaking.lines import Spoken, speak, speak_lines

__all__ = ["Spoken", "speak", "speak_lines"]
