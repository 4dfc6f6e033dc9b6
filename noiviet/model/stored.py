"""A model that torch runs, and the file that `train` keeps it in."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from noiviet.io.locations import Location
from noiviet.model.hardware import choose_device
from noiviet.model.network.t5 import Network
from noiviet.model.parts import PARTS
from noiviet.model.runnable import RunnableModel
from noiviet.model.streaming.encoder_cache import CachingReader, RecomputingReader
from noiviet.model.streaming.settings import Mode
from noiviet.model.streaming.stepping import Reader
from noiviet.model.streaming.writers import Writer
from noiviet.model.systems import WHOLE, System
from noiviet.model.tensor_file import TensorFile, as_bytes, as_tensor


@dataclass(frozen=True, kw_only=True)
class Model(RunnableModel):
    network: Network

    @classmethod
    def load(cls, file: Location, device: str | None = None) -> Self:
        model = cls.from_file(TensorFile.read(file))
        model.network.to(choose_device(device)).eval()
        return model

    @classmethod
    def from_file(cls, file: TensorFile, dropout: float = 0.0) -> Self:
        network = Network.described_by(file.notes, dropout)
        network.load_state_dict({name: file.tensors[name] for name in network.state_dict()})
        parts = {name: as_bytes(file.tensors[name]) for name in PARTS if name in file.tensors}
        return cls(network=network, **cls.fields_from(parts, file.notes))

    def to_file(self, **notes: Any) -> TensorFile:
        parts = {name: as_tensor(part) for name, part in self.parts().items()}
        return TensorFile(self.network.state_dict() | parts, self.notes() | notes)

    def notes(self) -> dict[str, Any]:
        return super().notes() | {"shape": asdict(self.network.shape)}

    @property
    def system(self) -> System:
        return self.network.system

    @property
    def kinds(self) -> tuple[str, ...]:
        return self.network.kinds

    def reader(self, writer: Writer) -> Reader:
        caches = writer.settings.mode not in (Mode.BL, Mode.CP) and self.system.fixed_chunk != WHOLE
        return (CachingReader if caches else RecomputingReader)(self.network, self.window, writer.keep)
