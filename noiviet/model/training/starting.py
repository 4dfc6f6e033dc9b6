"""The model that a run starts with: a new one, a pretrained T5, or one of ours to fine-tune."""

import logging
from collections import Counter
from dataclasses import replace
from itertools import chain

import torch

from noiviet.errors import NoivietError
from noiviet.model.choosing.names import NameTable
from noiviet.model.labels import KINDS
from noiviet.model.network.pretrained import load_t5
from noiviet.model.network.t5 import Network
from noiviet.model.recipes import Recipe
from noiviet.model.stored import Model
from noiviet.model.systems import System
from noiviet.model.tokenizer import SubwordTokenizer
from noiviet.model.training import name_counts
from noiviet.model.training.data import TrainingData
from noiviet.model.training.examples import Preprocessor, vocabulary_words
from noiviet.normalizers.style import Style

TOKENIZER_ROWS = 150_000
SPELLING_ROWS = 20_000
MOST_UNSPELLABLE = 0.1  # of those rows

log = logging.getLogger(__name__)


def first_model(
    data: TrainingData, system: System, recipe: Recipe, earlier: Model | None, style: Style
) -> Model:
    torch.manual_seed(recipe.seed)
    if earlier:
        network, tokenizer = _carried_over(earlier.network, system, recipe), earlier.tokenizer
    elif recipe.pretrained:
        network, tokenizer = load_t5(recipe.pretrained, system, recipe.dropout)
    else:
        pairs = data.sample("train", TOKENIZER_ROWS)
        words = (word for pair in pairs for word in vocabulary_words(pair, system))
        tokenizer = SubwordTokenizer.train(words, recipe.shape.vocabulary)
        network = Network(replace(recipe.shape, vocabulary=tokenizer.size), system, recipe.dropout)
    names = _names(data, recipe, earlier) if system.chooses else NameTable()
    return Model(network=network, tokenizer=tokenizer, window=recipe.window, names=names, style=style)


def check_spelling(data: TrainingData, preprocessor: Preprocessor) -> None:
    """The feed leaves out rows that the tokenizer would change, which is tolerable only if they are few."""
    by_row = [preprocessor.unspellable(pair) for pair in data.sample("train", SPELLING_ROWS)]
    name = preprocessor.recipe.pretrained
    if share := sum(map(bool, by_row)) / len(by_row):
        words = " ".join(word for word, _ in Counter(chain.from_iterable(by_row)).most_common(5))
        fault = f"the tokenizer of {name} cannot spell {share:.2%} of the rows ({words})"
        if share > MOST_UNSPELLABLE:
            raise NoivietError(f"{fault}: choose a T5 that was trained on Vietnamese")
        log.warning("%s, which are left out", fault)


def _carried_over(earlier: Network, system: System, recipe: Recipe) -> Network:
    """Every weight that the system has a use for. Heads that it adds come after those that it shares."""
    kinds = [*earlier.kinds, *(kind for kind in KINDS if kind not in earlier.kinds)]
    network, given = Network(earlier.shape, system, recipe.dropout, kinds), earlier.state_dict()
    for name, weights in network.state_dict().items():
        if name in given:
            shared = min(len(weights), len(given[name]))
            weights[:shared] = given[name][:shared]
    return network


def _names(data: TrainingData, recipe: Recipe, earlier: Model | None) -> NameTable:
    counts = name_counts.count_names(data.batches("train", name_counts.COLUMNS), recipe.name_articles)
    return NameTable.of(counts + earlier.names.counts() if earlier else counts)
