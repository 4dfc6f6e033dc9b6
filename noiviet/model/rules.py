"""The rules, with a model's interface."""

from collections.abc import Sequence
from typing import Any

from noiviet.errors import NoivietError
from noiviet.model.runnable import Runnable
from noiviet.model.streaming.backlog import Arrival
from noiviet.model.streaming.engine import Engine
from noiviet.model.streaming.settings import MAX_CHUNK_WORDS, Streaming
from noiviet.model.streaming.writers.text_rules import TextRules
from noiviet.model.systems import System
from noiviet.model.word_list import WordList

SYSTEM = System("rules", "text_rules.TextRules", decoder_input=None, tagged=False, from_paper=False)
SETTINGS = ("style", "fillers")


class Rules(Runnable):
    def _engine(self, word_list: WordList | None, settings: dict[str, Any]) -> Engine:
        if others := [name for name in settings if name not in SETTINGS]:
            raise NoivietError(f"{' and '.join(others)}: only for a model, and not for the rules")
        writer = TextRules(Streaming(chunk=1, look_ahead=0, **settings), word_list, MAX_CHUNK_WORDS)
        return Engine(SYSTEM, _NoNetwork(), writer)


class _NoNetwork:
    def read(self, arrivals: Sequence[Arrival]) -> None:
        pass

    def copy_slot(self, slot: int, to: int) -> None:
        pass
