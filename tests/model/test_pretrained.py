import json
import os
import shutil
from dataclasses import replace

import pytest
import torch
from sentencepiece import SentencePieceTrainer

from noiviet import NoivietError, build, train
from noiviet.model import load
from noiviet.model.network.chunking import cut_chunks, lay_out
from noiviet.model.network.pretrained import load_t5
from noiviet.model.recipes import PRESETS
from noiviet.model.systems import SYSTEMS
from noiviet.model.targets import Target
from noiviet.model.tokenizer import END, START, SubwordTokenizer
from noiviet.model.training.data import TrainingData
from noiviet.model.training.examples import Preprocessor
from noiviet.model.training.feed import Feed, Position
from noiviet.schemas.release import Release

pytestmark = pytest.mark.slow

RTW = SYSTEMS["rtw"]


@torch.no_grad()
def assert_same_forward_pass(training_pass, network, reference, source, target):
    theirs = reference.eval()(
        input_ids=torch.tensor([source]), decoder_input_ids=torch.tensor([[START, *target]])
    )
    layout = lay_out(source, cut_chunks([0, len(source)], 1, 0))
    states, scores, _ = training_pass(network.eval(), 8, layout, [Target(0, len(source), target)])
    torch.testing.assert_close(
        states[: len(source)], theirs.encoder_last_hidden_state[0], atol=1e-4, rtol=1e-4
    )
    torch.testing.assert_close(scores[0, : len(target) + 1], theirs.logits[0], atol=1e-3, rtol=1e-4)


@pytest.mark.parametrize("name", ["google-t5/t5-small", "google/flan-t5-small"])
def test_forward_pass_equals_transformers(name, training_pass):
    from transformers import T5ForConditionalGeneration

    network, tokenizer = load_t5(name, RTW)
    # Longer than the position bias reaches, so that every bucket is used.
    source = tokenizer.encode("translate English to German: " + "The house by the river is small. " * 20)
    target = tokenizer.encode("Das Haus am Fluss ist klein. " * 5)
    assert_same_forward_pass(
        training_pass, network, T5ForConditionalGeneration.from_pretrained(name), [*source, END], target
    )


@pytest.mark.parametrize("has_own_head", [False, True])
@pytest.mark.parametrize(("family", "tied"), [("MT5", False), ("T5", False), ("T5", True)])
def test_a_checkpoint_that_transformers_saved_keeps_its_output_layer(
    t5_folder, tmp_path, family, tied, has_own_head, training_pass
):
    import transformers

    torch.manual_seed(0)
    sizes = {"vocab_size": 40, "d_model": 16, "d_kv": 8, "d_ff": 16, "num_heads": 2, "num_layers": 1}
    config = getattr(transformers, f"{family}Config")(tie_word_embeddings=tied, **sizes)
    reference = getattr(transformers, f"{family}ForConditionalGeneration")(config)
    if has_own_head:
        reference.lm_head.weight = torch.nn.Parameter(torch.randn(40, 16))
    reference.save_pretrained(tmp_path)
    shutil.copy(t5_folder / "spiece.model", tmp_path)
    network, _ = load_t5(str(tmp_path), RTW)
    assert_same_forward_pass(training_pass, network, reference, [5, 9, 30, END], [7, 8, 21])


def test_a_tokenizer_that_cannot_spell_vietnamese_is_refused(small_release, tmp_path):
    recipe = replace(PRESETS["paper"], pretrained="google-t5/t5-small")
    with pytest.raises(NoivietError, match=r"t5-small cannot spell 100.00% of the rows"):
        train(small_release, tmp_path / "model", recipe=recipe, steps=1, device="cpu")
    assert not (tmp_path / "model").exists()


def test_rows_that_the_tokenizer_would_change_are_left_out(t5_folder, tmp_path, caplog):
    things = [*(f"con {name}" for name in ("bò", "gà", "vịt", "dê", "cá", "mèo")), "tấn gạo", "cây cam"]
    lines = [f"Nhà {who} có 25 {thing}." for thing in things for who in ("tôi", "anh", "chị", "em")]
    (tmp_path / "text.txt").write_text("\n".join([*lines, "Nhà này rộng 25 m²."]), encoding="utf-8")
    sizes = {"train": 33, "validation": 0, "test": 0}
    build([tmp_path / "text.txt"], out=tmp_path / "release", style="as-written", workers=1, **sizes)
    folder = shutil.copytree(t5_folder, tmp_path / "t5")
    with (folder / "spiece.model").open("wb") as file:  # it folds by NFKC, as SentencePiece does by default
        options = {"vocab_size": 300, "hard_vocab_limit": False, "byte_fallback": True, "minloglevel": 2}
        SentencePieceTrainer.train(sentence_iterator=iter(lines), model_writer=file, **options)
    recipe = replace(PRESETS["paper"], pretrained=str(folder), joining=0, noise=0)
    train(tmp_path / "release", tmp_path / "model", system="spans", recipe=recipe, steps=1, device="cpu")
    assert "cannot spell 3.03% of the rows (m²), which are left out" in caplog.text
    preprocessor = Preprocessor(load(tmp_path / "model", "cpu").tokenizer, SYSTEMS["spans"], recipe)
    assert (
        len(
            next(
                Feed(TrainingData([Release.open(tmp_path / "release")]), preprocessor).serve(Position())
            ).batch.labels
        )
        == 32
    )


def test_an_unknown_token_is_not_written(t5_folder):
    tokenizer, unknown = SubwordTokenizer((t5_folder / "spiece.model").read_bytes()), 2
    assert tokenizer.decode([*tokenizer.encode("xin"), unknown, *tokenizer.encode("chào")]) == "xin chào"


@pytest.fixture(scope="module")
def t5_folder(tmp_path_factory, pairs):
    """Laid out as EnViT5 is: gated, untied, a BPE tokenizer and pickled weights."""
    from transformers import T5Config, T5ForConditionalGeneration

    folder = tmp_path_factory.mktemp("t5")
    tokenizer = SubwordTokenizer.train((word for pair in pairs for word in pair.written.split()), 500)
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


def test_a_size_given_as_text_is_refused(t5_folder, tmp_path):
    config = shutil.copytree(t5_folder, tmp_path / "t5") / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"d_model": "16"}))
    with pytest.raises(NoivietError, match="not a usable T5"):
        load_t5(str(config.parent), RTW)


def test_a_missing_tokenizer_is_named(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "mt5"}')
    with pytest.raises(NoivietError, match=r"has no spiece\.model"):
        load_t5(str(tmp_path), RTW)


def test_a_model_that_cannot_be_downloaded(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(NoivietError, match="could not be downloaded"):
        load_t5("noiviet/absent", RTW)
