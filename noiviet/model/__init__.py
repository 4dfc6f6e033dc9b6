"""The network, its training, streaming and evaluation. Torch loads only where a model needs it."""

from pathlib import Path
from typing import TYPE_CHECKING

from noiviet.errors import NoivietError
from noiviet.model.extra import needs_model_extra

if TYPE_CHECKING:
    from noiviet.io.locations import Location, Place
    from noiviet.model.runnable import Runnable, RunnableModel

MODEL_FILE, EXPORTED_FILE = "model.safetensors", "exported.zip"
BUILTIN = "builtin"  # the name of the model in the package, and of its folder
RULES = "rules"


def load(folder: "Place", device: str | None = None) -> "Runnable":
    """Opens "rules", "builtin", or a folder that `train` or `export` wrote. Only `train`'s can use a GPU.

    stream = load("builtin").stream()
    stream.push("giá tăng ba phẩy năm phần trăm trong năm nay"), stream.close()
    """
    if folder != RULES:
        return load_network(folder, device)
    if device:
        raise NoivietError("device: only for a model, and not for the rules")
    from noiviet.model.rules import Rules

    return Rules()


def load_network(folder: "Place", device: str | None = None) -> "RunnableModel":
    file = model_file(folder)
    if file.name == MODEL_FILE:
        with needs_model_extra():
            from noiviet.model.stored import Model
        return Model.load(file, device)
    if device not in (None, "cpu"):
        raise NoivietError(f"{folder} is an exported model, which runs on the CPU and not on {device!r}")
    from noiviet.model.exported import ExportedModel

    return ExportedModel.load(file)


def model_file(folder: "Place") -> "Location":
    from noiviet.io.locations import Location

    location = Location.of(folder)
    for name in (MODEL_FILE, EXPORTED_FILE):
        if (location / name).exists():
            return location / name
    if folder == BUILTIN:
        return Location.of(Path(__file__).parent / BUILTIN / EXPORTED_FILE)
    cause = f"it has no {MODEL_FILE} or {EXPORTED_FILE}" if location.exists() else "there is no such folder"
    raise NoivietError(f"{location} is not a model: {cause}")
