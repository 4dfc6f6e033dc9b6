"""All of a model but its network: what a writer needs, and what either kind of file holds."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from noiviet.model.choosing.candidates import Candidates
from noiviet.model.choosing.names import NameTable
from noiviet.model.systems import SENTENCE_TOKENS, System
from noiviet.model.tokenizer import SubwordTokenizer
from noiviet.normalizers.style import DEFAULT, Style

PARTS = TOKENIZER, NAMES = "tokenizer.model", "names.tsv"


@dataclass(frozen=True, kw_only=True)
class ModelParts(ABC):
    tokenizer: SubwordTokenizer
    window: int
    context: int = SENTENCE_TOKENS  # the most source that a decoder of running text has learned to read
    names: NameTable = field(default_factory=NameTable)
    style: Style = DEFAULT  # of the rows that it learned from

    @property
    @abstractmethod
    def system(self) -> System: ...

    @property
    @abstractmethod
    def kinds(self) -> tuple[str, ...]:
        """The names of those that it knows, by label."""

    @cached_property
    def candidates(self) -> Candidates:
        """Its engines share them, so that a call for one line does not start with an empty cache."""
        return Candidates(self.names, self.style)

    def parts(self) -> dict[str, bytes]:
        return {TOKENIZER: self.tokenizer.proto} | (
            {NAMES: self.names.to_bytes()} if self.names.lines else {}
        )

    def notes(self) -> dict[str, Any]:
        return {
            "system": self.system.name,
            "window": self.window,
            "context": self.context,
            "kinds": self.kinds,
            "style": asdict(self.style),
        }

    @staticmethod
    def fields_from(parts: Mapping[str, bytes], notes: Mapping[str, Any]) -> dict[str, Any]:
        return {
            "tokenizer": SubwordTokenizer(parts[TOKENIZER]),
            "window": notes["window"],
            "context": notes.get("context", notes["window"]),
            "names": NameTable.from_bytes(parts.get(NAMES, b"")),
            "style": Style(**notes.get("style", {})),
        }
