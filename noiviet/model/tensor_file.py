"""Tensors and notes in one safetensors file, so that they are replaced together and nothing is unpickled."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import safetensors.torch
import torch
import xxhash
from torch import Tensor

from noiviet.errors import NoivietError
from noiviet.io.locations import Location

FORMAT_VERSION = (
    3  # 2 adds the chooser's tables and names, and the style; 3 the decoder's context and end bias
)
NOTES = "notes.json"
CHECKSUM = "checksum"


class DamagedError(NoivietError):
    """The file was cut short or altered."""


@dataclass(frozen=True, slots=True)
class TensorFile:
    tensors: dict[str, Tensor]
    notes: dict[str, Any]

    def write(self, file: Location) -> None:
        tensors = {name: tensor.detach().cpu().contiguous() for name, tensor in self.tensors.items()}
        tensors[NOTES] = as_tensor(json.dumps({"format_version": FORMAT_VERSION, **self.notes}).encode())
        tensors[CHECKSUM] = as_tensor(_checksum(tensors))
        file.write_bytes(safetensors.torch.save(tensors))

    @classmethod
    def read(cls, file: Location) -> Self:
        try:
            tensors = safetensors.torch.load(file.read_bytes())
            if NOTES not in tensors:
                raise NoivietError(f"{file} was not made by `noiviet train`")
            notes = json.loads(as_bytes(tensors[NOTES]))
            if notes["format_version"] > FORMAT_VERSION:
                raise NoivietError(f"{file}: format version {notes['format_version']} needs a newer noiviet")
            if as_bytes(tensors.pop(CHECKSUM)) != _checksum(tensors):
                raise ValueError("its checksum is wrong")
        except (safetensors.SafetensorError, ValueError, KeyError) as error:
            raise DamagedError(f"{file} is damaged: {error}") from None
        del tensors[NOTES]
        return cls(tensors, notes)


def as_tensor(data: bytes) -> Tensor:
    return torch.frombuffer(bytearray(data), dtype=torch.uint8)


def as_bytes(tensor: Tensor) -> bytes:
    return tensor.numpy().tobytes()


def _checksum(tensors: Mapping[str, Tensor]) -> bytes:
    digest = xxhash.xxh3_128()
    for name in sorted(tensors):
        digest.update(name.encode())
        digest.update(tensors[name].flatten().view(torch.uint8).numpy().data)
    return digest.digest()
