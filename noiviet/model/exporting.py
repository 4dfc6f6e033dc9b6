"""`export`: a trained model as one file that runs without torch, and the way back for fine-tuning."""

import copy
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from noiviet.errors import NoivietError
from noiviet.io.locations import Location, Place
from noiviet.model import EXPORTED_FILE, model_file
from noiviet.model.exported import NETWORK, Archive
from noiviet.model.extra import needs_model_extra

with needs_model_extra():
    import onnx
    import torch
    from torch import Tensor, nn

    from noiviet.model.network.chunking import ChunkLayout
    from noiviet.model.network.ngrams import RoundedTable
    from noiviet.model.network.t5 import Network
    from noiviet.model.stored import Model

OPSET = 20  # as old as the exporter allows, for older runtimes


def export(model: Place, out: Place) -> Location:
    """Writes a trained model to the folder `out`, where `load` runs it on ONNX Runtime. Gives the file."""
    trained, folder = open_with_torch(model), Location.of(out)
    if trained.system.decoder_input:
        raise NoivietError(
            f"{trained.system.name} has a decoder, which needs torch: to make a model that can be exported, "
            f"run `noiviet train --from {model} --system chooser`"
        )
    parts = trained.parts() | _network_parts(_as_onnx(trained))
    Archive(parts, trained.notes()).write(file := folder / EXPORTED_FILE)
    return file


def open_with_torch(place: Place) -> Model:
    """Any model, exported or not. Export loses nothing, so both give the same weights."""
    file = model_file(place)
    if file.name != EXPORTED_FILE:
        return Model.load(file, "cpu")
    archive = Archive.read(file)
    network = Network.described_by(archive.notes)
    stored = onnx.load_from_string(archive.parts[NETWORK]).graph.initializer
    arrays = {it.name: onnx.numpy_helper.to_array(it) for it in stored}
    for name, weights in network.state_dict(prefix="network.").items():
        array = archive.table(name) if name in archive.parts else arrays[name]
        weights.copy_(RoundedTable.unpacked(torch.tensor(array)))
    return Model(network=network, **Model.fields_from(archive.parts, archive.notes))


class _Step(nn.Module):
    """One chunk of many streams: the tagger's scores, and each layer's new keys and values."""

    def __init__(self, network: Network, window: int) -> None:
        super().__init__()
        self.network, self.window = network, window

    def forward(self, layout: Tensor, past_positions: Tensor, rings: list[Tensor]) -> list[Tensor]:
        layers = []

        def through(ring: Tensor, fresh: Tensor) -> Tensor:
            layers.append(fresh)
            return torch.cat([ring, fresh], 3)

        caches = [partial(through, ring) for ring in rings]
        states = self.network.encode_tensors(ChunkLayout(*layout), self.window, past_positions, caches)
        return [self.network.tagger(states), *layers]


@contextmanager
def _quietly() -> Iterator[None]:
    """The exporter warns of its own affairs, such as that torchvision is not installed."""
    log = logging.getLogger("torch.onnx")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        log.setLevel(level)


@_quietly()
def _as_onnx(model: Model) -> onnx.ModelProto:
    network, shape, window = copy.deepcopy(model.network), model.network.shape, model.window
    for module in network.modules():
        if isinstance(module, RoundedTable):
            module.pack()
    layers, streams, tokens = (
        range(shape.encoder_layers),
        torch.export.Dim("streams"),
        torch.export.Dim("tokens"),
    )
    example = (
        torch.zeros(len(ChunkLayout._fields), 3, 7, dtype=torch.int64),
        torch.zeros(3, window, dtype=torch.int64),
        [torch.zeros(2, 3, shape.heads, window, shape.head_width) for _ in layers],
    )
    program = torch.onnx.export(
        _Step(network, window).eval(),
        example,
        dynamic_shapes=({1: streams, 2: tokens}, {0: streams}, [{1: streams} for _ in layers]),
        output_names=["scores", *(f"fresh_{layer}" for layer in layers)],
        opset_version=OPSET,
        optimize=False,  # which would fold the weights, and lose their names
        verbose=False,
    )
    assert program
    return program.model_proto


def _network_parts(network: onnx.ModelProto) -> dict[str, bytes]:
    """The tables become inputs, which ONNX Runtime reads in place. It would copy weights several times."""
    graph, parts = network.graph, {}
    for node in graph.node:
        node.ClearField("metadata_props")  # stack traces, with the user's paths
    for table in [it for it in graph.initializer if it.data_type == onnx.TensorProto.INT8]:
        graph.input.append(onnx.helper.make_tensor_value_info(table.name, table.data_type, table.dims))
        parts[table.name] = table.raw_data
        graph.initializer.remove(table)
    return parts | {NETWORK: network.SerializeToString()}
