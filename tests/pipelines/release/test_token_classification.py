import json
import runpy
import sys
from pathlib import Path

import pytest

from noiviet.schemas.release import Release

pytestmark = pytest.mark.slow
EXAMPLE = str(Path(__file__).parents[3] / "examples" / "token_classification.py")


@pytest.fixture
def tokenizer(pristine):
    """It spells each word letter by letter, so that tokens and words differ."""
    from transformers import BertTokenizer

    letters = sorted({letter for pair in Release.open(pristine).pairs("train") for letter in pair.spoken})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    return BertTokenizer({token: number for number, token in enumerate(tokens)}, do_lower_case=False)


def test_a_words_tag_goes_to_its_first_token(tokenizer):
    encoded = runpy.run_path(EXAMPLE)["encode"]({"spoken": "chi ba mươi", "tags": [0, 1, 2]}, tokenizer)
    assert encoded["labels"] == [-100, 0, -100, -100, 1, -100, 2, -100, -100, -100, -100]


def test_the_example_learns_from_a_release_as_it_is(pristine, tokenizer, tmp_path, monkeypatch, capsys):
    import torch
    from transformers import BertConfig, BertModel

    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(tokenizer), **sizes)).save_pretrained(tmp_path / "tiny")
    tokenizer.save_pretrained(tmp_path / "tiny")
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", True)
    options = ["--steps=20", "--batch-size=20", "--learning-rate=0.01", f"--out={tmp_path / 'tagger'}"]
    monkeypatch.setattr(sys, "argv", [EXAMPLE, str(pristine), str(tmp_path / "tiny"), *options])
    runpy.run_path(EXAMPLE, run_name="__main__")
    losses = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()]
    assert len(losses) == 20
    assert losses[-1] < 0.7 * losses[0]
    saved = json.loads((tmp_path / "tagger" / "config.json").read_text())
    assert saved["id2label"] == {"0": "O", "1": "B", "2": "I"}
