"""What must hold of any weights, so it is checked on random ones."""

from dataclasses import replace
from itertools import accumulate, chain, product
from random import Random

import pytest
import torch

from noiviet import NoivietError
from noiviet.model.network.chunking import cut_chunks, lay_out, stack_layouts
from noiviet.model.network.generation import Hypothesis, decode_step, generate
from noiviet.model.streaming.heard_words import complete_units, is_span
from noiviet.model.streaming.writers.prefix import Prefix
from noiviet.model.systems import SYSTEMS
from noiviet.model.targets import Cut, Target
from noiviet.model.tokenizer import END, START
from noiviet.schemas.pair import Tag

pytestmark = pytest.mark.slow

EVERY_CONTEXT = list(product(range(1, 6), range(3)))
ENGINES = [*((name, "dc") for name in SYSTEMS), *(("rtw", mode) for mode in ("bl", "cp", "ec", "offline"))]


@pytest.fixture(autouse=True)
def short_spans(monkeypatch):
    """Random weights often run on to the limit."""
    for writer in ("prefix", "read_tag_write", "span"):
        monkeypatch.setattr(f"noiviet.model.streaming.writers.{writer}.MAX_SPAN_TOKENS", 6)


def watched(engine):
    """The words that the engine tags, as it goes."""
    words = []
    engine.observers.append(lambda _, chunk: words.extend(chunk))
    return words


def run(engine, text):
    stream = engine.open()
    return " ".join(filter(None, [stream.push(text), stream.close()]))


def training_layout(model, text, chunk, look_ahead):
    pieces = [*map(model.tokenizer.heard, text.split()), (END,)]
    starts = [0, *accumulate(map(len, pieces))]
    return lay_out(list(chain(*pieces)), cut_chunks(starts, chunk, look_ahead)), starts


@pytest.mark.parametrize(("chunk", "look_ahead"), [*EVERY_CONTEXT, (20, 4)])
@pytest.mark.parametrize("mode", ["cp", "ec"])
@torch.no_grad()
def test_streaming_equals_the_masked_training_pass(random_model, long_pair, chunk, look_ahead, mode):
    model = random_model("rtw")
    engine = model.engine(chunk=chunk, look_ahead=look_ahead, mode=mode)
    engine.writer.write = lambda ready: None
    words = watched(engine)
    run(engine, long_pair.spoken)
    layout, starts = training_layout(model, long_pair.spoken, chunk, look_ahead)
    assert starts[-1] > (model.network.shape.encoder_layers + 1) * model.window
    trained = model.network.encode(stack_layouts([layout]), model.window)
    torch.testing.assert_close(torch.cat([word.states for word in words]), trained[0, : starts[-1]])


@pytest.mark.parametrize("mode", ["cp", "dc"])
def test_catching_up_in_strides_changes_nothing(random_model, long_pair, mode):
    model = random_model("spans")
    stream = model.stream(chunk=2, mode=mode)
    word_by_word = [*map(stream.push, long_pair.spoken.split()), stream.close()]
    assert " ".join(filter(None, word_by_word)) == model.write(long_pair.spoken, chunk=2, mode=mode)


@torch.no_grad()
def test_spans_are_decoded_as_they_are_trained(random_model, long_pair, training_pass):
    model = random_model("spans")
    engine = model.engine(chunk=3, look_ahead=1)
    words = watched(engine)
    run(engine, long_pair.spoken)
    layout, starts = training_layout(model, long_pair.spoken, 3, 1)
    units = complete_units(words, model.window)
    places = [0, *accumulate(map(len, units))]
    spans = {
        (starts[places[i]], starts[places[i + 1]]): unit for i, unit in enumerate(units) if is_span(unit)
    }
    engine.writer.tokenizer = type("Tokens", (), {"decode": staticmethod(list)})
    targets = [
        Target(*place, tokens)
        for place, tokens in zip(spans, engine.writer.decode([*spans.values()]), strict=True)
    ]
    _, scores, answers = training_pass(model.network, model.window, layout, targets)
    written = answers > END
    assert written.sum() > 20
    assert torch.equal(scores.argmax(-1)[written], answers[written])


@torch.no_grad()
def test_the_decoders_cache_changes_nothing_while_the_source_is_the_same(random_model):
    network = random_model("rtw").network
    torch.manual_seed(0)
    memory = network.decoder.remember(5 * torch.randn(16, 5, 32).double())
    heard = torch.ones(16, 5, dtype=torch.bool)
    first = [Hypothesis([START, *range(40, 40 + row % 4)], 2 + row % 3, keep_past=True) for row in range(16)]
    generate(network, first, memory, heard)
    prompts = [[*it.prompt, *it.written, 50, 51 + row] for row, it in enumerate(first)]
    cached = [Hypothesis(prompt, 20, it.past) for prompt, it in zip(prompts, first, strict=True)]
    fresh = [Hypothesis(prompt, 20) for prompt in prompts]
    for hypotheses in (cached, fresh):
        generate(network, hypotheses, memory, heard)
    assert any(it.cached and it.written for it in cached)
    assert [it.written for it in cached] == [it.written for it in fresh]


@torch.no_grad()
def test_several_cuts_in_one_pass_are_the_calls_of_a_stream(random_model, long_pair, training_pass):
    """With the decoder's cache, each token keeps the view of the source that its own call had."""
    model = random_model("rtw")
    network, (layout, _) = model.network, training_layout(model, long_pair.spoken, 3, 1)
    tokens, cuts = list(range(40, 49)), [Cut(2, 1), Cut(5, 4), Cut(6, 7)]
    states, scores, answers = training_pass(network, model.window, layout, [Target(0, 9, tokens, cuts=cuts)])
    assert answers[0, :13].tolist() == [*tokens, END, END, END, END]
    cache = torch.zeros(2, 2, 1, 2, 10, 16, dtype=torch.double)
    inputs, done = torch.tensor([[START, *tokens]]), 0
    for stop, (heard, written) in zip([10, 11, 12, 9], [*cuts, Cut(9, 9)], strict=True):
        memory, seen = network.decoder.remember(states[None, :heard]), torch.ones(1, 1, heard, dtype=bool)
        positions = torch.arange(done, written + 1)
        decoded = decode_step(network, inputs[:, positions], positions[None], cache, memory, seen)
        torch.testing.assert_close(
            network.next_token_scores(decoded)[0], scores[0, [*range(done, written), stop]]
        )
        done = written


def test_offline_decoding_is_one_call_a_sentence(random_model, long_pair):
    engine = random_model("rtw").engine(mode="offline")
    run(engine, long_pair.spoken)
    assert len(long_pair.tags) > 4 * engine.writer.window
    assert engine.writer.decoder_calls == 1


@pytest.mark.parametrize(("text", "kept"), [("xã", 3), ("xã. Ông", 1), ("xã " * 6, 0)])
def test_the_decoder_starts_afresh_at_a_sentence_end_or_a_run_on(random_model, text, kept):
    writer = random_model("rtw").engine(guard=False, retry=False).writer
    words = writer.words_of("về tới xã")
    words[2].tag, prefix = Tag.BEGIN, Prefix([])
    for _ in writer.calls(prefix, [[word] for word in words]):
        prefix.passages[-1].tokens = writer.tokenizer.encode(text)
    assert len(prefix.words) == kept
    assert writer.run_ons == (not kept)


@pytest.mark.parametrize(("second", "run_ons"), [("Xã", 1), ("xã " * 6, 2)])
def test_a_run_on_is_decoded_once_more_by_itself(random_model, second, run_ons):
    writer = random_model("rtw").engine(guard=False).writer
    words = writer.words_of("về tới xã")
    words[2].tag, prefix, texts, sources = Tag.BEGIN, Prefix([]), ["tới " * 6, second], []
    for _ in writer.calls(prefix, [[word] for word in words]):
        sources.append(prefix.words)
        prefix.passages[-1].tokens = writer.tokenizer.encode(texts.pop(0))
    assert sources == [words, words[2:]]
    assert " ".join(piece.text for piece in prefix.written) == f"về tới {second}".strip()
    assert (writer.decoder_calls, writer.run_ons) == (2, run_ons)


@pytest.mark.parametrize(("chunk", "look_ahead"), [(1, 0), (2, 2), (5, 1)])
@pytest.mark.parametrize("system", ["spans", "rtw"])
def test_words_past_the_look_ahead_change_nothing(random_model, pairs, long_pair, system, chunk, look_ahead):
    engine = random_model(system).engine(chunk=chunk, look_ahead=look_ahead)
    heard = long_pair.spoken.split()[: 20 + look_ahead]
    emitted = engine.open().push(heard)
    assert emitted
    for other in pairs[5:7]:
        assert run(engine, [*heard, other.spoken]).startswith(emitted)


def test_the_look_ahead_itself_is_seen(random_model, long_pair):
    states = []
    for last in ("một", "hai"):
        engine = random_model("spans").engine(chunk=3, look_ahead=2)
        words = watched(engine)
        engine.open().push([*long_pair.spoken.split()[:4], last])
        states.append(words[0].states)
    assert not torch.allclose(*states)


@pytest.mark.parametrize(("chunk", "look_ahead"), [(2, 2), (5, 0)])
def test_ec_equals_cp(random_model, long_pair, chunk, look_ahead):
    model = random_model("rtw")
    ec, cp = (
        model.write(long_pair.spoken, chunk=chunk, look_ahead=look_ahead, mode=mode, guard=False)
        for mode in ("ec", "cp")
    )
    assert ec == cp != long_pair.spoken


@pytest.mark.parametrize(("system", "mode"), ENGINES)
def test_a_batch_equals_its_streams_one_by_one(random_model, pairs, system, mode):
    """Streams join at different times, get their words unevenly, and leave their room to later ones."""
    model, random = random_model(system), Random(0)
    texts = [
        " ".join(pair.spoken.split()[:length]) for pair, length in zip(pairs, (19, 1, 0, 14, 7), strict=False)
    ]
    engine = model.engine(chunk=3, look_ahead=1, mode=mode, guard=False)
    waiting, live, outputs = list(enumerate(texts)), {}, [[] for _ in texts]
    while waiting or live:
        if waiting and random.random() < 0.5:
            row, text = waiting.pop(0)
            live[row] = (engine.open(), text.split())
        for stream, words in live.values():
            count = random.randrange(5)
            stream.feed(words[:count])
            del words[:count]
            if not words:
                stream.finish()
        engine.advance()
        for row in list(live):
            outputs[row] += live[row][0].read().split()
            if live[row][0].closed:
                del live[row]
    alone = [run(model.engine(chunk=3, look_ahead=1, mode=mode, guard=False), text) for text in texts]
    assert [" ".join(words) for words in outputs] == alone
    assert any(alone)


@pytest.mark.parametrize(("system", "mode"), [("rtw", "cp"), ("rtw", "ec"), ("rtw", "dc"), ("spans", "dc")])
def test_o_words_are_never_altered(random_model, long_pair, system, mode):
    """The heads may give one a capital and a mark."""
    engine = random_model(system).engine(mode=mode)
    words = watched(engine)
    written = run(engine, f"{long_pair.spoken} ☃ ünïcödé {'x' * 300} thuỷ")
    if system == "spans":
        written = " ".join(word.lower().rstrip(",.?!") for word in written.split())
    outside = [word.text for word in words if word.tag == Tag.OUTSIDE and not word.is_end]
    remaining = iter(written.split())
    assert len(outside) > 5
    assert all(word in remaining for word in outside)


@pytest.mark.parametrize(("system", "mode"), [("spans", "dc"), ("rtw", "dc"), ("rtw", "cp")])
def test_what_a_stream_holds_is_bounded(random_model, long_pair, system, mode):
    model = replace(random_model(system), context=24)
    stream = model.stream(mode=mode)
    for _ in range(2):
        stream.push(long_pair.spoken)
        held = stream.backlog
        assert len(held.tagged) <= model.window
        assert system == "spans" or stream.engine.writer.prefixes[held].size <= model.context
        assert len(held.track.tokens) <= 8 * model.window


def test_a_span_that_never_ends_is_cut(random_model):
    engine = random_model("spans").engine()
    engine.observers.append(lambda _, chunk: [setattr(word, "tag", Tag.INSIDE) for word in chunk])
    stream = engine.open()
    stream.push(["một"] * 100)
    assert stream.backlog.words_written > 100 - 2 * engine.writer.window


def test_dropped_streams_give_their_room_back(random_model):
    engine = random_model("rtw").engine()
    for _ in range(20):
        engine.open().push("một hai ba bốn năm sáu bảy tám")
    assert engine.reader.rings.shape[1] == 1
    assert not engine.writer.prefixes


@pytest.mark.parametrize("system", ["spans", "rtw", "wait-k"])
def test_an_utterance_after_another_starts_afresh(random_model, pairs, system):
    model = random_model(system)
    stream = model.stream()
    for pair in pairs[:2]:
        stream.feed(pair.spoken)
        stream.end_utterance()
    assert stream.close() == " ".join(filter(None, model.write([pair.spoken for pair in pairs[:2]])))


@pytest.mark.parametrize(("system", "mode"), ENGINES)
def test_whatever_the_weights_no_word_is_invented_or_lost(random_model, system, mode):
    heard = f"mẹ mua thuốc ☃ rồi nghỉ , chiều quay lại {'x' * 80} gặp bạn, khuyên cháu đừng buồn".split()
    written = run(random_model(system).engine(mode=mode), heard).lower().split()
    assert [word.strip(",.?!") for word in written] == [word.strip(",") for word in heard]
    assert "bạn," in written


def test_mistakes_are_named(random_model):
    model = random_model("rtw")
    stream = model.stream()
    assert stream.close() == stream.close() == ""
    with pytest.raises(NoivietError, match="closed"):
        stream.push("một")
    with pytest.raises(NoivietError, match="a chunk is 1 to"):
        model.engine(chunk=0)
    with pytest.raises(NoivietError, match="no mode 'fast'"):
        model.engine(mode="fast")
