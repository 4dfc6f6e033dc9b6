"""A model of each format, written here without the project's writer, must open and compute what it did."""

import json
import math

import pytest
import safetensors.torch
import torch
import xxhash

from noiviet.model import load
from noiviet.model.labels import CASES, ENDINGS, kinds_by_label
from noiviet.model.network.chunking import cut_chunks, lay_out, stack_layouts
from noiviet.model.streaming.settings import Mode
from noiviet.model.targets import Target
from noiviet.model.tokenizer import SubwordTokenizer

NOTES = """{"format_version": 1, "system": "spans", "window": 4, "shape": {
    "vocabulary": 300, "width": 8, "heads": 2, "head_width": 4, "hidden": 16, "encoder_layers": 1,
    "decoder_layers": 1, "activation": "relu", "gated": false, "tied": true, "scaled_attention": true,
    "buckets": 32, "max_distance": 128, "epsilon": 1e-06, "bigrams": 32}}"""
STACK = {
    "position_bias.table": (32, 2),
    "attention.0.norm.weight": (8,),
    "attention.0.inward.weight": (24, 8),
    "attention.0.outward.weight": (8, 8),
    "feed_forward.0.norm.weight": (8,),
    "feed_forward.0.inward.weight": (16, 8),
    "feed_forward.0.outward.weight": (8, 16),
    "norm.weight": (8,),
}
TENSORS = {
    "embedding.weight": (300, 8),
    "bigrams.weight": (32, 64),
    "widen_bigrams.weight": (8, 64),
    "tagger.weight": (43, 8),
    "tagger.bias": (43,),
    "span_places.weight": (32, 8),
    "decoder.memory.weight": (16, 8),
    "decoder.cross_attention.0.norm.weight": (8,),
    "decoder.cross_attention.0.inward.weight": (8, 8),
    "decoder.cross_attention.0.outward.weight": (8, 8),
    **{f"{side}.{name}": shape for side in ("encoder", "decoder") for name, shape in STACK.items()},
}


def as_tensor(data):
    return torch.tensor(list(data), dtype=torch.uint8)


def stored(folder, shapes, notes, texts):
    tensors = {
        name: torch.tensor([(i * i + len(name)) % 23 / 22 - 0.5 for i in range(math.prod(shape))]).view(shape)
        for name, shape in shapes.items()
    }
    tensors["tokenizer.model"] = as_tensor(SubwordTokenizer.train(["xin", "chào"], 300).proto)
    tensors |= {name: as_tensor(text.encode()) for name, text in (texts | {"notes.json": notes}).items()}
    data = b"".join(name.encode() + tensors[name].numpy().tobytes() for name in sorted(tensors))
    tensors["checksum"] = as_tensor(xxhash.xxh3_128_digest(data))
    safetensors.torch.save_file(tensors, folder / "model.safetensors")
    return load(folder, "cpu")


@pytest.fixture
def model(tmp_path):
    return stored(tmp_path, TENSORS, NOTES, {})


@torch.inference_mode()
def test_its_weights_mean_the_same(model, training_pass):
    layout = lay_out([17, 40, 5, 263, 99, 7, 1], cut_chunks(range(8), 2, 1))
    states, scores, _ = training_pass(model.network, model.window, layout, [Target(2, 6, [31, 8])])
    labels = [head[6, 1].item() for head in model.network.label(states)]
    assert labels == pytest.approx([0.2282, -0.2771, 0.4623, 0.0424], abs=1e-4)
    assert scores[0, :3, 8].tolist() == pytest.approx([0.25, -0.0586, -0.0532], abs=1e-4)


def test_its_labels_mean_the_same(model):
    assert " ".join(kinds_by_label(model.network.kinds)) == (
        "plain cardinal ordinal decimal percent date time fraction range score money measure roman digits "
        "code electronic symbol abbreviation foreign" + " plain" * 13
    )
    assert [case("ab") for case in CASES] == ["ab", "Ab", "AB"]
    assert ENDINGS == ("", ",", ".", "?", "!")


def test_a_chooser_of_format_2_means_the_same(tmp_path):
    encoder = {name: it for name, it in TENSORS.items() if name.startswith(("embedding", "encoder"))}
    ngrams = {"pairs": (64, 16), "triples": (64, 16), "widen": (8, 48)}
    shapes = encoder | {f"ngrams.{name}.weight": shape for name, shape in ngrams.items()}
    notes = json.loads(NOTES) | {"format_version": 2, "system": "chooser", "style": {"time": "8:30"}}
    notes["shape"] |= {"bigrams": 0, "ngrams": 64}
    names = "febut\tphây búc\tFacebook\t7"
    shapes |= {"tagger.weight": (171, 8), "tagger.bias": (171,)}
    model = stored(tmp_path, shapes, json.dumps(notes), {"names.tsv": names})
    layout = stack_layouts([lay_out([17, 40, 5, 263, 99, 7, 1], cut_chunks(range(8), 2, 1))])
    labels = [head[0, 6, 1].item() for head in model.network.label(model.network.encode(layout, 4))]
    assert labels == pytest.approx([0.1169, 0.383, 0.4556, -0.3502, -0.2077], abs=1e-4)
    assert [(name.written, count) for name, count in model.names.sounding_like(["phê", "bút"])] == [
        ("Facebook", 7)
    ]
    assert model.style.time == "8:30"


RUNNING_TEXT = {name: it for name, it in TENSORS.items() if name != "span_places.weight"} | {
    "tagger.weight": (3, 8),
    "tagger.bias": (3,),
}


def test_an_rtw_of_format_1_keeps_the_short_context_that_it_learned(tmp_path):
    model = stored(tmp_path, RUNNING_TEXT, NOTES.replace("spans", "rtw"), {})
    assert model.context == model.window == 4
    for mode in Mode:
        assert model.write("xin chào cả nhà mình", mode=mode).lower() == "xin chào cả nhà mình"


@torch.inference_mode()
def test_an_rtw_of_format_3_means_the_same(tmp_path, training_pass):
    notes = json.loads(NOTES) | {"format_version": 3, "system": "rtw", "context": 256}
    notes["shape"] |= {"ngrams": 0, "end_bias": True}
    model = stored(
        tmp_path, RUNNING_TEXT | {"decoder.end_position_bias.table": (32, 2)}, json.dumps(notes), {}
    )
    layout = lay_out([17, 40, 5, 263, 99, 7, 1], cut_chunks(range(8), 2, 1))
    _, scores, _ = training_pass(model.network, model.window, layout, [Target(2, 6, [31, 8])])
    assert model.context == 256
    assert scores[0, :3, 8].tolist() == pytest.approx([0.3397, 0.0142, 0.0348], abs=1e-4)
