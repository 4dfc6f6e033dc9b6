"""The network, its training, streaming and evaluation. Torch loads only where a model runs."""

from typing import TYPE_CHECKING

from noiviet.model.extra import needs_model_extra

if TYPE_CHECKING:
    from noiviet.io.locations import Place
    from noiviet.model.stored import Model


def load(folder: "Place", device: str | None = None) -> "Model":
    """Opens a folder that `noiviet train` wrote, on a GPU if there is one.

    stream = load("model").stream()
    stream.push("giá tăng ba phẩy năm phần trăm trong năm nay"), stream.close()
    """
    with needs_model_extra():
        from noiviet.model.stored import Model
    return Model.load(folder, device)
