"""A model: its network, its tokenizer, and the file that holds them."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from os import PathLike
from typing import Any, Self, overload

from noiviet.errors import NoivietError
from noiviet.io.locations import Location, Place
from noiviet.model.hardware import choose_device
from noiviet.model.network.t5 import Network
from noiviet.model.recipes import Shape
from noiviet.model.streaming.encoder_cache import CachingReader, RecomputingReader
from noiviet.model.streaming.engine import Engine, Stream
from noiviet.model.streaming.lines import write_as_it_comes, write_lines
from noiviet.model.streaming.settings import Mode, Streaming
from noiviet.model.streaming.writers import writer_of
from noiviet.model.systems import SYSTEMS, WHOLE
from noiviet.model.tensor_file import TensorFile, as_bytes, as_tensor
from noiviet.model.tokenizer import SubwordTokenizer
from noiviet.model.word_list import WordList

MODEL_FILE = "model.safetensors"
TOKENIZER = "tokenizer.model"
FIRST_KINDS = (  # by label, in the models that store no list of their own
    "plain cardinal ordinal decimal percent date time fraction range score money measure roman digits code "
    "electronic symbol abbreviation foreign"
)


@dataclass(frozen=True, slots=True)
class Model:
    network: Network
    tokenizer: SubwordTokenizer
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
        kinds = file.notes.get("kinds") or FIRST_KINDS.split()
        network = Network(Shape(**file.notes["shape"]), SYSTEMS[file.notes["system"]], dropout, kinds)
        network.load_state_dict({name: file.tensors[name] for name in network.state_dict()})
        return cls(network, SubwordTokenizer(as_bytes(file.tensors[TOKENIZER])), file.notes["window"])

    def to_file(self, **notes: Any) -> TensorFile:
        network = self.network
        tensors = network.state_dict() | {TOKENIZER: as_tensor(self.tokenizer.proto)}
        described = {"system": network.system.name, "shape": asdict(network.shape), "window": self.window}
        return TensorFile(tensors, described | {"kinds": network.kinds} | notes)

    def engine(self, *, words: WordList | str | PathLike[str] | None = None, **settings: Any) -> Engine:
        """An engine for any number of streams. `settings` are `Streaming`'s fields, `words` a word list."""
        word_list = words if words is None or isinstance(words, WordList) else WordList.load(words)
        network, system, chosen = self.network, self.network.system, Streaming(**settings)
        writer = writer_of(system)(network, self.tokenizer, self.window, chosen, word_list)
        caches = chosen.mode not in (Mode.BL, Mode.CP) and system.fixed_chunk != WHOLE
        reader = (CachingReader if caches else RecomputingReader)(network, self.window, writer.keep)
        return Engine(system, reader.read, writer)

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
