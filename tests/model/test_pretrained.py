import json
import os
import shutil
from dataclasses import replace

import pytest
import torch

from noiviet import NoivietError, train
from noiviet.model import load
from noiviet.model.batches import Loss, collate
from noiviet.model.chunking import cut_chunks, encode_layout, lay_out
from noiviet.model.examples import Example, Lesson
from noiviet.model.pretrained import load_t5
from noiviet.model.recipes import PRESETS
from noiviet.model.systems import SYSTEMS
from noiviet.model.tokenizer import END, START, Tokenizer

RTW = SYSTEMS["rtw"]


@pytest.mark.parametrize("name", ["google-t5/t5-small", "google/flan-t5-small"])
@torch.no_grad()
def test_forward_pass_equals_transformers(name):
    from transformers import T5ForConditionalGeneration

    network, tokenizer = load_t5(name, RTW)
    # Longer than the position bias reaches, so that every bucket is used.
    source = [
        *tokenizer.encode("translate English to German: " + "The house by the river is small. " * 20),
        END,
    ]
    target = tokenizer.encode("Das Haus am Fluss ist klein. " * 5)
    theirs = T5ForConditionalGeneration.from_pretrained(name).eval()(
        input_ids=torch.tensor([source]), decoder_input_ids=torch.tensor([[START, *target]])
    )
    layout = lay_out(source, cut_chunks([0, len(source)], 1, 0))
    batch = collate([Example(layout, [0], [(0, 0, 0, 0)], [Lesson(0, len(source), target)])])
    layout, sources, targets = map(torch.from_numpy, (batch.layout, batch.sources, batch.targets))
    states = encode_layout(network.eval(), layout, window=8)[0]
    scores = network.next_token_scores(Loss(network, 8).decode(states, layout[0, 0], sources, targets))
    torch.testing.assert_close(
        states[: len(source)], theirs.encoder_last_hidden_state[0], atol=1e-4, rtol=1e-4
    )
    torch.testing.assert_close(scores[0, : len(target) + 1], theirs.logits[0], atol=1e-3, rtol=1e-4)


@pytest.fixture(scope="module")
def t5_folder(tmp_path_factory, pairs):
    """Laid out as EnViT5 is: gated, untied, a BPE tokenizer and pickled weights."""
    from transformers import T5Config, T5ForConditionalGeneration

    folder = tmp_path_factory.mktemp("t5")
    tokenizer = Tokenizer.train((word for pair in pairs for word in pair.written.split()), 500)
    sizes = {
        "d_model": 16,
        "d_kv": 8,
        "d_ff": 16,
        "num_heads": 2,
        "num_layers": 1,
        "feed_forward_proj": "gated-gelu",
    }
    weights = T5ForConditionalGeneration(T5Config(vocab_size=tokenizer.size + 12, **sizes)).state_dict()
    torch.save(weights, folder / "pytorch_model.bin")
    (folder / "config.json").write_text(
        json.dumps({"model_type": "t5", "tie_word_embeddings": False, **sizes})
    )
    (folder / "spiece.model").write_bytes(tokenizer.proto)
    return folder


@pytest.mark.parametrize("system", ["rtw", "spans"])
def test_the_papers_recipe_trains_from_a_folder(t5_folder, small_release, tmp_path, system):
    recipe = replace(PRESETS["paper"], pretrained=str(t5_folder), batch_tokens=256)
    train(small_release, tmp_path, system=system, recipe=recipe, steps=1, device="cpu")
    start, model = load_t5(str(t5_folder), RTW)[0], load(tmp_path, "cpu")
    assert 0 < (model.network.embedding.weight - start.embedding.weight).abs().max() < 1e-3
    assert model.tokenizer.proto == (t5_folder / "spiece.model").read_bytes()


def test_pickled_code_is_never_run(t5_folder, tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    folder = shutil.copytree(t5_folder, tmp_path / "t5")
    torch.save({"shared.weight": Trap()}, folder / "pytorch_model.bin")
    with pytest.raises(NoivietError, match="not a usable T5"):
        load_t5(str(folder), RTW)
    assert not (tmp_path / "sprung").exists()


def test_another_kind_of_model_is_named(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(NoivietError, match="not a T5 but 'bert'"):
        load_t5(str(tmp_path), RTW)


def test_a_model_that_cannot_be_downloaded(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(NoivietError, match="could not be downloaded"):
        load_t5("noiviet/absent", RTW)
