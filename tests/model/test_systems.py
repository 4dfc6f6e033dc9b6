"""What it takes to add a system or a kind, and how each system is selected."""

import subprocess
import sys
from dataclasses import replace

import pytest
import torch

from noiviet import train
from noiviet.model import load
from noiviet.model.labels import KINDS, kinds_by_label
from noiviet.model.network.t5 import Network
from noiviet.model.stored import Model
from noiviet.model.streaming.writers.rules import RuleWriter
from noiviet.model.systems import SYSTEMS, System
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Tag


class KindWriter(RuleWriter):
    """Writes each span as the name of its kind."""

    def write_spans(self, spans):
        return [f"<{span[0].kind}>" for span in spans]


@pytest.mark.slow
def test_a_system_is_a_writer_and_a_line(drills, drill_recipe, tmp_path, monkeypatch):
    monkeypatch.setattr("noiviet.model.streaming.writers.rules.KindWriter", KindWriter, raising=False)
    monkeypatch.setitem(SYSTEMS, "kinds", System("kinds", "rules.KindWriter", None, heads=True))
    train(drills, tmp_path, system="kinds", recipe=drill_recipe, steps=40, validations=1, device="cpu")
    assert "mua <cardinal> con bò" in load(tmp_path, "cpu").write("bà lan mua ba mươi hai con bò tại huế")


@pytest.mark.slow
def test_the_engine_and_the_rules_writer_need_no_torch():
    program = (
        "import sys; sys.modules['torch'] = None;"
        "import noiviet.model.streaming.engine, noiviet.model.streaming.writers.rules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("system", "guard"), [("chooser", True), ("spans", True), ("rtw", False), ("hybrid", False)]
)
def test_only_our_system_is_selected_guarded(
    small_release, tiny_recipe, tmp_path, monkeypatch, system, guard
):
    engines, make = [], Model.engine
    monkeypatch.setattr(Model, "engine", lambda *model, **settings: noted(make(*model, **settings)))

    def noted(engine):
        engines.append(engine)
        return engine

    train(small_release, tmp_path, system=system, recipe=tiny_recipe, steps=1, device="cpu")
    assert [engine.writer.settings.guard for engine in engines] == [guard]


def kinds_heard(model, text):
    engine, words = model.engine(), []
    engine.observers.append(lambda _, chunk: words.extend(chunk))
    engine.open().push(text)
    return {word.key: word.kind for word in words if word.tag == Tag.BEGIN}


@pytest.mark.slow
def test_a_model_from_before_a_kind_was_added_goes_on(drills, drill_recipe, tmp_path, monkeypatch):
    """Its labels are not today's: the later kinds stand both before and after those that it knows."""
    earlier = [kind for kind in KINDS if kind not in (Kind.ORDINAL, Kind.TIME)][::-1]
    options = {"system": "spans", "recipe": drill_recipe, "validations": 1, "device": "cpu"}
    with monkeypatch.context() as patch:
        patch.setattr("noiviet.model.training.starting.Network", lambda *given: Network(*given, earlier))
        train(drills, tmp_path, steps=30, **options)
    assert train(drills, tmp_path, steps=70, **options).best.steps == 70
    model = load(tmp_path, "cpu")
    assert model.network.kinds == tuple(earlier)
    heard = kinds_heard(model, "phây búc mua ba mươi hai con bò tại huế bà lan bán")
    assert heard == {"phây": Kind.FOREIGN, "ba": Kind.CARDINAL}


def test_spare_labels_and_unknown_kinds_are_plain():
    assert (
        kinds_by_label(("time", "chemical", "date")) == [Kind.TIME, Kind.PLAIN, Kind.DATE] + [Kind.PLAIN] * 29
    )


def test_the_tagger_grows_when_its_spare_labels_run_out(random_model):
    small = random_model("hybrid")
    kinds = [*(f"kind {number}" for number in range(40)), "date"]
    file = replace(small, network=Network(small.network.shape, small.network.system, kinds=kinds)).to_file()
    model = Model.from_file(file)
    with torch.no_grad():
        tags, kind_labels, *_ = model.network.tagger.bias.split(model.network.label_sizes)
        tags[Tag.BEGIN] = kind_labels[40] = 1000
    assert set(kinds_heard(model, "một hai ba bốn năm sáu bảy").values()) == {Kind.DATE}
