"""A model: its network, its tokenizer, and the file that holds them."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from os import PathLike
from typing import Any, Self, overload

import torch

from noiviet.errors import NoivietError
from noiviet.io.locations import Location, Place
from noiviet.model.hardware import choose_device
from noiviet.model.network.t5 import Network
from noiviet.model.recipes import Shape
from noiviet.model.streaming.engine import Engine, Stream
from noiviet.model.streaming.lines import write_as_it_comes, write_lines
from noiviet.model.systems import SYSTEMS, Streaming
from noiviet.model.tensor_file import TensorFile, as_bytes, as_tensor
from noiviet.model.tokenizer import Tokenizer
from noiviet.model.word_list import WordList

MODEL_FILE = "model.safetensors"
TOKENIZER = "tokenizer.model"


@dataclass(frozen=True, slots=True)
class Model:
    network: Network
    tokenizer: Tokenizer
    window: int

    @classmethod
    def load(cls, folder: Place, device: str | None = None) -> Self:
        """Opens a folder that `train` wrote, on a GPU if there is one."""
        location = Location.of(folder)
        if not (location / MODEL_FILE).exists():
            cause = f"it has no {MODEL_FILE}" if location.exists() else "there is no such folder"
            raise NoivietError(f"{location} is not a model: {cause}")
        model = cls.from_file(TensorFile.read(location / MODEL_FILE))
        model.network.to(choose_device(device)).eval()
        return model

    @classmethod
    def from_file(cls, file: TensorFile, dropout: float = 0.0) -> Self:
        if file.notes["system"] not in SYSTEMS:
            raise NoivietError(f"the system {file.notes['system']!r} needs a newer noiviet")
        network = Network(Shape(**file.notes["shape"]), SYSTEMS[file.notes["system"]], dropout)
        network.load_state_dict({name: file.tensors[name] for name in network.state_dict()})
        return cls(network, Tokenizer(as_bytes(file.tensors[TOKENIZER])), file.notes["window"])

    def to_file(self, **notes: Any) -> TensorFile:
        network = self.network
        tensors: dict[str, torch.Tensor] = {
            **network.state_dict(),
            TOKENIZER: as_tensor(self.tokenizer.proto),
        }
        described = {"system": network.system.name, "shape": asdict(network.shape), "window": self.window}
        return TensorFile(tensors, described | notes)

    def engine(self, *, words: WordList | str | PathLike[str] | None = None, **settings: Any) -> Engine:
        """An engine for any number of streams. `settings` are `Streaming`'s fields, `words` a word list."""
        word_list = words if words is None or isinstance(words, WordList) else WordList.load(words)
        return Engine(self.network, self.tokenizer, self.window, Streaming(**settings), word_list)

    def stream(self, **settings: Any) -> Stream:
        """One stream, on an engine of its own."""
        return self.engine(**settings).open()

    @overload
    def write(self, text: str, **settings: Any) -> str: ...
    @overload
    def write(self, text: Iterable[str], **settings: Any) -> list[str]: ...
    def write(self, text: str | Iterable[str], **settings: Any) -> str | list[str]:
        """Writes a spoken text line for line, or each of many texts, as a stream would."""
        if isinstance(text, str):
            return "\n".join(self.write(text.split("\n"), **settings))
        return list(write_lines(self.engine(**settings), text))

    def write_as_it_comes(self, pieces: Iterable[str], **settings: Any) -> Iterator[str]:
        """Takes a text in pieces that may end anywhere, and gives its output as it becomes final."""
        return write_as_it_comes(self.engine(**settings), pieces)
