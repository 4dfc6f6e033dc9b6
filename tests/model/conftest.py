from dataclasses import replace
from functools import cache

import pytest
import torch

from noiviet import build, train
from noiviet.model import load
from noiviet.model.labels import UNCHANGED
from noiviet.model.network.t5 import Network
from noiviet.model.recipes import Recipe, Shape
from noiviet.model.stored import Model
from noiviet.model.systems import SYSTEMS
from noiviet.model.tokenizer import END, START, SubwordTokenizer
from noiviet.model.training.augmentation import join
from noiviet.model.training.batches import collate
from noiviet.model.training.examples import Example, vocabulary_words
from noiviet.model.training.loss import teacher_forced
from noiviet.schemas.release import Release

TINY = Shape(
    700,
    width=32,
    heads=2,
    head_width=16,
    hidden=64,
    encoder_layers=3,
    decoder_layers=2,
    bigrams=256,
    ngrams=512,
    end_bias=True,
)
WINDOW = 12


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """Tiny products gain nothing from threads, and lose much on a busy machine."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="session")
def small_release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model") / "release"
    build(out=folder, train=150, validation=4, test=12, workers=1)
    return folder


@pytest.fixture(scope="session")
def pairs(small_release):
    return list(Release.open(small_release).pairs("train"))


@pytest.fixture(scope="session")
def long_pair(pairs):
    """Several windows long."""
    return join(pairs[:3])


@pytest.fixture(scope="session")
def tiny_recipe():
    return Recipe(replace(TINY, encoder_layers=1, decoder_layers=1), window=WINDOW, batch_tokens=256)


@pytest.fixture(scope="session")
def random_model(pairs):
    """Makes an untrained model, in double precision so that no rounding flips a choice."""
    words = [word for pair in pairs for word in vocabulary_words(pair, SYSTEMS["rtw"])]
    tokenizer = SubwordTokenizer.train(words, TINY.vocabulary)

    @cache
    def make(system):
        torch.manual_seed(1)
        network = (
            Network(replace(TINY, vocabulary=tokenizer.size, tied=False), SYSTEMS[system]).double().eval()
        )
        with torch.no_grad():
            for parameter in network.parameters():
                parameter += 0.1 * torch.randn_like(parameter)
            network.embedding.weight *= 5  # so that states differ from word to word
            network.embedding.weight[START] = 0
            if network.system.decoder_input:  # it chooses among a few tokens, one of which is the end
                network.output.weight *= 0.01
                network.output.weight[[END, *range(300, 306)]] *= 100
        return Model(network=network, tokenizer=tokenizer, window=WINDOW)

    return make


@pytest.fixture(scope="session")
def training_pass():
    """Gives one example's encoder states, its scores for each target token, and the right answers."""

    @torch.no_grad()
    def run(network, window, layout, targets):
        batch = collate([Example(layout, [0], [UNCHANGED], targets)])
        states = network.encode(batch.layout, window)[0]
        scores = network.next_token_scores(teacher_forced(network, states, batch))
        return states, scores, torch.from_numpy(batch.targets.answers)

    return run


@pytest.fixture(scope="session")
def drills(tmp_path_factory):
    """A release that a tiny model can master in seconds."""
    folder = tmp_path_factory.mktemp("drills")
    people = ["Ông Hùng", "Bà Lan", "Anh Tuấn", "Chị Mai", "UBND xã", "Công ty này", "Facebook", "Người dân"]
    deeds = ["mua", "bán", "nhận được", "đã trồng", "cần thêm", "gửi đi"]
    things = ["cây xanh", "con bò", "chiếc xe", "cuốn sách", "tấn gạo"]
    places = ["ở Hà Nội", "tại Huế", "trong tuần qua", "vào sáng nay"]
    lines = [
        f"{person} {deed} {11 + (((a * 6 + b) * 5 + c) * 4 + d) * 37 % 89} {thing} {place}."
        for a, person in enumerate(people)
        for b, deed in enumerate(deeds)
        for c, thing in enumerate(things)
        for d, place in enumerate(places)
    ]
    (folder / "drills.txt").write_text("\n".join(lines), encoding="utf-8")
    build([folder / "drills.txt"], out=folder / "release", train=880, validation=10, test=60, workers=1)
    return folder / "release"


@pytest.fixture(scope="session")
def drill_recipe():
    shape = replace(TINY, width=48, head_width=24, encoder_layers=2, decoder_layers=1)
    return Recipe(shape, window=24, batch_tokens=512, learning_rate=0.015)


@pytest.fixture(scope="session")
def trained_folder(drills, drill_recipe, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    train(drills, folder, recipe=drill_recipe, steps=300, validations=1, device="cpu")
    return folder


@pytest.fixture(scope="session")
def trained(trained_folder):
    return load(trained_folder, "cpu")


@pytest.fixture(scope="session")
def spans_folder(drills, drill_recipe, tmp_path_factory):
    folder = tmp_path_factory.mktemp("spans")
    train(drills, folder, system="spans", recipe=drill_recipe, steps=300, validations=1, device="cpu")
    return folder
