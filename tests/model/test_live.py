"""Items, times, previews and fillers, for the rules and for models alike."""

from itertools import accumulate, pairwise
from random import Random
from types import SimpleNamespace

import pytest

from noiviet import HeardWord, NoivietError, Style, speak, write
from noiviet.model import load
from noiviet.model.systems import SYSTEMS
from noiviet.model.word_list import WordList

TALK = [
    "ờ chị chuyển cho em bốn triệu ờ hai trăm nghìn trước ngày mười lăm tháng tám nhé",
    'Anh ghi "hai trăm năm mươi nghìn" (ba mươi lăm phần trăm); ừm, số là không chín, không ba, một hai ba.',
    "gửi vào hộp thư thu trang chín hai a còng ai cờ lao chấm com giúp tôi trước tám giờ rưỡi tối",
    "xe chạy sáu mươi cây số một giờ ☃ và anh ấy dùng phây búc từ năm hai nghìn không trăm mười",
]
RANDOM_ONES = [(name, "dc") for name in SYSTEMS] + [("rtw", mode) for mode in ("bl", "ec", "offline")]
RUNNERS = [
    ("rules", None),
    ("builtin", None),
    *(pytest.param(*it, marks=pytest.mark.slow) for it in RANDOM_ONES),
]


@pytest.fixture(scope="module")
def loaded():
    return {name: load(name) for name in ("rules", "builtin")}


@pytest.fixture(params=["rules", "builtin"])
def runner(request, loaded):
    return loaded[request.param]


@pytest.fixture
def open_engine(request, loaded, monkeypatch):
    for writer in ("prefix", "read_tag_write", "span"):  # random weights often run on to the limit
        monkeypatch.setattr(f"noiviet.model.streaming.writers.{writer}.MAX_SPAN_TOKENS", 6)

    def make(name, mode, **settings):
        if name in loaded:
            return loaded[name].engine(**settings)
        return request.getfixturevalue("random_model")(name).engine(mode=mode, chunk=3, **settings)

    return make


def timed(text, random):
    words = text.split()
    edges = list(accumulate(random.choice([0, 0.1, 0.3]) for _ in range(2 * len(words))))
    return [HeardWord(word, *edges[2 * at : 2 * at + 2], random.random()) for at, word in enumerate(words)]


def in_turns(words, random):
    edges = sorted({0, len(words), *random.sample(range(len(words)), len(words) // 3)})
    return [words[start:end] for start, end in pairwise(edges)]


def joined(texts):
    return " ".join(filter(None, texts))


@pytest.mark.parametrize("fillers", ["keep", "drop"])
@pytest.mark.parametrize(("name", "mode"), RUNNERS)
def test_items_tile_the_input_and_keep_its_times(open_engine, name, mode, fillers):
    engine, random = open_engine(name, mode, fillers=fillers), Random(0)
    words = timed(" ".join(TALK if mode is None else TALK[:2]), random)
    stream, plain, items, texts = engine.open(), engine.open(), [], []
    for turn in in_turns(words, random):
        items += stream.push_items(turn)
        texts.append(plain.push(word.text for word in turn))
        if random.random() < 0.1:
            stream.end_utterance(), plain.end_utterance()
    items += stream.close_items()
    assert joined(item.text for item in items) == joined([*texts, plain.close()])
    assert [0, *(item.end for item in items)] == [*(item.start for item in items), len(words)]
    for item in items:
        own = words[item.start : item.end]
        assert item[4:] == (own[0].start, own[-1].end, min(word.confidence for word in own))
    times = [time for item in items for time in (item.start_time, item.end_time)]
    assert times == sorted(times)


@pytest.mark.parametrize(("name", "mode"), RUNNERS)
def test_a_preview_is_what_ending_would_give_and_changes_nothing(open_engine, name, mode):
    engine, random = open_engine(name, mode, fillers="drop", **({"guard": False} if mode else {})), Random(1)
    words = " ".join(TALK if mode is None else TALK[:1]).split()
    turns, watched, alone = in_turns(words, random), engine.open(), engine.open()
    for done, turn in enumerate(turns, 1):
        final = watched.push(turn)
        assert final == alone.push(turn)
        guess = random.sample(words, random.randrange(8))
        preview = watched.preview(guess)
        if done % 4 == 0:
            ended = engine.open()
            for earlier in turns[:done]:
                ended.push(earlier)
            ended.feed(guess)
            assert preview == ended.close()
    assert watched.preview() == watched.close() == alone.close()
    assert watched.preview() == ""


def test_many_streams_are_previewed_at_once(runner):
    engine = runner.engine()
    guesses = {engine.open(): line.split() for line in TALK}
    for stream, words in guesses.items():
        stream.push(words[:9])
        del words[:9]
    assert engine.preview(guesses) == {stream: stream.preview(words) for stream, words in guesses.items()}
    for stream, items in engine.preview_items(guesses).items():
        assert items == [*stream.push_items(guesses[stream]), *stream.close_items()]
    with pytest.raises(NoivietError, match="only by the engine that opened it"):
        engine.preview({runner.stream(): "một"})


def test_previews_leave_no_room_taken(loaded):
    stream = loaded["builtin"].stream()
    for word in TALK[0].split():
        stream.push(word), stream.preview("nhé")
    assert stream.engine.reader.rings[0].shape[1] == 2


def test_an_item_knows_its_kind_and_its_words(runner):
    written = runner.write_items("Giá tăng ba phẩy năm phần trăm.")
    assert written.as_json() == {
        "text": "Giá tăng 3,5%.",
        "words": [
            {"text": "Giá", "kind": "plain", "start": 0, "end": 1},
            {"text": "tăng", "kind": "plain", "start": 1, "end": 2},
            {"text": "3,5%.", "kind": "percent", "start": 2, "end": 7},
        ],
    }


@pytest.mark.parametrize(
    ("spoken", "kind"),
    [
        ("hai mươi nghìn đồng một ký", "money"),
        ("hai mươi ki lô mét", "measure"),
        ("một mét bảy lăm", "measure"),
        ("một trăm người trên ngày", "measure"),
        ("sáu phẩy không năm", "decimal"),
        ("bốn chấm không", "decimal"),
        ("một nghìn hai trăm linh năm", "cardinal"),
        ("bảy tám trăm mét", "range"),
    ],
)
def test_the_rules_tell_amounts_apart_by_kind(loaded, spoken, kind):
    assert [item.kind for item in loaded["rules"].write_items(spoken).words] == [kind]


@pytest.mark.parametrize(
    "record",
    [
        {"word": " hai mươi", "start": 1, "end": 2.0, "probability": 0.5},
        {"text": "hai mươi", "start": 1, "end": 2, "conf": 0.5},
        SimpleNamespace(word="hai mươi", start=1, end=2, score=0.5),
    ],
)
def test_recognizers_records_are_words(loaded, record):
    figure, noun = loaded["rules"].write_items([record, "người"]).words
    assert figure == ("20", "cardinal", 0, 2, 1.0, 2.0, 0.5)
    assert noun == ("người", "plain", 2, 3, None, None, None)


def test_the_syllables_of_one_record_share_its_time(loaded):
    items = loaded["rules"].write_items([HeardWord("hà nội", 1.0, 2.0)]).words
    assert [(item.start_time, item.end_time) for item in items] == [(1.0, 1.5), (1.5, 2.0)]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["một", 2], "2 is no word"),
        (b"xin", "is no word"),
        (None, "None is no word"),
        ([{"token": "một"}], "a record with a `word` or a `text`"),
        (["một", {"word": "hai", "start": "0.5"}], "start must be a number"),
        ([HeardWord("hai", confidence=float("nan"))], "confidence must be a number"),
        ([HeardWord("hai", 2, 1)], "ends at 1.0, before its start"),
    ],
)
def test_what_is_no_word_is_refused_whole(loaded, words, message):
    stream = loaded["rules"].stream()
    with pytest.raises(NoivietError, match=message):
        stream.push(words)
    assert stream.close() == ""


@pytest.mark.parametrize("style", [Style(), Style(time="8:30", small_numbers="digits")])
def test_the_rules_stream_what_they_write_for_a_line(loaded, pairs, style):
    engine = loaded["rules"].engine(style=style)
    lines = [*TALK, *(pair.spoken for pair in pairs), "hai mươi;ba mươi", "thu.le9 a còng gmail.com nhé"]
    for line in lines:
        stream = engine.open()
        assert joined([*map(stream.push, line.split()), stream.close()]) == write(line, style=style)
    assert loaded["rules"].write(lines, style=style) == write(lines, style=style)


@pytest.mark.parametrize(("line", "most"), [("trời đẹp quá " * 50, 5), (speak("7 9 " * 200), 80)])
def test_the_rules_hold_back_only_a_few_words(loaded, line, most):
    stream = loaded["rules"].stream()
    for said, word in enumerate(line.split() or [None], 1):
        stream.push(word)
        assert said - stream.words_read <= most


def test_the_rules_take_a_word_list():
    names = WordList.of(["MoMo\tmô mô", "Mai", "Sáu Mươi\tsáu mươi"])
    heard = "ngày mai trả (mô mô), một trăm sáu mươi nghìn qua momo"
    assert write(heard, words=names) == "ngày mai trả (MoMo), 160.000 qua MoMo"


def test_the_rules_refuse_a_models_settings(loaded):
    with pytest.raises(NoivietError, match="chunk: only for a model"):
        loaded["rules"].stream(chunk=3)
    with pytest.raises(NoivietError, match="choose from keep, drop"):
        write("ờ", fillers="lose")


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ("ờ tôi ừm muốn hỏi ờm", "tôi muốn hỏi"),
        ("gửi mẹ bốn triệu à hai trăm nghìn", "gửi mẹ 4.200.000"),
        ("đợi hai ờ ba người nữa", "đợi hai ba người nữa"),
        ("à cái này là à của chị", "cái này là của chị"),
        ("chị về rồi à em chưa biết", "chị về rồi à em chưa biết"),
        ("ừ", "ừ"),
        ("trả bằng đồng ơ rô", "trả bằng đồng ơ rô"),
        ("Ờ, mai tôi tới, ừm. Ừm nhớ đợi nhé.", "Mai tôi tới. Nhớ đợi nhé."),
        ("ờ ừm", ""),
    ],
)
def test_fillers_can_be_dropped(loaded, heard, written):
    assert write(heard, fillers="drop") == written
    stream = loaded["rules"].stream(fillers="drop")
    assert joined([*map(stream.push, heard.split()), stream.close()]) == written


def test_a_model_keeps_its_capital_and_its_mark_when_fillers_go(loaded):
    assert loaded["builtin"].write("ờ tôi muốn đặt vé ờ", fillers="drop") == "Tôi muốn đặt vé."


@pytest.mark.parametrize(
    ("heard", "part"),
    [
        ("kho còn hai mươi lăm; mai nhập thêm", " 25; "),
        ("tổng là một nghìn hai trăm: đúng vậy", " 1.200: "),
        ("chắc khoảng ba mươi hai… tôi không nhớ", " 32… "),
        ("biển ghi “bốn mươi hai” ở góc", " “42”"),
        ("lớp có ba mươi (hai mươi nữ) đi học", " 30 (20 nữ)"),
    ],
)
def test_quotes_and_other_marks_neither_cut_a_number_nor_get_lost(runner, heard, part):
    assert part in runner.write(heard)
