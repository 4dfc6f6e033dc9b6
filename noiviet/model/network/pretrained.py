"""Starting from a T5 checkpoint, by its name on the Hugging Face hub or its folder."""

import json
import pickle
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch import Tensor

from noiviet.errors import NoivietError
from noiviet.model.network.layers import ACTIVATIONS
from noiviet.model.network.t5 import Network
from noiviet.model.recipes import Shape
from noiviet.model.systems import System
from noiviet.model.tokenizer import SubwordTokenizer

CONFIG, TOKENIZER = "config.json", "spiece.model"
SAFE_WEIGHTS, OLD_WEIGHTS = "model*.safetensors", "pytorch_model*.bin"
UNUSABLE = KeyError, TypeError, ValueError, RuntimeError, pickle.UnpicklingError, safetensors.SafetensorError


def load_t5(name: str, system: System, dropout: float = 0.0) -> tuple[Network, SubwordTokenizer]:
    """The checkpoint as our network. Parts that T5 lacks, such as the tagger, start untrained."""
    folder = Path(name) if Path(name).is_dir() else _download(name)
    try:
        config = json.loads((folder / CONFIG).read_bytes())
        if config.get("model_type") not in ("t5", "mt5"):
            raise NoivietError(f"{name} is not a T5 but {config.get('model_type')!r}")
        if not (folder / TOKENIZER).exists():
            raise NoivietError(f"{name} has no {TOKENIZER}: copy it from the T5 that this one was made from")
        weights = _read_weights(folder)
        network = Network(_shape(config, weights), system, dropout)
        renamed = _renamed(weights, network.shape) | {"output.weight": _output_layer(config, weights)}
        network.load_state_dict({key: renamed.get(key, fresh) for key, fresh in network.state_dict().items()})
        # SentencePiece itself: transformers' T5 tokenizer assumes a Unigram model, and some T5s have BPE.
        return network, SubwordTokenizer((folder / TOKENIZER).read_bytes())
    except UNUSABLE as error:
        cause = f"{type(error).__name__}: {str(error).splitlines()[0]:.120}"
        raise NoivietError(f"{name} is not a usable T5 checkpoint ({cause})") from None


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download

    try:
        folder = Path(snapshot_download(name, allow_patterns=[CONFIG, TOKENIZER, SAFE_WEIGHTS]))
        if not any(folder.glob(SAFE_WEIGHTS)):
            snapshot_download(name, allow_patterns=[OLD_WEIGHTS])
    except Exception as error:  # the hub's client passes on those of whichever HTTP library it uses
        raise NoivietError(
            f"{name} is no folder and could not be downloaded ({type(error).__name__}): "
            "check the name and the network, or give a folder that holds the checkpoint"
        ) from None
    return folder


def _read_weights(folder: Path) -> dict[str, Tensor]:
    weights: dict[str, Tensor] = {}
    for file in folder.glob(SAFE_WEIGHTS):
        weights |= safetensors.torch.load_file(file)
    for file in () if weights else folder.glob(OLD_WEIGHTS):
        weights |= torch.load(file, map_location="cpu", weights_only=True)  # refuses anything but tensors
    if not weights:
        raise ValueError("it has no weights")
    return weights


def _shape(config: dict[str, Any], weights: dict[str, Tensor]) -> Shape:
    projection = config.get("feed_forward_proj", "relu")
    activation = "gelu_new" if projection == "gated-gelu" else projection.removeprefix("gated-")
    if activation not in ACTIVATIONS:
        raise ValueError(f"unknown activation {activation}")
    return Shape(
        vocabulary=len(weights["shared.weight"]),
        width=config["d_model"],
        heads=config["num_heads"],
        head_width=config["d_kv"],
        hidden=config["d_ff"],
        encoder_layers=config["num_layers"],
        decoder_layers=config.get("num_decoder_layers") or config["num_layers"],
        activation=activation,
        gated=projection.startswith("gated-"),
        tied=_scales_output(config) and _head(weights).equal(weights["shared.weight"]),
        scaled_attention=False,
        buckets=config.get("relative_attention_num_buckets", 32),
        max_distance=config.get("relative_attention_max_distance", 128),
        epsilon=config.get("layer_norm_epsilon", 1e-6),
        bigrams=0,
    )


def _scales_output(config: dict[str, Any]) -> bool:
    """The first T5 does, and no mT5. Since version 5, transformers saves them all as tied."""
    scales = config.get("scale_decoder_outputs", config.get("tie_word_embeddings", True))
    return config["model_type"] == "t5" and bool(scales)


def _head(weights: dict[str, Tensor]) -> Tensor:
    return weights.get("lm_head.weight", weights["shared.weight"])


def _output_layer(config: dict[str, Any], weights: dict[str, Tensor]) -> Tensor:
    """Our untied network does not scale its states, so the scale goes into the weights."""
    return _head(weights) * float(config["d_model"] ** -0.5) if _scales_output(config) else _head(weights)


def _renamed(weights: dict[str, Tensor], shape: Shape) -> dict[str, Tensor]:
    """Ours join the projections that read the same input, for fewer and larger products."""
    sources = {
        "embedding.weight": ["shared"],
        "decoder.memory.weight": [
            f"decoder.block.{i}.layer.1.EncDecAttention.{part}"
            for i in range(shape.decoder_layers)
            for part in "kv"
        ],
    }
    attention = ("attention", "SelfAttention", ["q", "k", "v"], "o")
    cross_attention = ("cross_attention", "EncDecAttention", ["q"], "o")
    feed_forward = ("feed_forward", "DenseReluDense", ["wi_0", "wi_1"] if shape.gated else ["wi"], "wo")
    for stack, layers, parts in (
        ("encoder", shape.encoder_layers, (attention, feed_forward)),
        ("decoder", shape.decoder_layers, (attention, cross_attention, feed_forward)),
    ):
        sources[f"{stack}.norm.weight"] = [f"{stack}.final_layer_norm"]
        sources[f"{stack}.position_bias.table"] = [
            f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias"
        ]
        for layer in range(layers):
            for number, (part, module, inward, outward) in enumerate(parts):
                ours, theirs = f"{stack}.{part}.{layer}", f"{stack}.block.{layer}.layer.{number}"
                sources[f"{ours}.norm.weight"] = [f"{theirs}.layer_norm"]
                sources[f"{ours}.inward.weight"] = [f"{theirs}.{module}.{name}" for name in inward]
                sources[f"{ours}.outward.weight"] = [f"{theirs}.{module}.{outward}"]
    return {
        ours: torch.cat([weights[f"{name}.weight"] for name in theirs]) for ours, theirs in sources.items()
    }
