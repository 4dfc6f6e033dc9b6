"""A small release, the loopback speech service, and a tiny ChunkFormer."""

import runpy
import shutil
import sys
import types
import warnings
from pathlib import Path

import edge_tts.communicate
import pytest
import yaml

from noiviet import build
from noiviet.tts_asr.recognizing import Recognizer

serving = runpy.run_path(str(Path(__file__).with_name("speech_server.py")))["serving"]


@pytest.fixture
def server():
    with serving() as server:
        yield server


@pytest.fixture(autouse=True)
def _stay_on_this_machine(monkeypatch, tmp_path):
    """A test that forgot its server would find no address to call, and not Microsoft's."""
    monkeypatch.setattr(edge_tts.communicate, "WSS_URL", "ws:///?")
    monkeypatch.setattr("noiviet.pipelines.noising.running.default_cache", lambda: tmp_path / "cache")


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    return build(out=tmp_path_factory.mktemp("pristine"), train=5, validation=5, test=300)


@pytest.fixture(scope="session")
def pairs(pristine):
    return list(pristine.pairs("test"))


@pytest.fixture
def release(pristine, tmp_path):
    return shutil.copytree(pristine.location.address, tmp_path / "release")


@pytest.fixture(scope="session")
def chunkformer_folder(tmp_path_factory):
    """The real ChunkFormer with random weights."""
    # PyPI's torchaudio cannot load its CUDA library beside a CPU-only torch, and ChunkFormer uses none of it.
    extension = sys.modules["torchaudio._extension"] = types.ModuleType("torchaudio._extension")
    vars(extension).update(_IS_TORCHAUDIO_EXT_AVAILABLE=False, fail_if_no_align=lambda function: function)
    import torch

    with warnings.catch_warnings(action="ignore"):
        from chunkformer import ChunkFormerModel

    words = ["<blank>", "<unk>", *(f"▁{word}" for word in ("một", "hai", "ba", "mươi", "hoà", "và", "của"))]
    sizes = {"attention_heads": 2, "linear_units": 32, "num_blocks": 1}
    config = {
        "input_dim": 80,
        "output_dim": len(words),
        "encoder_conf": sizes | {"output_size": 16, "dynamic_conv": True, "cnn_module_norm": "layer_norm"},
        "decoder_conf": sizes,
    }
    folder = tmp_path_factory.mktemp("tiny")
    torch.manual_seed(0)
    model = ChunkFormerModel(config)
    with torch.no_grad():  # centred, so that the text depends on the sound, and never blank
        typical = model.encode(torch.rand(1, 400, 80) * 20, torch.tensor([400]), 0, 0, 0)[0].mean((0, 1))
        output = model.get_ctc().ctc_lo
        output.bias.copy_(-output.weight @ typical)
        output.bias[:2] = -100
    model.save_pretrained(folder)
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    (folder / "vocab.txt").write_text("".join(f"{w} {n}\n" for n, w in enumerate(words)), encoding="utf-8")
    return folder


@pytest.fixture
def chunkformer(chunkformer_folder):
    return Recognizer(str(chunkformer_folder), batch_size=4)
