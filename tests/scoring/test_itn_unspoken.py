import pytest

from noiviet.scoring.itn.unspoken import judge_figures


def unspoken(heard, output):
    return [figure for figure, was_said in judge_figures(heard, output) if not was_said]


@pytest.mark.parametrize(
    ("heard", "output"),
    [
        ("chi một tỷ năm trăm triệu đồng", "Chi 1,5 tỷ đồng."),
        ("chi một phẩy năm tỷ đồng", "chi 1.500.000.000 đồng"),
        ("mua hai lít rưỡi xăng", "Mua 2,5 lít xăng."),
        ("ngày hai tháng chín ủy ban nhân dân họp", "Ngày 2/9, UBND họp."),
        ("đi hai ba lần", "đi 23 lần"),
        ("đi hai ba lần", "đi 2-3 lần"),
        ("thắng sáu ba hai trăm mười ba điểm", "thắng 6-3 213 điểm"),
        ("mười tháng năm năm hai nghìn mười bảy tám giờ năm hai", "2017-05-10 08:52"),
        ("ông ô ba ma mua ai phôn bảy", "Ông Obama mua iPhone 7."),
    ],
)
def test_any_writing_of_what_was_said_passes(heard, output):
    verdicts = [was_said for _, was_said in judge_figures(heard, output)]
    assert verdicts
    assert all(verdicts)


@pytest.mark.parametrize(
    ("heard", "output", "figures"),
    [
        ("chi mười lăm tỷ đồng", "Chi 50 tỷ đồng.", ["50"]),
        ("chi một phẩy năm tỷ đồng", "Chi 15 tỷ đồng.", ["15"]),
        ("có hai trăm ba mươi người", "Có 200 người.", ["200"]),
        ("lạnh âm ba độ", "lạnh 3 độ", ["3"]),
        ("có nhiều người đến", "Có 12 người đến.", ["12"]),
        ("có ba xe chở năm mươi người", "Có 50 xe chở 3 người.", ["50", "3"]),
        ("có ba xe chở năm mươi người", "Có 3 xe chở 50 50 người.", ["50", "50"]),
        ("có ba xe chở năm mươi người", "Có 3 xe chở 51 người.", ["51"]),
    ],
)
def test_a_figure_that_nobody_said_is_named(heard, output, figures):
    assert unspoken(heard, output) == figures


def test_figures_that_came_as_digits_and_numbers_left_in_words_are_not_judged():
    assert not list(judge_figures("có 25 xe chở năm mươi người", "Có 25 xe chở năm mươi người."))
